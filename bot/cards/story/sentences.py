"""Each event as a sentence of plain text. Whoever shows it escapes it, for Discord or for HTML."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.cards.core.words import counted, listed, plain_name, signed, so_many
from bot.cards.story.episode_sentences import EPISODE_SENTENCES
from bot.cards.story.wording import MOST_NAMES, Sentence, lead_of, names, says
from bot.formats.labels import label_of
from bot.play.core.crowds import unnumbered
from bot.play.story import events as e
from bot.play.story.telling import FOLLOWED
from bot.store.sheets import Sheet
from rules import Score
from rules.character import DOOM

_FORMS = {
    "test": "a test",
    "insults": "a war of insults",
    "counsel": "a debate in council",
    "shooting": "a shooting match",
}
_MADNESS = {
    "rose": "{}'s madness rose to {}.",
    "eased": "{}'s madness eased to {}.",
    "lashed_out": "{} lashed out, and madness rose to {}.",
    "rite": "{} took the berserker's rite, at madness {}.",
    "fury": "The fury took {}, at madness {}.",
}
_VERDICTS = {"won": ("Victory", "over"), "lost": ("Defeat", "by"), None: ("Battle", "with")}
_STATUSES = {
    "revived": "{} came back from the dead.",
    "retired": "{} retired.",
    "returned": "{} came out of retirement.",
    "cured": "{} was cured, and is a berserker no more.",
}


def _quoted(words: str) -> str:
    if not words:
        return ""
    return f" (“{words}”)"


def _foes(foes: Sequence[Sheet]) -> str:
    """Foes who differ only by a number are counted."""
    kinds: defaultdict[str, list[Sheet]] = defaultdict(list)
    for foe in foes:
        kinds[unnumbered(plain_name(foe))].append(foe)
    told = []
    for kind, alike in kinds.items():
        if len(alike) > 1:
            told.append(f"{kind}\xa0×{len(alike)}")
        else:
            told.append(plain_name(alike[0]))
    return listed(told, MOST_NAMES)


def _battle_ended(battle: e.BattleFought) -> Sentence:
    """The verdict, and then who helped, who killed, who ran and who fell."""
    told = [_verdict(battle)]
    if battle.allies:
        told.append(f"{_foes(battle.allies)} fought on the heroes' side.")
    if battle.feat:
        told.append(_feat(battle.feat))
    if battle.kills:
        (best, most), *others = battle.kills
        kills = [
            f"{plain_name(best)} felled {most}",
            *(f"{plain_name(hero)} {n}" for hero, n in others),
        ]
        told.append(f"{listed(kills, MOST_NAMES)}.")
    if battle.routed:
        told.append(_rout(battle))
    if battle.fugitives:
        told.append(f"{names(battle.fugitives)} fled.")
    if battle.felled:
        told.append(f"{names(battle.felled)} fell.")
    return Sentence(" ".join(told), f"{battle.name or 'A battle'}:")


def _verdict(battle: e.BattleFought) -> str:
    """Such as "Victory over Wolf ×3, in 2 rounds; 1 fled."."""
    is_undecided = not (battle.is_over or battle.verdict or battle.champion)
    told, link = _VERDICTS[battle.verdict]
    if is_undecided and not battle.is_called_off:
        told = "Still fighting"
    if battle.champion:
        told = f"{plain_name(battle.champion)} won the duel"
    elif battle.foes:
        told += f" {link} {_foes(battle.foes)}"
    if battle.is_called_off:
        told += f", called off in round {battle.rounds or 1}"
    elif is_undecided:
        told += f", in round {battle.rounds or 1}"
    elif battle.rounds:
        told += f", in {counted(battle.rounds, 'round')}"
    ways_out = {"fled": battle.fled - battle.routed, "yielded": battle.yielded}
    if gone := [f"{count} {how}" for how, count in ways_out.items() if count]:
        told += f"; {listed(gone)}"
    return f"{told}."


def _feat(feat: e.ToldFeat) -> str:
    whose = f"{plain_name(feat.hero)}'s feat of {label_of(feat.ability)}{_quoted(feat.words)}"
    return f"{whose} laid {plain_name(feat.enemy)} open."


def _rout(battle: e.BattleFought) -> str:
    enemies = counted(battle.routed, "enemy", "enemies")
    if battle.terrified_by:
        return f"{plain_name(battle.terrified_by)} spread terror, and {enemies} broke and ran."
    return f"{enemies.capitalize()} broke and ran."


def best_blow(battle: e.BattleFought) -> str:
    if not (battle.best and battle.best.by):
        return ""
    wounds, target = counted(battle.best.wounds, "wound"), plain_name(battle.best.target)
    return f"The hardest blow was {plain_name(battle.best.by)}'s: {wounds} to {target}."


def _felled(event: e.Felled) -> Sentence:
    hero, by = plain_name(event.blow.target), event.blow.by
    if by:
        return Sentence(f"{plain_name(by)} struck {hero} down.")
    return Sentence(f"{hero} fell at Death's Door.")


def _match(match: e.MatchEnded) -> Sentence:
    (first, second), form = map(plain_name, match.sides), _FORMS.get(match.form, f"a {match.form}")
    told = {
        "won": f"{first} beat {second} in {form}",
        "conceded": f"{second} conceded {form} to {first}",
        "forfeited": f"{first} won {form} when {second} could not go on",
        "drawn": f"{first} and {second} drew {form}",
    }
    return Sentence(f"{told[match.how]}{_quoted(match.stakes)}.")


def _omen(omen: e.Omen) -> Sentence:
    what = "worked a miracle" if omen.roll.miracle else "met with a disaster"
    return Sentence(
        f"{plain_name(omen.hero)} {what} of {label_of(omen.roll.score)}{_quoted(omen.action)}."
    )


def _hubris(hubris: e.Hubris) -> Sentence:
    brought = []
    if hubris.blessings:
        brought.append(counted(hubris.blessings, "blessing"))
    if hubris.curses:
        brought.append(counted(hubris.curses, "curse"))
    result = ", and left them unmoved"
    if brought:
        result = f", for {listed(brought)}"
    times = {1: "", 2: " twice"}.get(hubris.times, f" {hubris.times} times")
    whose = f"{plain_name(hubris.hero)}'s Hubris{_quoted(hubris.action)}"
    return Sentence(f"{whose} drew the Furies{times}{result}.")


def _doom(doom: e.Doom) -> Sentence:
    how = "ran amok, and was" if doom.amok else "was"
    return Sentence(f"at madness {DOOM}.", f"{plain_name(doom.hero)} {how} doomed")


def manner_of(death: e.Death) -> str:
    """What follows "died"."""
    if death.cause == "doom":
        return "when the doom of madness came due"
    blow = death.blow
    wounds = "of wounds"
    if blow and blow.by:
        wounds += f" dealt by {plain_name(blow.by)}"
    if blow and blow.battle:
        wounds += f" at “{blow.battle}”"
    elif blow and blow.battle is not None:
        wounds += " in battle"
    if death.cause == "wounds":
        return f"at nightfall, when the rage ended, {wounds}"
    if blow:
        return wounds
    return "of causes untold"


def _deed(deed: e.Deed) -> Sentence:
    named = ""
    if deed.text:
        named = f": “{deed.text}”"
    return Sentence(f"A deed for {names(deed.heroes)}{named}.")


def _speech(speech: e.Speech) -> Sentence:
    speaker = speech.speaker
    if isinstance(speaker, Sheet):
        speaker = plain_name(speaker)
    return Sentence(f"“{speech.text}”", f"{speaker}:")


def _gift(gift: e.Gift) -> Sentence:
    what = listed(so_many(*each) for each in gift.what.items()) or "something"
    return Sentence(f"{plain_name(gift.giver)} gave {what} to {plain_name(gift.taker)}.")


def _shared(shared: e.Shared) -> Sentence:
    what = listed((so_many(*each) for each in shared.what.items()), MOST_NAMES) or "something"
    verb = "shared" if len(shared.heroes) > 1 else "gained"
    return Sentence(f"{names(shared.heroes)} {verb} {what}.")


def _called(call: e.Called) -> Sentence:
    results = []
    if call.succeeded:
        results.append(f"{names(call.succeeded)} succeeded")
    if call.failed:
        results.append(f"{names(call.failed)} failed")
    told = f"A call for {label_of(call.score)}{_quoted(call.action)}"
    if results:
        told += f": {', and '.join(results)}"
    return Sentence(f"{told}.", lead_of(call.scene))


_SENTENCES = dict(
    [
        *EPISODE_SENTENCES,
        says(e.Note, lambda x: Sentence(x.text)),
        says(e.Speech, _speech),
        says(e.Gift, _gift),
        says(e.Shared, _shared),
        says(e.Called, _called),
        says(e.Arrival, lambda x: Sentence(f"{names(x.heroes)} joined the company.")),
        says(e.Deed, _deed),
        says(e.BattleBegan, lambda x: Sentence("The fighting began.", f"{x.name or 'A battle'}:")),
        says(e.BattleFought, _battle_ended),
        says(e.Felled, _felled),
        says(e.MatchEnded, _match),
        says(e.Omen, _omen),
        says(e.Hubris, _hubris),
        says(e.Madness, lambda x: Sentence(_MADNESS[x.how].format(plain_name(x.hero), x.madness))),
        says(e.Doom, _doom),
        says(
            e.Growth,
            lambda x: Sentence(f"{plain_name(x.hero)}'s {label_of(x.ability)} grew to {x.to}."),
        ),
        says(
            e.Decline,
            lambda x: Sentence(f"{plain_name(x.hero)}'s {label_of(x.ability)} fell to {x.to}."),
        ),
        says(e.Death, lambda x: Sentence(f"{manner_of(x)}.", f"{plain_name(x.hero)} died")),
        says(e.StatusChanged, lambda x: Sentence(_STATUSES[x.how].format(plain_name(x.hero)))),
    ]
)


def sentence(event: e.Event) -> Sentence:
    """Any event but the opening of a scene, which the chronicle sets out for itself."""
    return _SENTENCES[type(event)](event)


def net_change(moved: Mapping[str, int], most: int | None = None) -> str:
    """Such as "2 kills, Pathos +1, madness +2". What lasts comes first."""
    told = []
    if "kills" in moved:
        told.append(counted(moved["kills"], "kill").replace(" ", "\xa0"))
    for what in ("pathos", *FOLLOWED):
        if what in moved:
            label = label_of(what) if what in set(Score) else what
            told.append(f"{label}\xa0{signed(moved[what])}")
    if most and len(told) > most:
        told = [*told[:most], "and more"]
    return ", ".join(told)
