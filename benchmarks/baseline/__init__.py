"""Textbook DRF with no game in it: what a move is measured against."""
