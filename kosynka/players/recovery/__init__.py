"""Recovering a forgotten password by email."""
