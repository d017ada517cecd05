"""Use cases: who may do it, one transaction, one journal entry for each change."""
