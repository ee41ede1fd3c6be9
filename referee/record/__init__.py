"""Reading, checking and writing game records."""
