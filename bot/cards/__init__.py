"""Results as messages, in plain data. All of the bot's prose about the game lives here."""
