"""What is kept between sessions: choices, decks, games, matches and reports."""
