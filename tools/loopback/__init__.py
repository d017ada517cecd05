"""A stand-in Discord on loopback, for running the bot as a real process."""
