"""The archive that runs with no Python installed: `python3 start.py bundle`."""
