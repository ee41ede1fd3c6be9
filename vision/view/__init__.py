"""The camera's view of the table: how it moved, its focus and its quality."""
