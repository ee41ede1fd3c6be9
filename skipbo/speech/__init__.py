"""Puts events into words, and speaks them."""
