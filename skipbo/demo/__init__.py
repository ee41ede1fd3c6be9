"""A game acted out on a drawn table. The referee gets its pixels and nothing else."""
