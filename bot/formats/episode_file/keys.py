"""Every key of an episode file, with its default and its limits."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
)
from rapidfuzz import fuzz, process

from bot.formats.gear import GEAR_NAME_LIMIT
from bot.formats.labels import score_named
from bot.formats.text import ACTION_LIMIT, NAME_LIMIT, fold, one_line, paragraphs, shorten
from rules.action import Edge
from rules.battle.fight import MOST_FIGHTERS
from rules.battle.stock_foes import ORDINARY_PILLAR, ORDINARY_WEAPON
from rules.character import DOOM, Armour, Character, Weapon
from rules.creation import make_foe
from rules.episodes.episode import Ending
from rules.gear import MOST_KINDS, MOST_OF_A_KIND, MOST_POINTS
from rules.matches import FORMS
from rules.ready_made import READY_MADE
from rules.scores import Score

TEXT_LIMIT = 1500
LARGEST_PARTY = 20


def nearest(typed: str, known: Iterable[str]) -> str | None:
    near = process.extractOne(
        typed[:100], list(known), scorer=fuzz.ratio, processor=fold, score_cutoff=60
    )
    return near[0] if near else None


def unknown(what: str, typed: str, known: Iterable[str]) -> str:
    near = nearest(typed, known)
    guess = f" (did you mean “{shorten(near, 50)}”?)" if near else ""
    return f"there is no {what} “{shorten(one_line(typed), 50)}”{guess}"


def _named(what: str) -> AfterValidator:
    """The name of something that the file defines. The reader hands those in, by `what`."""

    def check(name: str, info: ValidationInfo) -> str:
        known = (info.context or {})[what]
        if name not in known:
            raise ValueError(unknown(what, name, known))
        return name

    return AfterValidator(check)


def _word(what: str, words: Iterable[str]) -> BeforeValidator:
    """One of the bot's own words, in any case."""
    known = {fold(each): each for each in words}

    def check(typed: Any) -> str:
        if fold(str(typed)) not in known:
            listed = ", ".join(known.values())
            raise ValueError(f"{unknown(what, str(typed), known.values())}: use one of {listed}")
        return known[fold(str(typed))]

    return BeforeValidator(check)


def _score(typed: Any) -> Score:
    if score := score_named(str(typed)):
        return score
    raise ValueError(unknown("ability", str(typed), Score))


def _within(limit: int) -> AfterValidator:
    """Text whose lines run on, with an empty line between paragraphs."""

    def tidy(typed: str) -> str:
        parts = paragraphs(typed).split("\n\n") if limit == TEXT_LIMIT else [typed]
        text = "\n\n".join(filter(None, map(one_line, parts)))
        if not fold(text):
            raise ValueError("is empty")
        if len(text) > limit:
            raise ValueError(f"has {len(text):,} characters, and may have {limit:,}")
        return text

    return AfterValidator(tidy)


SceneKey = Annotated[str, _named("scene")]
CastKey = Annotated[str, _named("cast member")]
Flag = Annotated[str, _named("flag")]
Name = Annotated[str, _within(NAME_LIMIT)]
GearName = Annotated[str, _within(GEAR_NAME_LIMIT)]
Text = Annotated[str, _within(TEXT_LIMIT)]
Amount = Annotated[int, Field(ge=0, le=99)]
Pillar = Annotated[int, Field(ge=3, le=54)]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Crowd = dict[CastKey, Annotated[int, Field(ge=1, le=MOST_FIGHTERS)]]


class Keys(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class CastKeys(Keys):
    name: Name
    body: Pillar
    mind: Pillar = ORDINARY_PILLAR
    spirit: Pillar = ORDINARY_PILLAR
    weapon: Points = ORDINARY_WEAPON.damage
    armour: Points = 0
    skilled: bool = False

    def foe(self) -> Character:
        weapon = Weapon(ORDINARY_WEAPON.name, self.weapon, "skilled" if self.skilled else None)
        armour = Armour("Armour", self.armour) if self.armour else None
        plain = make_foe(self.name, self.body, self.mind, self.spirit)
        return replace(plain, weapons=(weapon,), armour=armour)


class EffectsKeys(Keys):
    wounds: Amount = 0
    curses: Amount = 0
    blessings: Amount = 0
    madness: Annotated[int, Field(ge=-DOOM, le=DOOM)] = 0
    madness_check: bool = False
    cure: bool = False
    deed: Annotated[str, _within(ACTION_LIMIT)] = ""
    items: Annotated[
        dict[GearName, Annotated[int, Field(ge=-MOST_OF_A_KIND, le=MOST_OF_A_KIND)]],
        Field(max_length=MOST_KINDS),
    ] = {}
    rest: bool = False
    night: bool = False
    flags: list[str] = []
    allies: Annotated[list[CastKey], Field(max_length=MOST_FIGHTERS)] = []
    rite: bool = False


class ChoiceKeys(Keys):
    label: Annotated[str, _within(80)]
    to: SceneKey
    only_if: Flag | None = Field(None, alias="if")
    unless: Flag | None = None


class CheckKeys(Keys):
    ability: Annotated[Score, BeforeValidator(_score)]
    who: Annotated[str, _word("way", ["all", "one"])] = "all"
    skill: GearName = ""
    edge: Annotated[str, _word("edge", Edge)] | None = None
    overreach: Annotated[str, _word("price", ["wounds", "curses"])] | None = None
    success: SceneKey
    failure: SceneKey


class MatchKeys(Keys):
    # A test has no score of its own, and a check does the same work.
    form: Annotated[str, _word("form", (form for form in FORMS if form != "test"))]
    against: CastKey
    win: SceneKey
    lose: SceneKey


class BattleKeys(Keys):
    enemies: Crowd = {}
    per_hero: Crowd = {}
    fearless: bool = False
    deadly: bool = True
    win: SceneKey
    lose: SceneKey
    fled: SceneKey | None = None


class SceneKeys(Keys):
    title: Name
    text: Text
    gm: Text = ""
    effects: EffectsKeys = EffectsKeys()
    next: SceneKey | None = None
    choices: Annotated[list[ChoiceKeys], Field(min_length=2, max_length=5)] = []
    check: CheckKeys | None = None
    match: MatchKeys | None = None
    battle: BattleKeys | None = None
    end: Annotated[str, _word("ending", get_args(Ending))] | None = None


class FileKeys(Keys):
    format: Literal["grunt-episode"] = "grunt-episode"
    version: Literal[1] = 1
    title: Name
    blurb: Annotated[str, _within(300)] = ""
    heroes: list[int] = [1, 6]
    ready_made: list[Annotated[str, _word("ready-made hero", READY_MADE)]] = []
    start: SceneKey
    cast: dict[str, CastKeys] = {}
    scenes: dict[str, SceneKeys]

    @field_validator("heroes")
    @classmethod
    def _is_a_range(cls, heroes: list[int]) -> list[int]:
        if len(heroes) != 2 or not 1 <= heroes[0] <= heroes[1] <= LARGEST_PARTY:
            raise ValueError(
                f"must be the fewest and the most, from 1 to {LARGEST_PARTY}, such as [1, 4]"
            )
        return heroes
