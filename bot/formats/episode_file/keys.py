"""Every key of an episode file, with its default and its limits."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, field_validator

from bot.formats.episode_file.names import Known, Unknown
from bot.formats.episode_file.values import (
    Ability,
    AnyScore,
    CastKey,
    ConditionList,
    CounterKey,
    Deck,
    Flag,
    GearName,
    Label,
    Lead,
    Name,
    SceneKey,
    Text,
    amount,
    names_at_most,
    one_of,
    text_within,
)
from bot.formats.text import ACTION_LIMIT
from rules.action import Edge
from rules.battle.fight import MOST_FIGHTERS
from rules.battle.stock_foes import ORDINARY_PILLAR, ORDINARY_WEAPON
from rules.character import DOOM
from rules.episodes.episode import HIGHEST_BODY, HIGHEST_COUNT, Amount, Ending, Mania
from rules.gear import ARMOURS, MOST_KINDS, MOST_OF_A_KIND, MOST_POINTS, WEAPONS
from rules.matches import FORMS, MatchForm
from rules.ready_made import READY_MADE

LARGEST_PARTY = 20
MOST_CHOICES = 20
MOST_OFFERS = 25
MOST_PARAGRAPHS = 50
MOST_FORK_LINES = 50
MOST_KINDS_IN_A_PRICE = 10
MOST_COUNTERS = 200

Few = Annotated[int, Field(ge=0, le=99)]
FewOrDice = Annotated[Amount, amount(0, 99)]
Pillar = Annotated[int, Field(ge=3, le=HIGHEST_BODY)]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Count = Annotated[int, Field(ge=0, le=HIGHEST_COUNT)]
Crowd = Annotated[
    dict[CastKey, Annotated[int, Field(ge=1, le=MOST_FIGHTERS)]], names_at_most(MOST_FIGHTERS)
]
SomeOfTheCast = Annotated[list[CastKey], Field(max_length=MOST_FIGHTERS)]
Cost = Annotated[
    dict[GearName, Annotated[int, Field(ge=1, le=MOST_OF_A_KIND)]],
    names_at_most(MOST_KINDS_IN_A_PRICE),
]


class Keys(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class CounterKeys(Keys):
    name: Name = ""
    most: Count = HIGHEST_COUNT
    start: Count = 0

    @field_validator("start")
    @classmethod
    def _is_within_its_most(cls, start: int, info: ValidationInfo) -> int:
        if start > info.data.get("most", HIGHEST_COUNT):
            raise ValueError("must not be more than its most")
        return start


class CastKeys(Keys):
    name: Name
    body: Pillar
    body_per_hero: Annotated[int, Field(ge=0, le=HIGHEST_BODY)] = 0
    mind: Pillar = ORDINARY_PILLAR
    spirit: Pillar = ORDINARY_PILLAR
    weapon: Points = ORDINARY_WEAPON.damage
    armour: Points = 0
    skilled: bool = False


class WeaponKeys(Keys):
    name: GearName
    damage: Points


class ArmourKeys(Keys):
    name: GearName
    protection: Points


def _or_house(what: str, house: Mapping[str, int], points: str, keys: type[Keys]) -> Any:
    """Let a house name stand for a table of a name and its points."""
    known = Known(f"house {what}", house)

    def as_a_table(typed: Any) -> Any:
        if not isinstance(typed, str):
            return typed
        name = known.find(typed)
        if name is None:
            own = f'{{ name = "…", {points} = 3 }}'
            raise Unknown(known, typed, f"write {own}, or one of {'; '.join(house)}")
        return {"name": name, points: house[name]}

    return BeforeValidator(as_a_table, json_schema_input_type=keys | str)


class EffectsKeys(Keys):
    to: Annotated[Literal["party", "lead"], one_of("target", ["party", "lead"])] = "party"
    repeat: bool = False
    wounds: FewOrDice = 0
    curses: Annotated[int, Field(ge=-99, le=99)] = 0
    blessings: Few = 0
    madness: Annotated[int, Field(ge=-DOOM, le=DOOM)] = 0
    madness_check: bool = False
    cure: bool = False
    deed: Annotated[str, text_within(ACTION_LIMIT)] = ""
    items: Annotated[
        dict[GearName, Annotated[Amount, amount(-MOST_OF_A_KIND, MOST_OF_A_KIND)]],
        names_at_most(MOST_KINDS, each_once=False),
    ] = Field(default_factory=dict)
    heal: FewOrDice = 0
    saved: Few = 0
    raised: Ability | None = Field(None, alias="raise")
    lowered: Ability | None = Field(None, alias="lower")
    mania: Annotated[
        dict[
            Annotated[Mania, one_of("mania", get_args(Mania))], Annotated[int, Field(ge=-18, le=18)]
        ],
        names_at_most(len(get_args(Mania))),
    ] = Field(default_factory=dict)
    skill: GearName = ""
    weapon: Annotated[WeaponKeys, _or_house("weapon", WEAPONS, "damage", WeaponKeys)] | None = None
    armour: Annotated[ArmourKeys, _or_house("armour", ARMOURS, "protection", ArmourKeys)] | None = (
        None
    )
    count: Annotated[
        dict[CounterKey, Annotated[Amount, amount(-HIGHEST_COUNT, HIGHEST_COUNT)]],
        names_at_most(MOST_COUNTERS),
    ] = Field(default_factory=dict)
    unflag: Annotated[list[Flag], Field(fail_fast=True)] = Field(default_factory=list)
    dismiss: SomeOfTheCast = Field(default_factory=list)
    rest: bool = False
    night: bool = False
    flags: Annotated[list[str], Field(fail_fast=True)] = Field(default_factory=list)
    allies: SomeOfTheCast = Field(default_factory=list)
    rite: bool = False


class ConditionKeys(Keys):
    only_if: ConditionList | None = Field(None, alias="if")
    unless: ConditionList | None = None


class ChoiceKeys(ConditionKeys):
    label: Label
    to: SceneKey
    cost: Cost | None = None


class ParagraphKeys(ConditionKeys):
    text: Text


class ForkLineKeys(ConditionKeys):
    chance: Annotated[int, Field(ge=1, le=6)] | None = None
    to: SceneKey | None = None
    draw: Deck | None = None


class OfferCheckKeys(Keys):
    ability: AnyScore
    skill: GearName = ""


class FailureKeys(Keys):
    text: Text = ""
    effects: EffectsKeys | None = None


class OfferKeys(ConditionKeys):
    label: Label
    cost: Cost | None = None
    once: bool = False
    check: OfferCheckKeys | None = None
    text: Text = ""
    effects: EffectsKeys | None = None
    failure: FailureKeys | None = None


class CheckKeys(Keys):
    ability: AnyScore
    who: Annotated[Literal["all", "one", "lead"], one_of("way", ["all", "one", "lead"])] = "all"
    skill: GearName = ""
    edge: Annotated[Edge, one_of("edge", Edge)] | None = None
    overreach: (
        Annotated[Literal["wounds", "curses"], one_of("price", ["wounds", "curses"])] | None
    ) = None
    success: SceneKey
    failure: SceneKey


class MatchKeys(Keys):
    # A test has no score of its own, and a check does the same work.
    form: Annotated[MatchForm, one_of("form", (form for form in FORMS if form != "test"))]
    against: CastKey
    who: Annotated[Literal["one", "lead"], one_of("way", ["one", "lead"])] = "one"
    win: SceneKey
    lose: SceneKey


class BattleKeys(Keys):
    enemies: Crowd = Field(default_factory=dict)
    per_hero: Crowd = Field(default_factory=dict)
    fearless: bool = False
    deadly: bool = True
    win: SceneKey
    lose: SceneKey
    fled: SceneKey | None = None


class SceneKeys(ConditionKeys):
    title: Name = ""
    text: Text = ""
    again: Text = ""
    also: Annotated[list[ParagraphKeys], Field(max_length=MOST_PARAGRAPHS)] = Field(
        default_factory=list
    )
    gm: Text = ""
    chapter: Name = ""
    lead: Lead | None = None
    deck: Deck | None = None
    effects: EffectsKeys | None = None
    offers: Annotated[list[OfferKeys], Field(min_length=1, max_length=MOST_OFFERS)] = Field(
        default_factory=list
    )
    picks: Annotated[int, Field(ge=1, le=99)] | None = None
    next: SceneKey | None = None
    fork: Annotated[list[ForkLineKeys], Field(min_length=1, max_length=MOST_FORK_LINES)] = Field(
        default_factory=list
    )
    choices: Annotated[list[ChoiceKeys], Field(min_length=2, max_length=MOST_CHOICES)] = Field(
        default_factory=list
    )
    check: CheckKeys | None = None
    match: MatchKeys | None = None
    battle: BattleKeys | None = None
    end: Annotated[Ending, one_of("ending", get_args(Ending))] | None = None


class CoverKeys(Keys):
    """What is said of an episode before it is played."""

    format: Literal["grunt-episode"] = "grunt-episode"
    version: Literal[1] = 1
    title: Name
    blurb: Annotated[str, text_within(300)] = ""
    length: Annotated[str, text_within(50)] = ""
    heroes: Annotated[list[int], Field(fail_fast=True)] = [1, 6]
    ready_made: Annotated[
        list[Annotated[str, one_of("ready-made hero", READY_MADE)]], Field(fail_fast=True)
    ] = []

    @field_validator("heroes")
    @classmethod
    def _is_a_range(cls, heroes: list[int]) -> list[int]:
        if len(heroes) != 2 or not 1 <= heroes[0] <= heroes[1] <= LARGEST_PARTY:
            raise ValueError(
                f"must be the fewest and the most, from 1 to {LARGEST_PARTY}, such as [1, 4]"
            )
        return heroes


class FileKeys(CoverKeys):
    start: SceneKey
    if_all_die: SceneKey | None = None
    counters: dict[str, CounterKeys] = {}
    cast: dict[str, CastKeys] = {}
    scenes: dict[str, SceneKeys]
