"""What goes wrong at a real table, for the pixel simulator. `mix.py` combines them at random."""
