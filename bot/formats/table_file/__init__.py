"""The table file as JSON, read and written a piece at a time."""
