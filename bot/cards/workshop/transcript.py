"""One play of an episode, as its players would have seen it. It shows no scene's key."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import singledispatch
from typing import Literal, NamedTuple

from bot.cards.core.beat_lines import beat_lines
from bot.cards.core.words import counted, dotted, listed
from bot.cards.episodes.words import price_words
from bot.cards.workshop.gains import counter_words, gains_and_losses, gear_of
from bot.formats.labels import label_of
from rules import beats as b
from rules.character import Character
from rules.dice import Roll
from rules.episodes import moments as m
from rules.episodes.autoplay import PlayedOut
from rules.episodes.episode import Price
from rules.episodes.offers import offers_on_show
from rules.episodes.story import PerilKind, Situation
from rules.episodes.words import Words, filled_in, scene_words
from rules.scores import PILLARS, Score

Style = Literal[
    "hero", "chapter", "title", "story", "aside", "counters", "offers", "choice", "chosen",
    "event", "change", "ending",
]  # fmt: skip

_PERILS: Mapping[PerilKind, str] = {
    "seventh_point": "the seventh point of madness",
    "madness_check": "a madness check",
    "nightfall": "nightfall",
    "doom": "the doom",
    "shadow": "Death's Shadow",
    "deaths_door": "Death's Door",
}
_ENDINGS = {
    "victory": "Victory",
    "defeat": "Defeat",
    "mixed": "A mixed ending",
    None: "This play never ended, and the rest is left out",
}
# So many moments are told of a play that never ended.
_ENOUGH = 100
# The beats that explain a change to a sheet, or why there was none.
_CAUSES = (
    b.HubrisTested, b.RoutAwoke, b.RoutSurged, b.Overreached, b.MadnessChecked, b.ManiaOverflowed,
    b.Roused, b.NightPassed, b.FateTried, b.Died, b.WentWithout,
)  # fmt: skip
_BATTLES = {"win": "Won", "lose": "Lost", "fled": "Fled"}


class Line(NamedTuple):
    """Plain text. Only a `story` or an `aside` may have an author's bold and italics."""

    style: Style
    text: str


def transcript_of(played: PlayedOut) -> list[Line]:
    """Tell a play from its first scene to its end."""
    before = played.first
    lines = [Line("hero", _introduced(hero)) for hero in before.heroes.values()]
    moments = played.moments
    if not played.ending:
        moments = moments[:_ENOUGH]
    for moment in moments:
        lines += _told(moment, before)
        before = moment.now
    lines.append(Line("ending", _ENDINGS[played.ending]))
    if played.ending:
        lines += [Line("hero", _at_the_end(hero)) for hero in played.last.heroes.values()]
    return lines


def as_text(title: str, lines: Sequence[Line]) -> str:
    """A transcript for a terminal."""
    shapes: Mapping[Style, str] = {
        "hero": "{}",
        "chapter": "\n\n## {}",
        "title": "\n### {}\n",
        "story": "{}\n",
        "aside": "    {}",
        "counters": "[{}]",
        "offers": "  {}",
        "choice": "  ( ) {}",
        "chosen": "  (x) {}",
        "event": "  {}",
        "change": "    {}",
        "ending": "\n## {}\n",
    }
    return "\n".join([f"# {title}\n", *(shapes[line.style].format(line.text) for line in lines)])


def _introduced(hero: Character) -> str:
    pillars = [
        f"{label_of(pillar)} {hero.total(pillar)} "
        f"({', '.join(f'{label_of(each)} {hero.score(each)}' for each in abilities)})"
        for pillar, abilities in PILLARS.items()
    ]
    sentences = [f"{hero.name}: {', '.join(pillars)}, Pathos {hero.score(Score.PATHOS)}."]
    if hero.skills:
        sentences.append(f"Knows {listed(hero.skills)}.")
    if gear := gear_of(hero):
        sentences.append(f"Has {listed(gear)}.")
    return " ".join(sentences)


def _at_the_end(hero: Character) -> str:
    if hero.dead:
        return f"{hero.name} is dead."
    facts = [f"HP {hero.hit_points}/{hero.full_hit_points}", counted(hero.deeds, "deed")]
    return f"{hero.name} lives, with {listed([*facts, *gear_of(hero)])}."


def _named(now: Situation, words: Words) -> str:
    return words.naming(lambda who: now.heroes[who].name)


def _priced(label: str, price: Price) -> str:
    if not price:
        return label
    return f"{label} ({price_words(price)})"


def _story(text: str) -> list[Line]:
    return [Line("story", paragraph) for paragraph in text.split("\n\n") if paragraph]


def _changes(before: Situation, moment: m.Moment) -> Iterator[Line]:
    """First why, in the words of the cards, and then what it all came to."""
    for who, beats in moment.beats.items():
        causes = " ".join(beat_lines([beat for beat in beats if isinstance(beat, _CAUSES)]))
        if causes:
            yield Line("change", f"{moment.now.heroes[who].name}: {causes.replace('**', '')}")
    for line in gains_and_losses(before, moment.now):
        yield Line("change", line)


