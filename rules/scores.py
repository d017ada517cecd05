"""The sixteen scores, and how they hang together."""

from enum import StrEnum


class Score(StrEnum):
    BODY = "body"
    STRENGTH = "strength"
    STAMINA = "stamina"
    AGILITY = "agility"
    MIND = "mind"
    KNIT = "knit"
    KIT = "kit"
    WIT = "wit"
    SPIRIT = "spirit"
    ANIMISM = "animism"
    SOCIAL = "social"
    ESOTERIC = "esoteric"
    PATHOS = "pathos"
    DISCORD = "discord"
    FEAR = "fear"
    ROUT = "rout"

    @property
    def sides(self) -> int:
        """The die that this score is checked with."""
        return 6 if self in ABILITIES else 20


# The order matters: a new hero's dice fall in it, and it settles ties.
PILLARS = {
    Score.BODY: (Score.STRENGTH, Score.STAMINA, Score.AGILITY),
    Score.MIND: (Score.KNIT, Score.KIT, Score.WIT),
    Score.SPIRIT: (Score.ANIMISM, Score.SOCIAL, Score.ESOTERIC),
}
ABILITIES = tuple(ability for trio in PILLARS.values() for ability in trio)
# The abilities that Pathos counts.
IN_PATHOS = (Score.STAMINA, Score.ANIMISM)
MANIAS = (Score.DISCORD, Score.FEAR, Score.ROUT)
PILLAR_OF = {ability: pillar for pillar, trio in PILLARS.items() for ability in trio}

_MANIA_OF_PILLAR = dict(zip(PILLARS, MANIAS, strict=True))
# The mania that Hubris tests, and that a 20 raises.
MANIA_OF = {
    **_MANIA_OF_PILLAR,
    **{ability: _MANIA_OF_PILLAR[pillar] for ability, pillar in PILLAR_OF.items()},
    **{mania: mania for mania in MANIAS},
    Score.PATHOS: Score.DISCORD,
}

ALIASES = {"endurance": Score.STAMINA, "animistic": Score.ANIMISM, "panic": Score.ROUT}
