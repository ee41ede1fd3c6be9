"""Measurements: accuracy on films and simulated games, speed and memory."""
