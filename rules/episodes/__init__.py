"""Episodes: stories that are played with the calls, matches and battles of the other rules."""
