"""Exact search, choosing among hints and grading deals. Knows the rules, but not Django."""
