"""`make bench`: real bot processes against the stand-in Discord. Linux only: it reads /proc."""
