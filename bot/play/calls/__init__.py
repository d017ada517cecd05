"""One check that a GM asks of many."""
