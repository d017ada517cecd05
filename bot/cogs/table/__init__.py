"""The commands and controls that concern a whole table."""
