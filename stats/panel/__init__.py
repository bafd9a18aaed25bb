"""The admin panel, and the demo data that shows it off."""
