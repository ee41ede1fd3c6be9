"""What is kept between evenings: choices, games, matches and reports."""
