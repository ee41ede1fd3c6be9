"""The application: the command line, the live loop and the voice."""
