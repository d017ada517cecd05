"""Checks, prayers, madness checks, burns, overreach, secrets and free dice."""
