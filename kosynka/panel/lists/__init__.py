"""What all the panel's lists have in common."""
