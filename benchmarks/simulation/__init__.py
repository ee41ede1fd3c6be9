"""Invented games with known answers, as pixels or as noisy observations."""
