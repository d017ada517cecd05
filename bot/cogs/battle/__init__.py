"""The commands and controls of battles."""
