"""The commands and controls of heroes."""
