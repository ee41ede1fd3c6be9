"""The ways in which one sighting can lead from one belief to the next."""
