"""The cards of episodes."""
