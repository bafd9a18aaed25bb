"""Rate limits, and the concurrency limit on expensive work."""
