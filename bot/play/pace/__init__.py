"""Keeping a game moving: deadlines, heroes who are away, and the GM's screen."""
