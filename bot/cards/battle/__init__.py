"""Battles, foes, damage and healing."""
