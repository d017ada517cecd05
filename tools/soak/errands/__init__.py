"""Runs of moves that chance would seldom put in the right order."""
