"""The commands and controls of episodes."""
