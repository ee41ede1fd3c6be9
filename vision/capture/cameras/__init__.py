"""Finding and opening a camera, on each system."""
