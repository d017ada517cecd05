"""The use cases of an author: getting the file of an episode, and testing it."""
