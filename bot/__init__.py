"""An unofficial Discord bot for GRUNT. Its interface is its commands; it exports nothing."""
