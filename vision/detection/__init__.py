"""Where the top cards and the hands are, and what changed in the picture."""
