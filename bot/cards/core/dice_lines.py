"""The beats that hold a die, in words: the face, what it was read against, and what it brings."""

from bot.cards.core.words import counted
from bot.formats.labels import label_of
from rules import beats as b
from rules.character import DOOM
from rules.dice import Die, Roll

_AMOK = "a 6, and **runs amok**, attacking wildly"


def face(die: Die) -> str:
    return f"d{die.sides} → **{die.face}**"


def against(roll: Roll) -> str:
    return f"{face(roll)} against {label_of(roll.score)} {roll.target}"


def measured(roll: Roll) -> str:
    """For a roll that pays by how far under or over it fell."""
    if roll.margin:
        return f"{against(roll)}: {roll.margin} under"
    if roll.overreach:
        return f"{against(roll)}: {roll.overreach} over"
    return f"{against(roll)}: no margin"


def reading(roll: Roll) -> str:
    """What a die means, such as "3 under, a success"."""
    if roll.miracle:
        return "a miracle"
    if roll.disaster:
        return "a disaster"
    if roll.success and roll.face > roll.target:
        return "a prayer is heard on a 1 or a 6"
    if roll.success and roll.margin:
        return f"{roll.margin} under, a success"
    if roll.success:
        return "just enough"
    if roll.face == 19:
        return "a 19 always fails"
    return f"{roll.overreach} over, a failure"


def redacted(roll: Roll) -> str:
    """A foe's die, as players see it."""
    if roll.miracle or roll.disaster:
        return f"{face(roll)}: {reading(roll)}"
    if roll.success:
        return f"{face(roll)}: a success"
    return f"{face(roll)}: a failure"


def hubris(roll: Roll) -> list[str]:
    if roll.margin:
        blessings = counted(roll.margin, "blessing")
        verdict = f"The Furies are pleased: **{blessings}**. A blessing re-rolls a failure."
    elif roll.overreach:
        curses = counted(roll.overreach, "curse")
        verdict = f"The Furies are angered: **{curses}**. A curse re-rolls a success."
    else:
        verdict = "The Furies are unmoved: no blessing and no curse."
    return [f"**Hubris!** The 6 draws the Furies. {measured(roll)}.", verdict]


def surge(beat: b.RoutAwoke | b.RoutSurged) -> str:
    if isinstance(beat, b.RoutAwoke):
        gain = f"Rout 0 → {beat.amount} and **{counted(beat.amount, 'more blessing')}**"
        return f"The 1 brings a surge of Rout. {face(beat.die)}, halved: {gain}."
    gain = "nothing more"
    if beat.die.margin:
        gain = f"**{counted(beat.die.margin, 'more blessing')}**"
    return f"The 1 brings a surge of Rout. {measured(beat.die)}, so {gain}."


def madness(beat: b.MadnessChecked) -> str:
    result = {
        "held": "holds together",
        "lashed_out": "over, and **lashes out** madly",
        "amok": _AMOK,
    }[beat.result]
    rises = {"held": "still rises to", "lashed_out": "becomes the roll:", "amok": "rises to"}
    change = f"stays at {beat.after}"
    if beat.after > beat.before:
        change = f"{rises[beat.result]} {beat.after}"
    if beat.after < DOOM:
        change += f" (doomed at {DOOM})"
    check = f"{face(beat.die)} against madness {beat.before}"
    return f"Madness check: {check}: {result}. Madness {change}."


def night(beat: b.NightPassed) -> str:
    result = {
        "growth": "endured. **1 growth**, to raise a Body or Spirit ability",
        "rest": "endured, with no ability left to grow",
        "madness": f"over. Madness rises to {beat.after}",
        "amok": f"{_AMOK}. Madness rises to {beat.after}",
    }[beat.result]
    return f"{face(beat.die)} against madness {beat.before}: {result}."


def prelude(beat: b.PreludeTried) -> str:
    tried = against(beat.die)
    if beat.die.sides == 20:
        tried += ", the highest pillar"
    if beat.saved:
        return f"{tried}: a success. **1 saved advantage**, to burn for a re-roll of a failure."
    if beat.curses:
        return f"{tried}: a failure. **1 curse**, which re-rolls a success."
    return f"{tried}: a failure. It costs nothing."


def vision(roll: Roll) -> str:
    if roll.margin:
        return f"{measured(roll)}, so **+{roll.margin} Pathos**, if this hero leads in the contest."
    return f"{measured(roll)}, so **nothing is gained**."


def contended(beat: b.Contended) -> str:
    """A leader's roll in a contest, with all that was added to their Pathos."""
    roll = beat.die
    pathos = f"Pathos {roll.target - beat.vision - beat.discord}"
    if beat.vision:
        pathos += f" + {beat.vision} vision"
    if beat.discord:
        pathos += f" + {beat.discord} Discord"
    if beat.vision or beat.discord:
        pathos += f" = {roll.target}"
    if roll.success:
        return f"{face(roll)} against {pathos}: margin {roll.margin}."
    return f"{face(roll)} against {pathos}: {reading(roll)}. Margin 0."


def shadow_met(beat: b.ShadowMet) -> str:
    lead = "A barbarian tries again" if beat.again else "Death's Shadow"
    result = "a success, so it passes by" if beat.die.success else "a failure"
    return f"{lead}: {against(beat.die)}: {result}."


def shadow_fell(roll: Roll) -> str:
    result = "it succeeds" if roll.success else "it fails, so no mania rises"
    line = f"The Shadow's own roll: {against(roll)}: {result}."
    if roll.miracle:
        line += f" A {roll.face} is an ill omen: a curse in the story, which changes no number."
    elif roll.disaster:
        line += f" A {roll.face} is a good omen: a blessing in the story, which changes no number."
    return line
