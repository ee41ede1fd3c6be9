"""Look-alike decks, tables, arms and clutter, drawn from a seed."""
