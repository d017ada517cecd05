"""The commands and controls that read the journal."""