def _counted(before: Situation, now: Situation) -> Iterator[Line]:
    if counters := counter_words(before, now, only_changed=True):
        yield Line("change", f"{', '.join(counters)}.")


def _roll(roll: Roll) -> str:
    reading = "a success" if roll.success else "a failure"
    return f"{roll.face} against {label_of(roll.score)} {roll.target}, {reading}"


@singledispatch
def _told(moment: m.Moment, before: Situation) -> Iterator[Line]:
    raise NotImplementedError(f"no words for {type(moment).__name__} after {before.story}")


@_told.register
def _opened(moment: m.Opened, before: Situation) -> Iterator[Line]:
    now = moment.now
    for key in moment.keys:
        is_first_visit = now.episode.scene_places[key] not in before.story.visits
        if is_first_visit and (chapter := now.episode.scenes[key].chapter):
            yield Line("chapter", chapter)
    if now.scene.text:
        yield Line("title", _named(now, filled_in(now, now.scene.title)))
        yield from _story(_named(now, scene_words(now)))
    for deed in moment.deeds:
        yield Line("change", f"A deed: “{deed}”.")
    yield from _changes(before, moment)
    if counters := counter_words(before, now, only_changed=not now.scene.text):
        yield Line("counters", dotted(*counters))
    offers = [now.scene.offers[place] for place in offers_on_show(now)]
    if offers:
        labels = (_priced(_named(now, filled_in(now, each.label)), each.cost) for each in offers)
        yield Line("offers", f"For your hero: {dotted(*labels)}")


@_told.register
def _joined(moment: m.Joined, before: Situation) -> Iterator[Line]:
    yield Line("event", f"A new hero joins. {_introduced(moment.hero)}")
    yield from _changes(before.with_hero(moment.who, moment.hero), moment)
    yield from _counted(before, moment.now)


@_told.register
def _faced(moment: m.Faced, before: Situation) -> Iterator[Line]:
    hero = moment.now.heroes[moment.peril.hero]
    fate = "dies" if hero.dead else "lives"
    yield Line("event", f"{hero.name} faces {_PERILS[moment.peril.kind]}, and {fate}.")
    yield from _changes(before, moment)


@_told.register
def _took_offer(moment: m.TookOffer, before: Situation) -> Iterator[Line]:
    offer = before.scene.offers[moment.place]
    told = f"{before.heroes[moment.who].name}: {_named(before, filled_in(before, offer.label))}"
    if offer.check:
        told += f" (rolls {_roll(b.last_roll(moment.beats[moment.who]))})"
    yield Line("event", f"{told}.")
    if moment.text.text:
        yield Line("aside", _named(moment.now, moment.text))
    yield from _changes(before, moment)
    yield from _counted(before, moment.now)


@_told.register
def _took_the_rite(moment: m.TookTheRite, before: Situation) -> Iterator[Line]:
    yield Line("event", f"{moment.now.heroes[moment.who].name} takes the rite.")
    yield from _changes(before, moment)


@_told.register
def _voted(moment: m.Voted, before: Situation) -> Iterator[Line]:
    for choice in moment.choices:
        label = _priced(_named(before, choice.label), choice.price)
        if choice.place == moment.verdict.choice:
            yield Line("chosen", label)
        elif choice.is_affordable:
            yield Line("choice", label)
        else:
            yield Line("choice", f"{label}: too dear")


@_told.register
def _checked(moment: m.Checked, before: Situation) -> Iterator[Line]:
    for who, roll in moment.rolls.items():
        yield Line("event", f"{moment.now.heroes[who].name} rolls {_roll(roll)}.")
    if len(moment.rolls) != 1:
        verdict = "passed" if moment.result == "win" else "failed"
        yield Line("event", f"The check is {verdict}.")
    yield from _changes(before, moment)


@_told.register
def _matched(moment: m.Matched, before: Situation) -> Iterator[Line]:
    head = f"{moment.form.capitalize()} against {moment.rival.name}"
    if moment.who is None:
        yield Line("event", f"{head}. Nobody is fit for it, so it is lost.")
        return
    verdict = "wins" if moment.result == "win" else "loses"
    yield Line("event", f"{head}: {moment.now.heroes[moment.who].name} {verdict}.")
    yield from _changes(before, moment)


@_told.register
def _fought(moment: m.Fought, before: Situation) -> Iterator[Line]:
    if not moment.heroes:
        yield Line("event", "Nobody is fit to fight, so the battle is lost.")
        return
    kinds = []
    for name, count in Counter(enemy.name for enemy in moment.enemies).items():
        if count > 1:
            kinds.append(f"{name} ×{count}")
        else:
            kinds.append(name)
    enemies, verdict = listed(kinds), _BATTLES[moment.result]
    if moment.is_stalemate:
        verdict = "Undecided, and so lost,"
    rounds = counted(moment.rounds, "round")
    yield Line("event", f"A battle against {enemies}. {verdict} after {rounds}.")
    yield from _changes(before, moment)
