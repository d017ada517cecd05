"""The sheet, which is its player's home: one private card, with pages that redraw it."""

import io
from dataclasses import replace
from typing import Literal

from bot.cards.core import speech
from bot.cards.core.card import Button, Card, Control, File, Menu, Option, Redraw, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card
from bot.cards.core.newcomers import NewHeroButton
from bot.cards.core.words import dotted, mention, name_of, named_options, status_line
from bot.cards.heroes.explain import explanation
from bot.cards.heroes.forms import Asking, form_button
from bot.cards.heroes.gear import drop_suggestions, gear_card, gear_lines, gift_suggestions
from bot.cards.heroes.making import making_card
from bot.cards.heroes.menus import PageButton, ShownOn, armour_menu, sheet_menus, weapon_menu
from bot.cards.heroes.sheet_lines import fight_line, sheet_lines
from bot.formats.typed_sheet.copied_card import FOOTER
from bot.play.core.crowds import condition
from bot.play.core.entry_view import EntryView
from bot.play.heroes.portraits import Portrayed
from bot.play.heroes.queries import SheetView
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Order, Sheet

_ORDERS: dict[Order, str] = {
    "attack": "In a fight, attack",
    "defend": "In a fight, stand behind the shield",
    "flee": "In a fight, try to flee",
}


class PictureButton(ControlId, prefix="picture"):
    who: int


class JobButton(ControlId, prefix="sheet.job"):
    who: int
    job: Literal["edit", "export", "unportray", "activate", "delete"]


class AwayMenu(ControlId, prefix="sheet.away"):
    who: int


class OtherHeroMenu(ControlId, prefix="sheet.other", picks="character"):
    pass


def sheet_card(view: SheetView, place: ShownOn = "sheet") -> Card:
    """Whichever of a character's cards a control was on, as it now is."""
    sheet, character = view.sheet, view.sheet.character
    pages = {"gear": _gear_page, "more": _more_page, "explain": _explain_page, "card": making_card}
    if place in pages:
        return pages[place](view)
    is_public, portrait = place == "public", thumbnail(sheet, view.portrait)
    if character.is_foe and (is_public or not view.for_gm):
        lines = [f"A foe, **{condition(character)}**. The numbers are for the GM."]
        return Card(name_of(sheet), lines, file=portrait, private=sheet.hidden or not is_public)
    controls: list[Control] = []
    if view.may_act:
        controls += sheet_menus(view, place)
    controls += _buttons(view, place)
    title = name_of(sheet)
    if character.dead:
        title = dotted(title, "Dead")
    return Card(
        title,
        [_whose(sheet), *sheet_lines(character, named=view.named)],
        FOOTER,
        controls=controls,
        file=portrait,
        private=not is_public,
    )


def _whose(sheet: Sheet) -> str:
    if sheet.character.is_foe:
        return "A foe"
    away = ""
    if sheet.away:
        away = " (away)"
    return f"Played by {mention(sheet.owner_id)}{away}"


def _buttons(view: SheetView, place: ShownOn) -> list[Button]:
    who, c = view.sheet.id, view.sheet.character
    is_home = view.may_act and place == "sheet"
    buttons = []
    if not (c.dead or c.is_foe):
        buttons.append(Button("Explain", PageButton(who, "explain")))
    if is_home:
        buttons.append(Button("Gear", PageButton(who, "gear")))
    if is_home and not c.dead:
        buttons.append(Button("Edit", JobButton(who, "edit")))
    buttons.append(Button("Picture", PictureButton(who)))
    if is_home:
        buttons.append(Button("More", PageButton(who, "more")))
    return buttons


def _page(view: SheetView, title: str, lines: list[str], *controls: Control) -> Card:
    """A page of the private sheet, with Back as its last button."""
    back = Button("Back", PageButton(view.sheet.id), "primary")
    title = dotted(title, name_of(view.sheet))
    return Card(title, lines, controls=[*controls, back], private=True)


def _explain_page(view: SheetView) -> Card:
    return _page(view, "Explain", explanation(view.sheet.character, named=view.named))


