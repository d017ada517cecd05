"""The one error that every reader raises."""


class Unreadable(Exception):
    """Each fault is a plain sentence for the person who wrote the text."""

    def __init__(self, *faults: str) -> None:
        super().__init__(" ".join(faults))
        self.faults = faults
