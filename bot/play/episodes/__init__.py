"""Episodes: stories that the bot runs against the players' own sheets."""
