"""The story in words: recaps, the chronicle and the fallen."""
