"""Fitting the referee to one family's table."""
