"""Alembic migrations, applied at start-up. A released one is never edited."""
