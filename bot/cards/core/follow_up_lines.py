"""What a character's part in an entry leaves unsaid: the lines that no beat tells."""

from bot.cards.core.words import counted, death_warning, down_word
from bot.play.core.entry_view import EntryView
from bot.store.entry import Part
from bot.store.kinds import ActionDetails
from rules import beats as b
from rules.berserk import falls_at_nightfall, mortal_wounds
from rules.character import Character
from rules.scores import IN_PATHOS, Score

_UNUSED_EDGE = {
    "advantage": "The advantage had no failure to re-roll.",
    "disadvantage": "The disadvantage had no success to re-roll.",
}


def unused_edge_line(view: EntryView, part: Part) -> str:
    """Say so if a roll had an advantage or a disadvantage, and it re-rolled nothing."""
    if not (isinstance(view.details, ActionDetails) and view.details.edge and part.beats):
        return ""
    edge = view.details.edge
    if any(isinstance(beat, b.Rerolled) and beat.cause == edge for beat in part.beats):
        return ""
    return _UNUSED_EDGE[edge]


def follow_up_lines(view: EntryView, part: Part) -> list[str]:
    """These speak of the sheet as it is now, so they are not for the log."""
    character = view.sheet_of(part).character
    lines = []
    if (
        isinstance(view.details, ActionDetails)
        and view.details.score is Score.DISCORD
        and b.last_roll(part.beats).success
    ):
        lines.append("A council may split, or an enemy hesitate or withdraw.")
    if any(map(_moves_pathos, part.beats)):
        lines.append(f"Pathos is now {character.score(Score.PATHOS)}.")
    changes = view.fields_of(part.character_id or 0)
    if "wounds" in changes and any(isinstance(beat, b.Healed) for beat in part.beats):
        before, after = changes["wounds"]
        lines += _healed(character, before - after)
    if "wounds" in changes and not character.dead:
        lines += _kept_up_by_rage(character)
    if b.Marked("alive") in part.beats and character.doomed:
        lines.append("Still doomed, unless /gm adjust lowers the madness.")
    return lines


def _moves_pathos(beat: b.Beat) -> bool:
    raised = isinstance(beat, b.AbilityRaised) and beat.ability in IN_PATHOS
    return raised or isinstance(beat, b.PathosEarned)


def _kept_up_by_rage(hero: Character) -> list[str]:
    if hero.doomed:
        return [f"**Doomed:** {death_warning(hero)}."]
    tally = f"{counted(hero.wounds, 'wound')} against Body {hero.total(Score.BODY)} without it"
    if mortal := mortal_wounds(hero):
        return [
            f"**Alive only by the rage**, which ends at nightfall: {tally}. "
            f"/heal {mortal:,} to live, or {mortal + 1:,} to avoid Death's Door too."
        ]
    if falls_at_nightfall(hero):
        return [
            f"**Standing only by the rage**, which ends at nightfall: {tally}. "
            "/heal 1 to avoid Death's Door."
        ]
    return []


def _healed(character: Character, wounds: int) -> list[str]:
    if character.at_deaths_door:
        more = "more"
        if not character.is_foe:  # a foe's numbers are secret
            more = counted(1 - character.hit_points, "more wound")
        return [f"**Still {down_word(character)}:** /heal {more} to fight again."]
    was_down = character.hit_points <= wounds
    if not was_down:
        return []
    return ["Able to fight again."]
