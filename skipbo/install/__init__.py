"""What start.py does before anything is installed: the standard library of Python 3.9 alone."""
