"""What a test of an episode is shown as: a card, a page with a map, and one play to read."""
