"""The cards of deadlines, of being away, and of the GM's screen."""
