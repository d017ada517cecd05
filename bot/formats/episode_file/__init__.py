"""The episode file: a story in TOML."""
