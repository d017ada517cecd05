"""The typed sheet: a character as people write one down."""
