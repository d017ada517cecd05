"""What only SQLite needs: its one writer, its checks, and its copies."""
