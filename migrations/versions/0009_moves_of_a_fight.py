"""Shields, feats, terror, flight, nerve, allies and the dice at Death's Door.

No table changes. This is here so that an older release refuses what it could not read.
"""

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    pass
