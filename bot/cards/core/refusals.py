"""Every no, as one private sentence that says what to do next."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.core.card import Card, text_file
from bot.cards.core.newcomers import NEWCOMER_BUTTONS
from bot.cards.core.words import down_word, escape
from bot.formats.labels import label_of
from bot.formats.text import shorten
from bot.formats.unreadable import Unreadable
from bot.play.core.refusal import NoHero, Refusal
from rules.forbidden import Forbidden, Why

_SENTENCES = {
    Why.DEAD: "{name} is dead: a GM can reverse that with /gm mark alive or /undo.",
    Why.FOE: "{name} is a foe, and that is for heroes only: name a hero, or use /check.",
    Why.DEATHS_DOOR: "{name} is {down_word} and cannot fight: /heal {lacking} wounds first.",
    Why.NOT_AN_ABILITY: "{score} is not one of the nine abilities: pick one, such as Wit.",
    Why.NOT_A_MANIA: "{score} is not a mania: pick Discord, Fear or Rout.",
    Why.NOT_A_ONE: "Prayer is for an ability of 1, and {name} has {score} {value}: use /check.",
    Why.NOTHING_TO_BURN: "{name} has no blessing or saved advantage left to burn: the die stands.",
    Why.NO_OVERREACH: "That roll has no overreach to use: play on.",
    Why.SANE: "{name} has madness 0, so there is nothing to check: see /rules Madness.",
    Why.BEYOND_MADNESS: "{name} is doomed at madness 7, past all checks: see /rules Madness.",
    Why.RAGE_SPENT: "{name} has been roused twice today: wait for /berserk night.",
    Why.NO_BERSERKER: "{name} is no berserker: /berserk rite makes one.",
    Why.ALREADY_RAGING: "{name} is raging already: it lasts until /berserk night.",
    Why.QUIET_NIGHT: "{name} is neither raging nor doomed, so nightfall changes nothing: play on.",
    Why.NO_GROWTH: "{name} has no growth to spend: see /rules Berserkers for how it is won.",
    Why.CANNOT_GROW: "Growth raises a Body or Spirit ability under 6: pick another from /sheet.",
    Why.PRELUDE_CLOSED: "The time for a prelude has passed for {name}: play on with /check.",
    Why.BAD_SWAP: "The swap is between two unequal dice of {score}: pick a pair from the menu.",
    Why.UNHURT: "{name} has no wounds: name someone else as the target.",
    Why.VISION_SOUGHT: "{name} has sought this battle's one vision: see /battle status.",
    Why.ALREADY_INVOKED: "{name} has invoked {score}, and it is one mania a battle: fight on.",
    Why.WITHDRAWN: "{name} has left the fight: a GM can bring them back from GM tools.",
    Why.CONTESTED: "This battle has had its one contest: fight on, or /undo it.",
    Why.HAS_ACTED: "{name} has acted in this round: wait for the next.",
    Why.DECIDED: "{name} has acted, and the fighting is over: wait for the GM.",
    Why.NO_TARGET: "Nobody is standing to be attacked: wait for the GM, or press Join or Pass.",
    Why.OWN_TARGET: "{name} is both attacker and target: pick another.",
    Why.FOES_HAVE_ACTED: "No foe is left to act in this round: play on, or open GM tools.",
    Why.NO_HERO_STANDS: "No hero is standing: wait for one to join, or end the battle.",
    Why.NOBODY_TO_FIGHT: "There is nobody left to fight: bring in more, or end the battle.",
    Why.HIT_LAPSED: "That hit has been dealt, or has lapsed: see the board for those that wait.",
    Why.DAMAGE_IS_NAMED: "Where damage is named, there are no such moves: press Attack or Pass.",
    Why.NOT_A_FRIEND: "{name} is not on your side: shield a friend, or yourself.",
    Why.NOT_AN_ENEMY: "{name} is not an enemy: open Something else… again, and pick one.",
    Why.NO_ENEMY: "That needs a standing enemy: wait for one, or press Attack or Pass.",
    Why.FEAT_USED: "{name} has used {score} for a feat in this battle: pick another ability.",
    Why.REELING: "{name} is reeling already: attack it, or try the feat on another enemy.",
    Why.LOST_ITS_TURN: "{name} has just lost a turn: attack it, or try the feat on another.",
    Why.CANNOT_ACT_REELING: "{name} is reeling, and loses its turn: press Foes act.",
    Why.TERRIFIED: "{name} has tried to terrify, and it is once a battle: pick another move.",
    Why.FEARLESS: "These enemies are fearless, so nobody can terrify them: pick another move.",
    Why.NOT_A_FOE: "{name} is a hero, and only a foe is an ally or an enemy: name a foe.",
    Why.NOTHING_TO_BURN_AGAINST: "No enemy is left for that move, so the die stands: play on.",
    Why.EACH_HIT_IS_NAMED: "Where damage is named, a fight cannot be fought out: press Attack.",
    Why.A_DUEL_IS_BY_HAND: "A duel cannot be fought out: press Attack in each round.",
    Why.FIGHTING_IT_OUT: "{name} is fighting it out already: press Pass to stop.",
    Why.ATTACK_CAN_DOOM: "An attack can doom {name}, so each must be your own: press Attack.",
    Why.CONTEST_OVER: "That counts only in the contest, which is over: invoke Fear or Rout.",
}


_MOST_FAULTS = 20
TOO_LARGE = Card(
    content="Discord refused the file as too large: ask whoever hosts the bot for a backup.",
    private=True,
)


def refusal_card(refused: Refusal | Forbidden | Unreadable) -> Card:
    """The private answer to a move that the rules, a use case or a file's reader turned down."""
    if isinstance(refused, Forbidden):
        return _against_the_rules(refused)
    if isinstance(refused, Unreadable) and len(refused.faults) > 1:
        return _faults_card(refused.faults)
    card = Card(content=escape(shorten(str(refused), 950)), private=True)
    if isinstance(refused, NoHero):
        return replace(card, controls=NEWCOMER_BUTTONS)
    return card


def _faults_card(faults: Sequence[str]) -> Card:
    """A file's first faults and, if there are more, a file of them all."""
    lines = [f"- {escape(fault)}" for fault in faults[:_MOST_FAULTS]]
    card = Card("That file needs fixing", lines, "Nothing was saved.", private=True)
    if len(faults) <= _MOST_FAULTS:
        return card
    file = text_file("faults.txt", "\n".join(faults))
    return replace(card, footer=f"{card.footer} The file has all {len(faults):,}.", file=file)


def _against_the_rules(refused: Forbidden) -> Card:
    character, score = refused.character, refused.score
    lacking = "their"
    if not character.is_foe:
        lacking = f"{1 - character.hit_points} of their"
    sentence = _SENTENCES[refused.why].format(
        name=character.name,
        down_word=down_word(character),
        lacking=lacking,
        score=score and label_of(score),
        value=score and character.score(score),
    )
    if refused.why is Why.DEAD and not character.is_foe:
        sentence = f"{sentence[:-1]}, or you can /hero switch, or start a new hero below."
        return Card(content=escape(sentence), controls=NEWCOMER_BUTTONS, private=True)
    return Card(content=escape(sentence), private=True)


def unavailable_card() -> Card:
    return Card(
        content="The bot's database is busy or full, so nothing was rolled or changed: "
        "try again in a moment.",
        private=True,
    )


def failure_card(reference: str) -> Card:
    return Card(
        content="Something went wrong in the bot: see /log for whether it took effect, "
        f"and give whoever hosts the bot the reference `{reference}`.",
        private=True,
    )
