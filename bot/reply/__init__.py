"""The one way in which a card or a refusal reaches Discord."""
