"""The events of an episode as sentences of plain text."""

from collections.abc import Mapping

from bot.cards.core.words import listed, plain_name, so_many
from bot.cards.episodes.words import price_words
from bot.cards.story.wording import MOST_NAMES, Sentence, lead_of, names, says
from bot.play.story import episode_events as e
from rules.episodes.story import PerilKind

_ENDINGS = {
    "victory": "ended in victory",
    "defeat": "ended in defeat",
    "mixed": "ended neither won nor lost",
    "stopped": "was broken off",
    "left": "was given up",
}
# What a hero faces, and what it is to come through that.
_PERILS: dict[PerilKind, tuple[str, str]] = {
    "deaths_door": ("Death's Door", "lived"),
    "nightfall": ("nightfall", "saw the morning"),
    "doom": ("the doom of madness", "lived"),
    "shadow": ("Death's Shadow", "was not doomed"),
    "madness_check": ("madness", "was not doomed"),
    "seventh_point": ("the last step into madness", "was not doomed"),
}


def _things(counts: Mapping[str, int]) -> str:
    return listed((so_many(*each) for each in counts.items()), MOST_NAMES)


def _chose(event: e.Chose) -> Sentence:
    who = "The GM" if event.by_gm else "They"
    return Sentence(f"{who} chose “{event.label}”.", lead_of(event.scene))


def _took_offer(offer: e.TookOffer) -> Sentence:
    """Such as "Eteus chose “The sword”, paid 10 Drachmas and gained Notched sword."."""
    verb = "tried" if offer.has_failed else "chose"
    told = [f"{verb} “{offer.label}”"]
    if offer.paid:
        told.append(f"paid {price_words(offer.paid)}")
    if offer.has_failed:
        told.append("failed")
    if offer.gained:
        told.append(f"gained {_things(offer.gained)}")
    return Sentence(f"{plain_name(offer.hero)} {listed(told)}.")


def _faced(faced: e.Faced) -> Sentence:
    peril, coming_through = _PERILS[faced.peril]
    if faced.came_through:
        return Sentence(f"{plain_name(faced.hero)} faced {peril}, and {coming_through}.")
    return Sentence(f"{plain_name(faced.hero)} faced {peril}.")


def _spared(spared: e.WereSpared) -> Sentence:
    verb = "were" if len(spared.heroes) > 1 else "was"
    return Sentence(f"{names(spared.heroes)} {verb} spared the worst.")


def _put_aside(aside: e.PutAside) -> Sentence:
    where = ""
    if aside.scene:
        where = f" at “{aside.scene}”"
    return Sentence(f"was put aside{where}.", aside.title or "The episode")


def _taken_up(taken: e.TakenUp) -> Sentence:
    return Sentence("was taken up again.", taken.title or "An episode")


def _ended(ended: e.EpisodeEnded) -> Sentence:
    scene = ""
    if ended.scene:
        scene = f": “{ended.scene}”"
    return Sentence(f"{_ENDINGS[ended.ending]}{scene}.", ended.title or "The episode")


EPISODE_SENTENCES = [
    says(e.EpisodeBegan, lambda x: Sentence("began.", x.title or "An episode")),
    says(e.ChapterBegan, lambda x: Sentence(f"“{x.title}”.", "A new chapter:")),
    says(e.Chose, _chose),
    says(e.TookOffer, _took_offer),
    says(e.Faced, _faced),
    says(e.WereSpared, _spared),
    says(e.PutAside, _put_aside),
    says(e.TakenUp, _taken_up),
    says(e.EpisodeEnded, _ended),
]
