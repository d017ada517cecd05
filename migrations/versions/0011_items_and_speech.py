"""Items, gifts and speech.

No table changes. This is here so that an older release refuses what it could not read.
"""

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    pass
