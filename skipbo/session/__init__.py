"""The live loop: frames go to vision and the referee, and events go to the players."""
