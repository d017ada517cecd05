"""Making the story engine's values of keys that have been checked."""

from dataclasses import replace

from bot.formats.episode_file import keys
from rules.battle.stock_foes import ORDINARY_WEAPON
from rules.character import Armour, Character, Weapon
from rules.creation import make_foe
from rules.episodes.conditions import ALWAYS, Conditions
from rules.episodes.episode import (
    NO_EFFECTS,
    Branch,
    Counter,
    Effects,
    Episode,
    ForkLine,
    Offer,
    OfferCheck,
    OfferResult,
    Paragraph,
    Scene,
    SceneBattle,
    SceneCheck,
    SceneMatch,
)
from rules.gear import default_skill

_NOTHING = OfferResult()


def episode_of(
    file: keys.FileKeys,
    counters: dict[str, keys.CounterKeys],
    cast: dict[str, keys.CastKeys],
    scenes: dict[str, Scene],
) -> Episode:
    fewest, most = file.heroes
    return Episode(
        title=file.title,
        blurb=file.blurb,
        length=file.length,
        heroes=(fewest, most),
        ready_made=tuple(file.ready_made),
        start=file.start,
        if_all_die=file.if_all_die,
        counters={key: Counter(**vars(each)) for key, each in counters.items()},
        cast={key: _foe(each) for key, each in cast.items()},
        body_per_hero={key: each.body_per_hero for key, each in cast.items() if each.body_per_hero},
        scenes=scenes,
    )


def _foe(member: keys.CastKeys) -> Character:
    weapon = Weapon(ORDINARY_WEAPON.name, member.weapon, "skilled" if member.skilled else None)
    armour = None
    if member.armour:
        armour = Armour("Armour", member.armour)
    plain = make_foe(member.name, member.body, member.mind, member.spirit)
    return replace(plain, weapons=(weapon,), armour=armour)


def scene_of(scene: keys.SceneKeys) -> Scene:
    return Scene(
        title=scene.title,
        text=scene.text,
        again=scene.again,
        also=tuple(Paragraph(each.text, _conditions(each)) for each in scene.also),
        gm=scene.gm,
        chapter=scene.chapter,
        lead=scene.lead,
        deck=scene.deck,
        conditions=_conditions(scene),
        effects=_effects(scene.effects),
        offers=tuple(map(_offer, scene.offers)),
        picks=scene.picks,
        next=scene.next,
        fork=tuple(map(_fork_line, scene.fork)),
        choices=tuple(map(_branch, scene.choices)),
        check=SceneCheck(**vars(scene.check)) if scene.check else None,
        match=SceneMatch(**vars(scene.match)) if scene.match else None,
        battle=SceneBattle(**vars(scene.battle)) if scene.battle else None,
        end=scene.end,
    )


def _conditions(given: keys.ConditionKeys) -> Conditions:
    if not given.only_if and not given.unless:
        return ALWAYS
    return Conditions(tuple(given.only_if or ()), tuple(given.unless or ()))


def _branch(choice: keys.ChoiceKeys) -> Branch:
    return Branch(choice.label, choice.to, _conditions(choice), choice.cost or {})


def _fork_line(line: keys.ForkLineKeys) -> ForkLine:
    return ForkLine(to=line.to, draw=line.draw, conditions=_conditions(line), chance=line.chance)


def _offer(offer: keys.OfferKeys) -> Offer:
    return Offer(
        label=offer.label,
        conditions=_conditions(offer),
        cost=offer.cost or {},
        once=offer.once,
        check=OfferCheck(offer.check.ability, offer.check.skill) if offer.check else None,
        success=_result(offer),
        failure=_result(offer.failure),
    )


def _result(given: keys.OfferKeys | keys.FailureKeys | None) -> OfferResult:
    if given is None:
        return _NOTHING
    return OfferResult(given.text, _effects(given.effects))


def _effects(effects: keys.EffectsKeys | None) -> Effects:
    if effects is None:
        return NO_EFFECTS
    fields = {name: getattr(effects, name) for name in effects.model_fields_set}
    for name, value in fields.items():
        if isinstance(value, list):
            fields[name] = tuple(value)
    if effects.weapon:
        fields["weapon"] = Weapon(effects.weapon.name, effects.weapon.damage, default_skill("hero"))
    if effects.armour:
        fields["armour"] = Armour(effects.armour.name, effects.armour.protection)
    return Effects(**fields)
