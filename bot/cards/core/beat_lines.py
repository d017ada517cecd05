"""Each beat in words: what happened, and why."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from bot.cards.core import dice_lines as dice
from bot.cards.core.words import counted, listed
from bot.formats.labels import label_of
from bot.play.core.entry_view import TakenBack
from rules import beats as b
from rules.character import CEILING
from rules.dice import Roll
from rules.scores import Score

B = TypeVar("B", bound=b.Beat)

# Past this many dice in one action, the earlier ones share a line.
_MOST_TRIES = 6
# From here a mania's rise comes with a warning.
_NEAR_THE_CEILING = 15

_REROLLS = {
    "advantage": "The advantage re-rolls it.",
    "blessing": "A blessing re-rolls it.",
    "burned_blessing": "A blessing is burned to re-roll it.",
    "burned_saved": "A saved advantage is burned to re-roll it.",
    "disadvantage": "The disadvantage re-rolls it.",
    "jinx": "The jinx re-rolls it.",
    "curse": "A curse re-rolls it.",
}
_FADED = {
    "blessing": "A blessing fades, unused.",
    "jinx": "The jinx lifts, unused.",
    "boost": "The boost is lost: it only helps a d20.",
}
_MARKED = {
    "dead": "Dead, until a GM marks them alive.",
    "alive": "Alive, and in play.",
    "retired": "Retired: the sheet is kept, and left out of lists.",
    "cured": "A berserker no more. Any rage runs to nightfall.",
    "barbarian": "A barbarian, who re-rolls one failure against Death's Shadow.",
    "ally": "An ally, who fights on the heroes' side.",
    "enemy": "An enemy, who fights against the heroes.",
    "civilised": "Civilised: no re-roll against Death's Shadow.",
}
_LOST: dict[type[b.Beat], str] = {
    b.ManiaOverflowed: "the madness",
    b.Doomed: "the doom",
    b.Jinxed: "the jinx",
}
_A_FOE_PAYS = {
    "curses": "Takes curses. A curse re-rolls a success.",
    "wounds": "Takes wounds.",
    "boost": "Gains a boost, which lifts the score of the next action, if it is a d20.",
}
_INVOKED = {
    Score.DISCORD: "**+{} Pathos**, if this hero leads in the contest",
    Score.FEAR: "**{} less** of the next damage taken",
    Score.ROUT: "**+{}** to the next damage dealt",
}
_MADE_THE_DIFFERENCE = {
    Score.PATHOS: "The vision decided the contest, so its Pathos is kept.",
    Score.DISCORD: "Winning with Discord invoked feeds that mania.",
    Score.FEAR: "Only the invoked Fear kept them standing, and that feeds it.",
    Score.ROUT: "Felling a target with Rout invoked feeds that mania.",
}
_WITHDREW = {"fled": "Flees.", "yielded": "Yields.", "returned": "Comes back into the fight."}
_FELL = "**At Death's Door:** unable to fight until healed."
_HELD_BACK = {"reeling": "Reels, and loses the turn.", "press": "Holds back in the press."}
_WENT_WITHOUT = {
    ("items", "no_room"): "Has no room in the pack, and leaves some of it behind.",
    ("skill", "no_room"): "Has no room on the sheet for another skill.",
    ("weapon", "no_room"): "Cannot carry another weapon, and leaves it behind.",
    ("armour", "no_room"): "Cannot carry the armour, and leaves it behind.",
    ("items", "has_as_good"): "Has enough of that already.",
    ("skill", "has_as_good"): "Has that skill already.",
    ("weapon", "has_as_good"): "Has that weapon already.",
    ("armour", "has_as_good"): "Wears armour that is as good, and leaves this behind.",
}
_DIED = {
    "fate": "**Dead.** The wounds were too deep.",
    "doom": "**Dead.** The doom of madness 7 has come due.",
    "wounds": "**Dead.** {0.wounds} wounds exceed Body {0.body}, and no rage holds them shut.",
}


def _roused(beat: b.Roused) -> str:
    why = "The rite rouses a berserker" if beat.by == "rite" else "The fury comes"
    now = f"Body {beat.body}, HP {beat.hit_points}, madness {beat.madness}"
    return f"{why}: **raging** until nightfall, with {now}."


def _mania_raised(beat: b.ManiaRaised) -> str:
    line = f"The mania **{label_of(beat.mania)}** rises to {beat.to}."
    if beat.to >= _NEAR_THE_CEILING:
        line += f" Past {CEILING} it adds madness."
    return line


def _boosted(beat: b.Boosted) -> str:
    if beat.capped:
        return f"A boost of {beat.amount} lifts the score, which stops at {CEILING}."
    return f"A boost of {beat.amount} lifts the score."


def _wounded(beat: b.Wounded) -> str:
    terms = []
    if beat.rage:
        terms.append(f"+ {beat.rage} madness (raging)")
    if beat.rout:
        terms.append(f"+ {beat.rout} Rout")
    if beat.fear:
        terms.append(f"− {beat.fear} Fear")
    wounds = f"**{counted(beat.total, 'wound')}**"
    if not terms:
        return f"Takes {wounds}."
    return f"{beat.amount} {' '.join(terms)} = {wounds}."


def _overreached(beat: b.Overreached) -> str:
    return {
        "curses": f"Takes **{counted(beat.amount, 'curse')}**. A curse re-rolls a success.",
        "wounds": f"Takes **{counted(beat.amount, 'wound')}**.",
        "boost": f"Gains a **boost of {beat.amount}**, for the next action, if it is a d20.",
    }[beat.use]


def _dealt(beat: b.Dealt) -> str:
    verb = "Gains" if beat.what == "blessings" else "Takes"
    return f"{verb} **{counted(beat.amount, beat.what.removesuffix('s'))}**."


def _capped(beat: b.Capped) -> str:
    held = "saved advantages" if beat.what == "saved" else beat.what
    kept = f"only {beat.gained} of that" if beat.gained else "none of that"
    return f"The limit on {held} is {beat.most}, so **{kept} is kept**."


def _against(roll: Roll) -> str:
    return f"{dice.against(roll)}: {dice.reading(roll)}"


def _fate_tried(beat: b.FateTried) -> str:
    if beat.again:
        return f"The field is held, so again: {_against(beat.die)}."
    return f"For life: {_against(beat.die)}."


def _taken_back(beat: TakenBack) -> str:
    lost = []
    for each in beat.brought:
        match each:
            case b.AbilityRaised(score) | b.ManiaRaised(score):
                lost.append(f"the rise in {label_of(score)}")
            case _:
                lost.append(_LOST.get(type(each), "the rest"))
    return f"A burn follows, and takes back what that brought: {listed(lost)}."


def _says(kind: type[B], words: Callable[[B], str]) -> tuple[type[b.Beat], Callable[[Any], str]]:
    return kind, words


_WORDS = dict(
    [
        _says(b.Born, lambda x: f"{label_of(x.ability)}: {dice.face(x.die)}"),
        _says(b.Swapped, lambda x: f"{label_of(x.first)} and {label_of(x.second)} trade places."),
        _says(b.AbilityRaised, lambda x: f"**{label_of(x.ability)} rises to {x.to}.**"),
        _says(b.ManiaRaised, _mania_raised),
        _says(
            b.ManiaOverflowed,
            lambda x: f"{label_of(x.mania)} cannot pass 18, so madness rises: now {x.madness}.",
        ),
        _says(b.PathosEarned, lambda x: f"**Pathos +{x.amount}.**"),
        _says(b.Adjusted, lambda x: f"{label_of(x.what)} {x.before} → {x.after}"),
        _says(b.Marked, lambda x: _MARKED[x.state]),
        _says(b.PreludeTried, dice.prelude),
        _says(b.Boosted, _boosted),
        _says(
            b.Tried, lambda x: f"{dice.face(x.die)} against {x.die.target}: {dice.reading(x.die)}."
        ),
        _says(b.Rerolled, lambda x: _REROLLS[x.cause]),
        _says(TakenBack, _taken_back),
        _says(b.Faded, lambda x: _FADED[x.what]),
        _says(b.HubrisTested, lambda x: "\n".join(dice.hubris(x.die))),
        _says(b.RoutAwoke, dice.surge),
        _says(b.RoutSurged, dice.surge),
        _says(b.Jinxed, lambda _: "**Jinxed:** a success in the next action is re-rolled."),
        _says(b.Overreached, _overreached),
        _says(b.Dealt, _dealt),
        _says(b.MadnessChecked, dice.madness),
        _says(b.Doomed, lambda _: "**Doomed:** death comes at the next battle's end or nightfall."),
        _says(b.Capped, _capped),
        _says(b.MadnessStopped, lambda _: "Madness stops at 6, since this cannot doom."),
        _says(b.Roused, _roused),
        _says(b.RageEnded, lambda _: "The rage ends, and takes its extra Body and HP with it."),
        _says(b.NightPassed, dice.night),
        _says(b.Died, lambda x: _DIED[x.cause].format(x)),
        _says(b.Wounded, _wounded),
        _says(
            b.Struck, lambda x: f"Margin {x.margin} and weapon {x.weapon}, against guard {x.guard}."
        ),
        _says(b.Withdrew, lambda x: _WITHDREW[x.how]),
        _says(b.Shielded, lambda _: "Every attack on them has a disadvantage, until their turn."),
        _says(b.Reeled, lambda _: "**Reels:** loses a turn, and has no guard against a blow."),
        _says(b.HeldBack, lambda x: _HELD_BACK[x.why]),
        _says(b.NerveTested, lambda x: f"Nerve: {_against(x.die)}."),
        _says(b.FateTried, _fate_tried),
        _says(b.Fell, lambda _: _FELL),
        _says(b.Healed, lambda x: f"**{counted(x.amount, 'wound')}** healed."),
        _says(b.Envisioned, lambda x: dice.vision(x.die)),
        _says(b.Invoked, lambda x: f"{label_of(x.mania)}: {_INVOKED[x.mania].format(x.points)}."),
        _says(b.MadeTheDifference, lambda x: _MADE_THE_DIFFERENCE[x.score]),
        _says(b.Contended, dice.contended),
        _says(
            b.ContestWon,
            lambda x: f"Wins **{counted(x.advantages, 'saved advantage')}**, to burn for re-rolls.",
        ),
        _says(b.ShareWon, lambda x: f"Gets **{x.advantages}** of the side's winnings."),
        _says(b.DuelWon, lambda _: "**Wins the duel.**"),
        _says(b.LeftTheField, lambda x: f"Had {x.how}."),
        _says(b.DeedEarned, lambda _: "Gains **1 deed**."),
        _says(b.ShadowMet, dice.shadow_met),
        _says(b.ShadowFell, lambda x: dice.shadow_fell(x.die)),
        _says(b.AbilityLowered, lambda x: f"**{label_of(x.ability)} falls to {x.to}.**"),
        _says(b.LotCast, lambda x: dice.face(x.die)),
        _says(b.WentWithout, lambda x: _WENT_WITHOUT[x.what, x.why]),
        _says(b.Spared, lambda _: "Is spared the worst, since it was not faced."),
        _says(b.Thrown, lambda x: dice.face(x.die)),
    ]
)

# What players are told of a foe. Anything that is not listed is left out, so a new beat is safe.
_OF_A_FOE = dict(
    [
        _says(b.Tried, lambda x: f"{dice.redacted(x.die)}."),
        _says(b.Contended, lambda x: f"{dice.redacted(x.die)}."),
        _says(b.Fell, lambda _: "**Down.**"),
        _says(b.Healed, lambda _: "Some wounds are healed."),
        _says(b.ContestWon, lambda _: "Wins saved advantages, to burn for re-rolls."),
        _says(b.Overreached, lambda x: _A_FOE_PAYS[x.use]),
        *((kind, _WORDS[kind]) for kind in (b.Rerolled, b.Wounded, b.Marked, b.Withdrew)),
        *((kind, _WORDS[kind]) for kind in (b.Reeled, b.HeldBack, b.DuelWon, b.LeftTheField)),
    ]
)
# An ally's share of a contest is told, so that the side's shares add up.
_OF_AN_ALLY = {**_OF_A_FOE, b.ShareWon: _WORDS[b.ShareWon]}
_OF_A_FOE_TO_THE_GM = {**_WORDS, b.Fell: _OF_A_FOE[b.Fell]}


def _why_madness_is_checked(after: Sequence[b.Beat]) -> list[str]:
    """Name the cause of a madness check, which is a later beat. A GM's check has no cause."""
    for beat in after:
        match beat:
            case b.Tried(roll) | b.Contended(roll):
                use = f"Rolling {label_of(roll.score)}"
            case b.HubrisTested(roll):
                use = f"Hubris will test {label_of(roll.score)}, and that"
            case b.ShadowFell():
                use = "The Shadow"
            case b.Invoked(mania):
                use = f"Invoking {label_of(mania)}"
            case _:
                continue
        return [f"{use} stirs the madness."]
    return []


