"""The card of /odds."""

from bot.cards.core.card import Card
from bot.cards.core.questions import madness_warning
from bot.cards.core.words import dotted, listed, name_of, percent, status_line
from bot.formats.labels import label_of
from bot.play.rolls.odds import Chances


def _counted_in(chances: Chances) -> list[str]:
    """What the chances allow for, besides the score."""
    character, attempt = chances.sheet.character, chances.attempt
    counted = []
    if attempt.edge:
        counted.append(f"the {attempt.edge}")
    if character.blessings:
        counted.append("a blessing")
    if character.jinxed:
        counted.append("the jinx")
    if character.curses:
        counted.append("a curse")
    if character.boost and attempt.score.sides == 20:
        counted.append("the boost")
    return counted


def odds_card(chances: Chances) -> Card:
    character, attempt, odds = chances.sheet.character, chances.attempt, chances.checking
    lines = [f"d{attempt.score.sides} against {odds.target}"]
    if chances.praying:
        lines += [
            f"Success with /check: **{percent(odds.success)}**",
            f"Success with /pray: **{percent(chances.praying.success)}**",
            "A heard prayer earns Pathos. A failed one jinxes, or raises the ability to 2.",
        ]
    elif chances.target:
        lines.append(f"To hit {name_of(chances.target)}: **{percent(odds.success)}**")
        if chances.mean_damage is not None:
            lines.append(f"Mean damage, misses included: **{float(chances.mean_damage):.1f}**")
    else:
        lines.append(f"Success: **{percent(odds.success)}**")
    if odds.hubris:
        lines.append(f"Hubris: **{percent(odds.hubris)}**, for blessings or curses")
    if odds.doom:
        lines.append(f"Doom: **{percent(odds.doom)}**")
    if chances.praying and chances.praying.doom:
        lines.append(f"Doom with /pray: **{percent(chances.praying.doom)}**")
    if warning := madness_warning(attempt, character, chances.settings):
        lines.append(f"**Rolling this {warning}.**")
    if held := listed(_counted_in(chances)):
        lines.append(f"Exact, counting {held}, before any burn. Nothing was rolled.")
    else:
        lines.append("Exact, before any burn. Nothing was rolled.")
    title = dotted("Odds", name_of(chances.sheet), label_of(attempt.score))
    return Card(title, lines, status_line(chances.sheet, gm=True), private=True)
