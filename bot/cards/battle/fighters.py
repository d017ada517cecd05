"""The fighters, as the board lists them."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from bot.cards.core.card import Option
from bot.cards.core.move_lines import crowd_of
from bot.cards.core.words import bar, dotted, listed, name_of
from bot.formats.labels import label_of
from bot.play.battle.fights import BattleView
from bot.play.core.crowds import crowd_name, crowds, state_of
from bot.store.sheets import Sheet
from rules.battle.blows import guard_of
from rules.battle.hero_moves import friends_of
from rules.berserk import death_at_nightfall
from rules.character import Character
from rules.scores import Score

# With more fighters than this, names are cut shorter.
FEW = 12
_STATES = ("unhurt", "wounded", "badly wounded", "down", "fled", "yielded")


def fighter_lines(view: BattleView) -> list[str]:
    """A line for each hero, and then the allies and the enemies, grouped by how they look."""
    heroes = [sheet for sheet in view.fighters if not sheet.character.is_foe]
    foes = [sheet for sheet in view.fighters if sheet.character.is_foe]
    allies = _by_state(view, [foe for foe in foes if foe.character.ally])
    enemies = _by_state(view, [foe for foe in foes if not foe.character.ally])
    lines = [_hero(sheet, view, few=len(heroes) <= FEW) for sheet in heroes]
    lines += [f"Allies, {state}: {names}" for state, names in allies]
    lines += [f"> {state.capitalize()}: {names}" for state, names in enemies]
    has_had_enemies = any(each.came_as_an_enemy for each in view.fight.fighters.values())
    if not (has_had_enemies or view.battle.duel):
        lines.append("> No foes yet: the GM brings them with /gm foe, or from GM tools.")
    if enemies and view.battle.fearless:
        lines.append("> They are fearless.")
    return lines


def _by_state(view: BattleView, foes: list[Sheet]) -> list[tuple[str, str]]:
    """Each state that any of them is in, and their names, with like foes counted."""
    state = partial(foe_state, view)
    limit = 50 if len(foes) <= FEW else 20
    foes = sorted(foes, key=lambda foe: _healthiest_first(state(foe)))
    return [
        (words, ", ".join(crowd_of(crowd, limit) for crowd in crowds(alike)))
        for words, alike in groupby(foes, key=state)
    ]


def _healthiest_first(state: str) -> tuple[int, str]:
    """A key to sort states by. One may have more after a comma, as "wounded, reeling" has."""
    health, _, _ = state.partition(",")
    return _STATES.index(health), state


def crowd_options(view: BattleView, sheets: Iterable[Sheet]) -> list[Option]:
    """A menu's entries, where one for a crowd stands for the first of it."""
    options = []
    for crowd in view.crowds(sheets):
        first = crowd[0]
        note = "a hero"
        if first.character.is_foe:
            note = foe_state(view, first)
        options.append(Option(crowd_name(crowd), str(first.id), note))
    return options


def foe_state(view: BattleView, foe: Sheet) -> str:
    return state_of(view.fight.fighters[foe.id])


def _hero(sheet: Sheet, view: BattleView, *, few: bool) -> str:
    """A hero's bar, name and marks. Unless the heroes are `few`, it is kept short."""
    hero = sheet.character
    name_limit, bar_width = 12, 4
    if few:
        name_limit, bar_width = 30, 8
    name = f"**{name_of(sheet, name_limit)}**"
    if hero.dead:
        return dotted(name, "dead")
    health = bar(hero.hit_points, hero.full_hit_points, bar_width)
    health += f" {hero.hit_points}/{hero.full_hit_points}"
    return dotted(
        f"{health} {name}", *_marks(sheet, view, few=few), *_mania_marks(sheet, view, few=few)
    )


def _marks(sheet: Sheet, view: BattleView, *, few: bool) -> list[str]:
    """What is true of a living hero in this round, such as "done" or "may Burn"."""
    hero, stance = sheet.character, view.battle.stance(sheet.id)
    is_standing = view.fight.fighters[sheet.id].standing
    marks = []
    if hero.at_deaths_door:
        marks.append("at Death's Door")
    if stance.withdrawn:
        marks.append("fled")
    if sheet.away:
        marks.append("away")
    if is_standing and sheet.id in view.fight.acted:
        marks.append("done")
    if is_standing and stance.shielding:
        marks.append(_shield_mark(view, sheet, 20 if few else 8))
    if sheet in view.fighting_it_out:
        marks.append("fighting it out")
    if sheet.id in view.burns:
        marks.append("may Burn")
    return marks


def _mania_marks(sheet: Sheet, view: BattleView, *, few: bool) -> list[str]:
    """A living hero's rage and invoked mania, and any death that waits for them."""
    hero, stance = sheet.character, view.battle.stance(sheet.id)
    marks = []
    if hero.raging:
        marks.append("raging")
    if stance.invoked and not stance.spent:
        mania = label_of(stance.invoked)
        if few:
            mania += " invoked"
        marks.append(mania)
    if few and death_at_nightfall(hero):
        if hero.doomed:
            marks.append("doomed")
        else:
            marks.append("dies at nightfall unless healed")
    return marks


def _shield_mark(view: BattleView, hero: Sheet, name_limit: int) -> str:
    """Whom a hero shields, and why that does not cover them, if it does not."""
    fight, friend = view.fight, view.battle.stance(hero.id).shielding
    if friend is None or friend not in friends_of(fight, hero.id):
        return "shielded"
    [ward] = view.sheets([friend])
    words = f"shields {name_of(ward, name_limit)}"
    if view.battle.stance(friend).shielding:
        return f"{words}, who is shielding and so not covered"
    [cover] = view.sheets([fight.covers().get(friend, hero.id)])
    if cover.id != hero.id:
        return f"{words}, whom {name_of(cover, name_limit)} covers first"
    return words


def hits_listed(hits: list[list[Sheet]]) -> str:
    """Such as "Wolf → Eteus and Eteus → Wolf", from each hit's attacker and target."""
    return listed((f"{name_of(by, 20)} → {name_of(target, 20)}" for by, target in hits), most=5)


def foe_summary(foe: Character) -> str:
    """For a GM, the numbers that a fight turns on: "Body 9, weapon 2, guard 3"."""
    # A foe's sum may pass 18, and a rage lifts a hero above theirs.
    body = max(foe.total(Score.BODY), foe.score(Score.BODY))
    damage = foe.weapon.damage if foe.weapon else 0
    summary = f"Body {body}, weapon {damage}, guard {guard_of(foe)}"
    if foe.weapon and foe.weapon.skill:
        summary += f", {foe.weapon.skill}"
    return summary