def beat_lines(
    beats: Sequence[b.Beat], *, foe: bool = False, ally: bool = False, gm: bool = False
) -> list[str]:
    """One character's beats in words. A foe's scores and hit points are for the GM alone."""
    words = _WORDS
    if foe and gm:
        words = _OF_A_FOE_TO_THE_GM
    elif foe and ally:
        words = _OF_AN_ALLY
    elif foe:
        words = _OF_A_FOE
    tries = [place for place, beat in enumerate(beats) if isinstance(beat, b.Tried)]
    # The places of the beats that share one line: a long run of re-rolls, but for its last two.
    folded = range(0)
    if len(tries) > _MOST_TRIES:
        folded = range(tries[0], tries[-2])
    lines = []
    for place, beat in enumerate(beats):
        if isinstance(beat, b.MadnessChecked):
            lines += _why_madness_is_checked(beats[place:])
        if folded and place == folded.start:
            faces = (die.face for die in b.dice_in(beats[folded.start : folded.stop]))
            lines.append(f"Re-rolled, one after another: {', '.join(map(str, faces))}.")
        elif isinstance(beat, b.Rerolled) and not (tries and tries[0] < place):
            lines.append(words[b.Rerolled](beat).replace(" it.", " an earlier die."))
        elif place not in folded and type(beat) in words:
            lines += words[type(beat)](beat).split("\n")
    return lines
