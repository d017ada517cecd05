"""Parleys, chases and other matches between two rivals."""
