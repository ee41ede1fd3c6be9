"""Which face a card shows."""
