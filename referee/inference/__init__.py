"""From sightings to moves: a beam of beliefs about the game, each with the cost of its story."""
