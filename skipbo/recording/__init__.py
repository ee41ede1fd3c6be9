"""A game as video, with all that its referee was told, in one file that replays exactly."""
