"""From frames to what lies where. It knows no rule of the game."""
