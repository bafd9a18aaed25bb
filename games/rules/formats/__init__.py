"""Deals and positions as people and other programs write them. `reader` tries each format in turn.

A format's `read` function gives None for text in another one. Most of them only find the piles,
and leave it to `piles.Piles` to check that these make a deal or a position.
"""
