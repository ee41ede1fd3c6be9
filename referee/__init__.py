"""The rules, the game record, and the way from what was seen to moves and verdicts."""
