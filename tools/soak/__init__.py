"""`make soak`: random play through a real process, which is killed again and again."""
