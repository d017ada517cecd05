"""/gm foe."""

from dataclasses import dataclass, replace

from bot.play.core.context import GameContext
from bot.play.core.crowds import unnumbered
from bot.play.core.entry_view import EntryView, Step
from bot.play.core.game import reads, writes
from bot.play.core.limits import add_numbered, clean_name
from bot.play.core.refusal import Refusal
from bot.play.core.roster import battle_here, require_room_in
from bot.store.sheets import Sheet, Status
from rules.battle.stock_foes import ORDINARY_PILLAR, ORDINARY_WEAPON, STOCK_FOES
from rules.character import Armour, Character
from rules.copying import amended
from rules.creation import make_foe, with_base_manias, with_pathos
from rules.gear import ARMOURS, WEAPONS
from rules.names import fold
from rules.scores import ABILITIES, MANIAS, PILLARS, Score

_MOST_OFFERED = 25
_STOCK_GEAR = [gear for foe in STOCK_FOES.values() for gear in (*foe.weapons, foe.armour) if gear]
_OUR_GEAR = {*WEAPONS, *ARMOURS, ORDINARY_WEAPON.name, *(gear.name for gear in _STOCK_GEAR)}


@dataclass(frozen=True, slots=True)
class FoeNumbers:
    """What the GM gave. Without a Body, the rest is borrowed from a known foe of the same name."""

    body: int | None = None
    mind: int | None = None
    spirit: int | None = None
    pathos: int | None = None
    weapon: int | None = None
    armour: int | None = None
    skilled: bool | None = None


@writes
def make(
    ctx: GameContext, name: str, numbers: FoeNumbers, count: int = 1, *, ally: bool = False
) -> EntryView:
    """Make foes from the GM's numbers, or after an earlier or stock foe."""
    ctx.require_gm("make foes")
    # Some clients send a suggestion's label in place of its value.
    name = clean_name(name.partition(" · Body ")[0])
    if numbers.body:
        plain = make_foe(name, numbers.body, ORDINARY_PILLAR, ORDINARY_PILLAR)
        foe = replace(plain, weapons=(ORDINARY_WEAPON,))
    else:
        foe = _borrowed(ctx, name)
    foe = _with_gear(_with_scores(foe, numbers), numbers)
    return add_foes(ctx, replace(foe, ally=ally), count)


def add_foes(ctx: GameContext, foe: Character, count: int) -> EntryView:
    """Store so many of a foe. They join this channel's battle, or else wait unseen."""
    battle = battle_here(ctx)
    beside = battle.roster if battle else ()
    made = add_numbered(ctx.store, ctx.caller.user_id, foe, count, beside)
    if battle is None:
        return ctx.record("foe", *(Step(None, sheet) for sheet in made))
    met = [replace(sheet, hidden=False) for sheet in made]
    for sheet in met:
        ctx.store.sheets.save(sheet)
    require_room_in(ctx, battle, len(met))
    joined = replace(battle, roster=(*battle.roster, *(sheet.id for sheet in met)))
    return ctx.record("foe", *(Step(None, sheet) for sheet in met), battles=[(battle, joined)])


def _with_scores(foe: Character, numbers: FoeNumbers) -> Character:
    for pillar, total in ((Score.MIND, numbers.mind), (Score.SPIRIT, numbers.spirit)):
        if total:
            spread = make_foe("", total, total, total)
            foe = with_base_manias(amended(foe, {a: spread.score(a) for a in PILLARS[pillar]}))
    if numbers.pathos is None:
        return foe
    return with_pathos(foe, numbers.pathos)


def _with_gear(foe: Character, numbers: FoeNumbers) -> Character:
    """The foe with any numbers that the GM gave for its weapon and armour."""
    weapon = foe.weapon or ORDINARY_WEAPON
    if numbers.weapon is not None:
        weapon = replace(weapon, damage=numbers.weapon)
    if numbers.skilled is not None:
        weapon = replace(weapon, skill="skilled" if numbers.skilled else None)
    armour = foe.armour
    if numbers.armour == 0:
        armour = None
    elif numbers.armour:
        armour = Armour(armour.name if armour else "Armour", numbers.armour)
    return replace(foe, weapons=(weapon, *foe.weapons[1:]), armour=armour)


def _borrowed(ctx: GameContext, name: str) -> Character:
    found = _known(ctx, fold(unnumbered(name)), whole=True)
    if not found:
        raise Refusal(
            f"No earlier or stock foe is called “{name}”: give a body, or pick from the list."
        )
    return found[0]


@reads
def known_foes(ctx: GameContext, typed: str) -> list[Character]:
    """List the earlier and stock foes whose names fit what was typed."""
    ctx.require_gm("see foes")
    return _known(ctx, fold(typed), whole=False)


def _known(ctx: GameContext, key: str, *, whole: bool) -> list[Character]:
    """The GMs' foes, the latest of each name first, and then the stock ones. All are fresh."""
    latest: dict[str, int] = {}
    for each in sorted(ctx.store.sheets.listings(Status.FOE, Status.RETIRED_FOE), reverse=True):
        if not each.is_cast:
            latest.setdefault(unnumbered(each.key), each.id)
    stock = [foe for name, foe in STOCK_FOES.items() if fold(name) not in latest]

    def fits(name: str) -> bool:
        if whole:
            return key == name
        return key in name

    stock = [foe for foe in stock if fits(fold(foe.name))]
    ids = [who for name, who in latest.items() if fits(name)][: _MOST_OFFERED - len(stock)]
    sheets = ctx.store.sheets.get(ids)
    return [*(_fresh(ctx, sheets[who]) for who in ids), *stock]


def _fresh(ctx: GameContext, sheet: Sheet) -> Character:
    foe = sheet.character
    if sheet.owner_id != ctx.caller.user_id:
        foe = _without_words(foe)
    kept = (*ABILITIES, *MANIAS, "deeds", "pathos_earned", "notes", "weapons", "armour", "skills")
    fresh = Character(name=unnumbered(foe.name), kind="foe")
    return amended(fresh, {name: getattr(foe, name) for name in kept})


def _without_words(foe: Character) -> Character:
    """Another GM's words are not copied, or their erasure could not find them."""
    weapons = list(foe.weapons)
    for place, weapon in enumerate(foe.weapons):
        if weapon.name not in _OUR_GEAR:
            weapons[place] = replace(weapon, name=f"Weapon {place + 1}")
    armour = foe.armour
    if armour and armour.name not in _OUR_GEAR:
        armour = replace(armour, name="Armour")
    return replace(foe, notes="", skills=(), weapons=tuple(weapons), armour=armour)
