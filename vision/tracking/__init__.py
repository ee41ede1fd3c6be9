"""Follows piles and arms from frame to frame."""
