"""Results as messages, in plain data: the words, the narration and the controls."""
