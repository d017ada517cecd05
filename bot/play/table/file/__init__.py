"""Moving a campaign out to a table file, and in from one."""
