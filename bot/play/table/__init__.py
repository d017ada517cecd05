"""Help, the rulebook, settings, the table file and privacy."""
