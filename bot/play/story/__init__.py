"""Sessions, and the story that is read from the journal: recaps, the chronicle, the fallen."""
