"""Trains the finder and the reader. The only part of the project that imports PyTorch."""
