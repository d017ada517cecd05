"""The private cards of a party: joining, More, and stopping."""

from dataclasses import replace

from bot.cards.core.card import Button, Card, Control, Menu, Option, Redraw, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.newcomers import NewHeroButton
from bot.cards.core.questions import DOOM_RULE, CancelButton, ask, question_card
from bot.cards.core.sizes import MENU_LIMIT
from bot.cards.core.words import dotted, escape, few_names, name_of, status_line
from bot.cards.episodes.controls import (
    EnlistButton,
    LeaveButton,
    NextSceneButton,
    PutAsideButton,
    SceneToolsButton,
    scene_ids,
)
from bot.cards.episodes.scenes import episode_reply
from bot.cards.episodes.words import danger_line, shared_scene
from bot.cards.heroes.menus import PageButton
from bot.cards.heroes.sheet_lines import fight_line
from bot.play.episodes.joining import Joined, ready_made_for
from bot.play.episodes.leaving_off import Stopping
from bot.play.episodes.party import BeginWithout, Begun
from bot.play.episodes.readying import Readied, skills_on_offer, weapons_on_offer
from bot.play.episodes.scenes import Onlooker
from bot.play.episodes.state import SceneView
from bot.store.sheets import Sheet
from rules.gear import WEAPONS


class TakeWeaponButton(ControlId, prefix="episode.weapon"):
    number: int
    name: str


class TakeSkillMenu(ControlId, prefix="episode.skill"):
    number: int


class EndItButton(ControlId, prefix="episode.end"):
    number: int


def joined_reply(joined: Joined, *, on_private_card: bool) -> list[ReplyPart]:
    """A private card of the caller's hero or, for one who has none, of heroes to take."""
    view = joined.update.now
    if joined.hero is None:
        return [_who_will_you_be(view)]
    card = _hero_card(view, joined.hero)
    if on_private_card:
        return [Redraw(replace(card, outdates=[shared_scene(view)]))]
    return [*episode_reply(joined.update), card]


def begun_reply(begun: Begun) -> list[ReplyPart]:
    """Play alone joins too, so a hero who needs readying gets that card as well."""
    parts = episode_reply(begun.update)
    view, hero = begun.update.now, begun.joined
    if hero and not view.game.over and _readying_controls(view, hero):
        parts.insert(1, _hero_card(view, hero))
    if begun.is_left_out and not view.game.over:
        words = "It has begun with no hero of yours. To play in it, press **Join**."
        join = Button("Join", EnlistButton(view.game.id), "primary")
        parts.append(Card(content=words, controls=[join], private=True))
    return parts


def readied_reply(readied: Readied) -> Redraw:
    return Redraw(_hero_card(*readied))


def _who_will_you_be(view: SceneView) -> Card:
    first, *others = ready_made_for(view.episode)
    buttons = [
        Button(first, EnlistButton(view.game.id, first), "primary"),
        *(Button(name, EnlistButton(view.game.id, name)) for name in others),
        Button("Roll a hero", NewHeroButton()),
    ]
    lines = [
        "Take a ready-made hero, who stays yours. Or roll one, and press **Join** again.",
        "",
        danger_line(view.episode),
    ]
    return Card("Who will you be?", lines, controls=buttons, private=True)


def _hero_card(view: SceneView, hero: Sheet) -> Card:
    """Who the caller is, with a weapon or a skill on offer if they lack one."""
    lines = [dotted(fight_line(hero.character, named=False), status_line(hero))]
    if hero.character.skills:
        lines.append(f"Skills: {escape(', '.join(hero.character.skills))}")
    lines.append(danger_line(view.episode))
    if hero.character.doomed and view.episode.dangers:
        lines += ["", f"**{name_of(hero)} is doomed.** {DOOM_RULE} You may still **Leave**."]
    if weapons_on_offer(view, hero):
        lines += ["", "**You are unarmed**, and there is fighting ahead. Take a weapon."]
    if skills_on_offer(view, hero):
        lines += ["", "You may take one skill that this story uses. It re-rolls a failure."]
    controls = [*_readying_controls(view, hero), Button("Sheet", PageButton(hero.id))]
    return Card(f"You are {name_of(hero)}", lines, controls=controls, private=True)


