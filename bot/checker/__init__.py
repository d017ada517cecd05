"""The programs that test an episode: `grunt-bot episode check`, and the bot's worker."""
