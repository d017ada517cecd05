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
    over = f"{roll.overreach} over" if roll.overreach else "no margin"
    return f"{against(roll)}: {f'{roll.margin} under' if roll.margin else over}"


def reading(roll: Roll) -> str:
    if roll.miracle:
        return "a miracle"
    if roll.disaster:
        return "a disaster"
    if roll.success and roll.face > roll.target:
        return "a prayer is heard on a 1 or a 6"
    if roll.success:
        return f"{roll.margin} under, a success" if roll.margin else "just enough"
    return "a 19 always fails" if roll.face == 19 else f"{roll.overreach} over, a failure"


def redacted(roll: Roll) -> str:
    """A foe's die, as players see it."""
    if roll.miracle or roll.disaster:
        return f"{face(roll)}: {reading(roll)}"
    return f"{face(roll)}: {'a success' if roll.success else 'a failure'}"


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
    margin = beat.die.margin
    gain = f"**{counted(margin, 'more blessing')}**" if margin else "nothing more"
    return f"The 1 brings a surge of Rout. {measured(beat.die)}, so {gain}."


def madness(beat: b.MadnessChecked) -> str:
    result = {
        "held": "holds together",
        "lashed_out": "over, and **lashes out** madly",
        "amok": _AMOK,
    }[beat.result]
    rises = {"held": "still rises to", "lashed_out": "becomes the roll:", "amok": "rises to"}
    change = f"{rises[beat.result] if beat.after > beat.before else 'stays at'} {beat.after}"
    check = f"{face(beat.die)} against madness {beat.before}"
    limit = f" (doomed at {DOOM})" if beat.after < DOOM else ""
    return f"Madness check: {check}: {result}. Madness {change}{limit}."


def night(beat: b.NightPassed) -> str:
    result = {
        "growth": "endured. **1 growth**, to raise a Body or Spirit ability",
        "rest": "endured, with no ability left to grow",
        "madness": f"over. Madness rises to {beat.after}",
        "amok": f"{_AMOK}. Madness rises to {beat.after}",
    }[beat.result]
    return f"{face(beat.die)} against madness {beat.before}: {result}."


def prelude(beat: b.PreludeTried) -> str:
    tried = against(beat.die) + (", the highest pillar" if beat.die.sides == 20 else "")
    if beat.saved:
        return f"{tried}: a success. **1 saved advantage**, to burn for a re-roll of a failure."
    cost = "**1 curse**, which re-rolls a success" if beat.curses else "It costs nothing"
    return f"{tried}: a failure. {cost}."


def vision(roll: Roll) -> str:
    if roll.margin:
        return f"{measured(roll)}, so **+{roll.margin} Pathos**, if this hero leads in the contest."
    return f"{measured(roll)}, so **nothing is gained**."


def contended(beat: b.Contended) -> str:
    roll = beat.die
    extras = [
        f" + {n} {what}" for n, what in ((beat.vision, "vision"), (beat.discord, "Discord")) if n
    ]
    own = roll.target - beat.vision - beat.discord
    total = f" = {roll.target}" if extras else ""
    result = f"margin {roll.margin}" if roll.success else f"{reading(roll)}. Margin 0"
    return f"{face(roll)} against Pathos {own}{''.join(extras)}{total}: {result}."


def shadow_met(beat: b.ShadowMet) -> str:
    lead = "A barbarian tries again" if beat.again else "Death's Shadow"
    result = "a success, so it passes by" if beat.die.success else "a failure"
    return f"{lead}: {against(beat.die)}: {result}."


def shadow_fell(roll: Roll) -> str:
    result = "it succeeds" if roll.success else "it fails, so no mania rises"
    omen = "an ill omen" if roll.miracle else "a good omen" if roll.disaster else ""
    story = "curse" if roll.miracle else "blessing"
    aside = (
        f" A {roll.face} is {omen}: a {story} in the story, which changes no number."
        if omen
        else ""
    )
    return f"The Shadow's own roll: {against(roll)}: {result}.{aside}"
