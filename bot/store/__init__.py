"""The database: tables, queries and transactions. Every query is scoped by guild and campaign."""
