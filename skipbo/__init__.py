"""The application: the command line, the live loop, the voice, the page and stored files."""