def _readying_controls(view: SceneView, hero: Sheet) -> list[Control]:
    """The skill and the weapons that a hero who lacks them may take on joining."""
    controls: list[Control] = []
    if skills := skills_on_offer(view, hero)[:MENU_LIMIT]:
        options = [Option(skill, str(place)) for place, skill in enumerate(skills)]
        controls.append(Menu("Take a skill", TakeSkillMenu(view.game.id), options))
    for name in weapons_on_offer(view, hero):
        label = f"{name} (damage {WEAPONS[name]})"
        controls.append(Button(label, TakeWeaponButton(view.game.id, name), "primary"))
    return controls


def more_card(onlooker: Onlooker) -> Card:
    """All that a scene's card leaves out, as far as it is for this caller."""
    view, number = onlooker.view, onlooker.view.game.id
    lines, buttons = [], []
    is_in_battle = bool(view.battle or view.waits_for_a_gms_battle)
    has_a_say = onlooker.hero is not None or onlooker.is_gm
    if is_in_battle:
        lines.append("Nobody joins or leaves during a battle.")
    elif onlooker.hero:
        lines.append(f"**Leave** takes {name_of(onlooker.hero, 30)} out, and the others play on.")
        buttons.append(Button("Leave", LeaveButton(number)))
    elif len(view.party) < view.episode.heroes[1]:
        lines.append("**Join** brings your hero in, or gives you one.")
        buttons.append(Button("Join", EnlistButton(number), "primary"))
    else:
        lines.append("The party is full.")
    if has_a_say or onlooker.was_in_it:
        lines.append("**Put it aside** keeps the game for another day, and frees its heroes.")
        buttons.append(Button("Put it aside", PutAsideButton(number)))
    silent = [hero for hero in view.awaited if hero != onlooker.hero]
    if has_a_say and silent and onlooker.hero not in view.awaited:
        wait = "the time is up" if view.deadline else "ten minutes have gone"
        lines.append(f"**Go on** leaves out {few_names(silent)}, once {wait}.")
        buttons.append(Button("Go on", NextSceneButton(*scene_ids(view))))
    if onlooker.is_gm:
        buttons.append(Button("GM tools", SceneToolsButton(number)))
    return Card(escape(view.episode.title), lines, controls=buttons, private=True)


def stop_card(stopping: Stopping) -> Card:
    """Put it aside, or End it."""
    view, number = stopping.view, stopping.view.game.id
    lines, buttons = [], []
    if stopping.is_elsewhere:
        lines.append(f"**It is in another channel:** <#{view.game.channel_id}>.")
    if view.game.has_begun:
        lines.append("**Put it aside** keeps it, to take up again with **Play now**.")
        buttons.append(Button("Put it aside", PutAsideButton(number), "primary"))
    elif not stopping.may_end:
        lines.append("It has not begun, so **Put it aside** only closes it.")
        buttons.append(Button("Put it aside", PutAsideButton(number), "primary"))
    if stopping.may_end:
        lines.append("**End it** is for good.")
        buttons.append(Button("End it", EndItButton(number), "danger"))
    if view.battle:
        lines.append("The battle is called off.")
    lines.append("No die is rolled, and nobody dies.")
    buttons.append(Button("Cancel", CancelButton()))
    return Card(f"Stop {escape(view.episode.title)}?", lines, controls=buttons, private=True)


@question_card.register
def _ask_to_begin_without(question: BeginWithout, draft_id: int) -> Card:
    lines = [f"**{few_names(question.missing)}** will be left out, but can **Join** later."]
    return ask(draft_id, f"Go on with {escape(question.title)} now?", lines)
