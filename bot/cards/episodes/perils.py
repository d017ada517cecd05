"""Face it: what is at stake for a hero, with the odds, and afterwards the die."""

from fractions import Fraction

from bot.cards.core.beat_lines import beat_lines
from bot.cards.core.card import Card, Tone
from bot.cards.core.entries import narration_of
from bot.cards.core.questions import DOOM_RULE, ask, question_card
from bot.cards.core.words import bar, counted, few_names, indented, listed, name_of, percent
from bot.play.core.entry_view import EntryView
from bot.play.episodes.scenes import FaceItFor
from bot.play.episodes.state import SceneView
from bot.store.sheets import Sheet
from rules import beats as b
from rules.episodes.perils import Stakes, perils_of, stakes_of
from rules.episodes.story import Peril, PerilKind
from rules.scores import Score

_NAMES: dict[PerilKind, str] = {
    "deaths_door": "Death's Door",
    "shadow": "Death's Shadow",
    "doom": "The doom comes due",
    "nightfall": "Nightfall",
    "madness_check": "A madness check",
    "seventh_point": "The seventh point of madness",
}
# With more heroes in peril than this, each has one line.
_FEW = 3


def stake_lines(view: SceneView) -> list[str]:
    """For each hero in peril: what they face first, how it is settled, and the odds."""
    lines = []
    for hero in view.in_peril:
        peril, *later = perils_of(view.now, hero.id)
        stakes = stakes_of(hero.character, peril, view.now.settings)
        if len(view.in_peril) > _FEW:
            lines.append(f"**{name_of(hero, 20)}:** {_NAMES[peril.kind]}. {_in_brief(stakes)}")
            continue
        lines += ["", *_stakes(hero, peril, stakes)]
        if later:
            lines.append(f"Still to come: {listed(_NAMES[each.kind].lower() for each in later)}.")
    if any(peril.kind not in ("deaths_door", "doom") for peril in view.now.story.perils):
        lines += ["", DOOM_RULE]
    if len(view.party) > 1 and view.in_peril:
        lines += ["", f"It waits for {few_names(view.in_peril)} to press **Face it**."]
    return lines


def _in_brief(stakes: Stakes) -> str:
    if stakes.death:
        return f"Death: **{percent(stakes.death)}**."
    return f"Doom: **{percent(stakes.doom)}**."


def _stakes(hero: Sheet, peril: Peril, stakes: Stakes) -> list[str]:
    """One hero's peril in full: its cause, its die, and the chance of death or doom."""
    name, c = f"**{name_of(hero, 30)}**", hero.character
    if peril.kind == "deaths_door" and c.at_deaths_door:
        return _at_deaths_door(hero, peril, stakes)
    if stakes.death and c.doomed:
        return [f"{name} is doomed, and the end has come.", "No die is rolled: **this is death.**"]
    if stakes.death:
        wounds = f"{counted(c.wounds, 'wound')}, over Body {c.total(Score.BODY)}"
        return [
            f"Night falls, and only the rage holds {name} up: {wounds}.",
            "Unless those are healed first, no die is rolled: **this is death.**",
        ]
    if not stakes.doom:
        return [f"{name}: {_NAMES[peril.kind]}. It can no longer kill or doom."]
    cause = {
        "shadow": "meets Death's Shadow, which stirs the madness if Esoteric fails",
        "nightfall": "rolls a d6 as night ends the rage, and a 6 dooms",
        "madness_check": "must make a madness check",
        "seventh_point": "takes one more point of madness",
    }[peril.kind]
    return [
        f"{name}, at madness {c.madness}, {cause}.",
        _odds("Doom", stakes.doom),
    ]


def _at_deaths_door(hero: Sheet, peril: Peril, stakes: Stakes) -> list[str]:
    c, life = hero.character, 1 - stakes.death
    faces = "a 1" if c.stamina == 1 else f"1 to {c.stamina}"
    lines = [
        f"**{name_of(hero, 30)}** lies at Death's Door, with {counted(c.wounds, 'wound')}.",
        f"One d6 against **Stamina {c.stamina}**: {faces} is life.",
    ]
    if peril.field_is_held and stakes.death:
        lines.append("The field is held, so a failure is rolled once more.")
    return [*lines, "", _odds("Lives", life), _odds("Dies", stakes.death)]


def _odds(of: str, chance: Fraction) -> str:
    return f"{bar(chance.numerator, chance.denominator)} **{of}: {percent(chance)}**"


def faced_lines(entry: EntryView) -> list[str]:
    """How a peril came out: the dice, life or death, and a line of narration."""
    hero, beats = entry.sheet, entry.beats
    told = beat_lines([beat for beat in beats if not isinstance(beat, b.Healed)])
    if _came_through(entry):
        told.append(f"**Lives**, with {counted(hero.character.hit_points, 'hit point')}.")
    heading = f"**{name_of(hero, 30)}** faces it."
    if entry.user_id != hero.owner_id:
        heading = f"The GM faces it for **{name_of(hero, 30)}**."
    return [heading, *indented([*told, *narration_of(entry)])]


def _came_through(entry: EntryView) -> bool:
    return any(isinstance(beat, b.FateTried) and beat.die.success for beat in entry.beats)


def fate_title(view: SceneView) -> tuple[str, Tone]:
    """The title of a card that is only about perils: what waits, or else how it came out."""
    if view.in_peril:
        kinds = {perils_of(view.now, hero.id)[0].kind for hero in view.in_peril}
        what = "Face it"
        if len(kinds) == 1:
            what = _NAMES[kinds.pop()]
        return f"{what} · {few_names(view.in_peril, 3)}", Tone.OMEN
    faced = [entry for entry in view.happenings if entry.kind == "face"]
    heroes = list({entry.sheet.id: entry.sheet for entry in faced}.values())
    if dead := [hero for hero in heroes if hero.character.dead]:
        return f"Dead · {few_names(dead, 3)}", Tone.BAD
    if doomed := [hero for hero in heroes if hero.character.doomed]:
        return f"Doomed · {few_names(doomed, 3)}", Tone.BAD
    if heroes:
        return f"Alive · {few_names(heroes, 3)}", Tone.GOOD
    return "Spared", Tone.PLAIN


@question_card.register
def _ask_to_face_it_for(question: FaceItFor, draft_id: int) -> Card:
    lines = ["It is their player's to press. As a GM you may do it for them, and **it can kill**."]
    return ask(draft_id, f"Face it for {name_of(question.sheet)}?", lines)
