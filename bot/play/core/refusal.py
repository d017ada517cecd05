"""Saying no. A refusal rolls the transaction back, so it never changes anything."""


class Refusal(Exception):
    """One plain sentence that names the cause and the next step."""


class NoHero(Refusal):
    """Its card carries the buttons that make one."""


class FromOlderVersion(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That card is from an older version of the bot: give its command again or, "
            "in a battle, use /battle status."
        )
