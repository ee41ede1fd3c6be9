"""Before a game: whether the view will do, and a practice for the players."""
