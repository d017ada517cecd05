"""Saying no. A refusal rolls the transaction back, so it never changes anything."""


class Refusal(Exception):
    """One plain sentence that names the cause and the next step."""


class NoHero(Refusal):
    """Its card carries the buttons that make one."""