def _gear_page(view: SheetView) -> Card:
    """What is carried, with a menu or a form for each way to change it."""
    sheet, c = view.sheet, view.sheet.character
    forms: list[Asking] = []
    if sheet.can_roll:
        forms.append("item")
    if gift_suggestions(c):
        forms.append("give")
    if sheet.can_roll and drop_suggestions(c):
        forms.append("drop")
    if sheet.can_roll:
        forms += ["skill", "weapon", "armour"]
    buttons = [form_button(sheet.id, what) for what in forms]
    lines = gear_lines(c) or ["Nothing yet."]
    if not sheet.can_roll:
        return _page(view, "Gear", [*lines, "", "A GM can give any of it to the living."], *buttons)
    lines = [fight_line(c, named=view.named), "", *lines]
    menus = weapon_menu(sheet, "gear"), armour_menu(sheet, "gear")
    return _page(view, "Gear", lines, *menus, *buttons)


def _more_page(view: SheetView) -> Card:
    """All that is done seldom: going away, the portrait, files, other heroes and deleting."""
    sheet = view.sheet
    lines = [status_line(sheet, gm=True)]
    if view.is_active:
        lines.append("Your commands here act for this hero.")
    if view.own:
        lines.append("**Go away** has the bot play this hero, until your next move.")
    lines.append("**Export** gives a file to keep, or to take to another server.")
    page = _page(view, "More", list(filter(None, lines)), *_more_controls(view))
    return replace(page, file=thumbnail(sheet, view.portrait))


def _more_controls(view: SheetView) -> list[Control]:
    sheet, who = view.sheet, view.sheet.id
    controls: list[Control] = []
    if sheet.can_roll and not sheet.character.is_foe:
        orders = [
            Option(words, order, ticked=order == sheet.away) for order, words in _ORDERS.items()
        ]
        controls.append(Menu("Go away", AwayMenu(who), orders))
    if others := named_options(each for each in view.own if each.id != who):
        controls.append(Menu("Open another of your heroes", OtherHeroMenu(), others))
    if sheet in view.own and not view.is_active:
        controls.append(Button("Make active", JobButton(who, "activate")))
    controls.append(form_button(who, "portrait"))
    if view.portrait:
        controls.append(Button("Remove portrait", JobButton(who, "unportray")))
    controls.append(Button("Export", JobButton(who, "export")))
    if view.own:
        controls += [form_button(who, "import"), form_button(who, "paste")]
        controls.append(Button("Roll a hero", NewHeroButton()))
    controls.append(Button("Delete", JobButton(who, "delete"), "danger"))
    return controls


def thumbnail(sheet: Sheet, portrait: bytes | None) -> File | None:
    if not portrait:
        return None
    alt = f"A portrait of {sheet.name}"
    return File("portrait.jpg", io.BytesIO(portrait), alt, is_thumbnail=True)


def portrait_reply(result: Portrayed) -> list[ReplyPart]:
    """The first answer is private, since a public one shows its options: the upload, as it was."""
    sheet = result.view.sheet
    card = entry_card(result.view, private=sheet.character.is_foe)
    card = replace(card, file=thumbnail(sheet, result.portrait))
    saved = Card(content="Saved, as a small square without the file's metadata.", private=True)
    if card.private:
        return [card]
    return [saved, card]


def speech_card(spoken: Portrayed) -> Card:
    """What was said, under the speaker's name and any portrait."""
    view, portrait = spoken.view, None
    if spoken.portrait:
        portrait = thumbnail(view.sheet, spoken.portrait)
    return Card(
        speech.speaker(view),
        speech.lines(view),
        f"#{view.number}",
        file=portrait,
        shows=SharedCard("roll", view.number),
        is_first=True,
    )


def changed_reply(entry: EntryView, view: SheetView | None, place: ShownOn) -> list[ReplyPart]:
    """After a change from one of a character's cards. The table hears of what matters in play.

    While a hero is being made, the card of the making shows it, and no other is posted.
    """
    if view is None:
        return [gear_card(entry)]
    card, making = sheet_card(view, place), view.making
    if making and making.is_open and not view.sheet.character.is_foe:
        return [Redraw(replace(card, outdates=[SharedCard("hero", making.birth.number)]))]
    is_only_own_items = entry.kind != "give" and entry.fields_of(view.sheet.id).keys() <= {"items"}
    if is_only_own_items:
        return [Redraw(card)]
    return [Redraw(card), gear_card(entry)]
