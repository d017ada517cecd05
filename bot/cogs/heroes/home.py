"""The controls of a sheet's pages, and of a new hero's card. Each redraws its own card."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar, get_args

from discord.ext import commands

from bot.cards.core.card import Card, Redraw, ReplaceControls, Reply, ReplyPart, parts_of
from bot.cards.core.entries import entry_card
from bot.cards.heroes.berserk import growth_reply
from bot.cards.heroes.editing import saved_reply, sheet_form
from bot.cards.heroes.forms import FormButton, SheetForm, gift_form, number_in, small_form
from bot.cards.heroes.heroes import deletion_reply, hero_file_card
from bot.cards.heroes.making import making_card
from bot.cards.heroes.menus import (
    ArmourMenu,
    GrowthMenu,
    PageButton,
    PreludeMenu,
    RollMenu,
    ShownOn,
    SwapMenu,
    WeaponMenu,
)
from bot.cards.heroes.sheets import AwayMenu, JobButton, OtherHeroMenu, changed_reply, sheet_card
from bot.cards.pace.deadlines import away_reply
from bot.cards.rolls.rolls import roll_reply
from bot.cogs.heroes.uploads import import_upload, save_portrait
from bot.play.core.caller import Caller
from bot.play.core.entry_view import EntryView
from bot.play.core.game import Game, Move, drawn
from bot.play.core.refusal import Refusal
from bot.play.heroes import berserk, editing, gear, heroes, portraits, queries
from bot.play.heroes.queries import SheetView
from bot.play.pace.away import go_away
from bot.play.rolls import actions
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.publisher import redraws
from bot.reply.router import (
    control,
    filled,
    filled_ids,
    on_private_card,
    picked,
    typed,
    typed_boxes,
    uploaded,
)
from bot.store.faults import Unavailable
from bot.store.sheets import Order

T = TypeVar("T")


class Home(commands.Cog):
    @redraws("hero")
    def redraw_making(self, number: int) -> Move[Card]:
        return drawn(queries.made_in(number), making_card)

    @control(PageButton)
    async def turn_page(self, interaction: Interaction, button: PageButton) -> None:
        looks = {"sheet": queries.sheet, "explain": queries.in_full}
        move = drawn(
            looks.get(button.place, queries.controlled)(button.who),
            partial(sheet_card, place=button.place),
        )
        if on_private_card(interaction):
            await answer(interaction, move, Redraw)
        else:  # a public card stays as it is, and the page is posted in private
            await answer(interaction, move, lambda card: card)

    @control(OtherHeroMenu)
    async def open_another(self, interaction: Interaction, _menu: OtherHeroMenu) -> None:
        move = drawn(queries.sheet(int(picked(interaction))), sheet_card)
        await answer(interaction, move, Redraw)

    @control(RollMenu)
    async def roll(self, interaction: Interaction, menu: RollMenu) -> None:
        *prayer, ability = picked(interaction).split()
        move = actions.check(menu.who, ability, prayer=bool(prayer))
        await _announce(interaction, menu.who, menu.place, move, roll_reply)

    @control(SwapMenu)
    async def swap(self, interaction: Interaction, menu: SwapMenu) -> None:
        move = heroes.swap(menu.who, *picked(interaction).split())
        await _change(interaction, menu.who, menu.place, move)

    @control(PreludeMenu)
    async def prelude(self, interaction: Interaction, menu: PreludeMenu) -> None:
        move = heroes.prelude(menu.who, picked(interaction))
        if menu.place == "card":
            await _change(interaction, menu.who, menu.place, move)
        else:  # its dice must be seen at once, and the card of the making may be far above
            await _announce(interaction, menu.who, menu.place, move, entry_card)

    @control(GrowthMenu)
    async def grow(self, interaction: Interaction, menu: GrowthMenu) -> None:
        move = berserk.grow(menu.who, picked(interaction), menu.held)
        if menu.place == "card":  # that of a nightfall, which stays as it is
            await answer(interaction, move, growth_reply)
        else:
            await _announce(interaction, menu.who, menu.place, move, entry_card)

    @control(WeaponMenu)
    async def pick_weapon(self, interaction: Interaction, menu: WeaponMenu) -> None:
        await _change(interaction, menu.who, menu.place, gear.weapon(menu.who, picked(interaction)))

    @control(ArmourMenu)
    async def pick_armour(self, interaction: Interaction, menu: ArmourMenu) -> None:
        await _change(interaction, menu.who, menu.place, gear.armour(menu.who, picked(interaction)))

    @control(AwayMenu)
    async def go_away_(self, interaction: Interaction, menu: AwayMenu) -> None:
        [order] = [each for each in get_args(Order) if each == picked(interaction)]
        await _announce(interaction, menu.who, "more", go_away(order, menu.who), away_reply)

    @control(JobButton)
    async def do_job(self, interaction: Interaction, button: JobButton) -> None:
        who = button.who
        if button.job == "edit":
            await answer(interaction, editing.begin_edit(who), sheet_form, opens_form=True)
        elif button.job == "export":
            await answer(interaction, queries.controlled(who), lambda v: hero_file_card(v.sheet))
        elif button.job == "unportray":
            await _announce(interaction, who, "more", portraits.remove(who), lambda _: [])
        elif button.job == "activate":
            await _announce(interaction, who, "more", heroes.switch(who), lambda _: [])
        else:
            await answer(interaction, heroes.delete(who), deletion_reply, private=True)

    @control(FormButton)
    async def open_form(self, interaction: Interaction, button: FormButton) -> None:
        if button.what == "give":
            move = drawn(gear.for_giving(button.who), gift_form)
        elif button.what == "paste":
            move = drawn(editing.begin_paste(), sheet_form)
        else:
            move = drawn(queries.controlled(button.who), partial(small_form, what=button.what))
        await answer(interaction, move, lambda form: form, opens_form=True)

    @control(SheetForm)
    async def submit_form(self, interaction: Interaction, form: SheetForm) -> None:
        if form.what == "import":
            await answer(interaction, import_upload(uploaded(interaction, "file")), saved_reply)
        elif form.what == "portrait":
            move = save_portrait(form.who, uploaded(interaction, "file"))
            await _announce(interaction, form.who, "more", move, lambda _: [])
        else:
            text = typed_boxes(interaction).get("name", "")
            await _change(interaction, form.who, "gear", _gear_move(interaction, form), text)


def _gear_move(interaction: Interaction, form: SheetForm) -> Move[EntryView]:
    """The move that a form of the Gear page asks for."""

    async def move(game: Game, caller: Caller) -> EntryView:
        who, names = form.who, filled(interaction, "name")
        number, takers = number_in(typed(interaction, "number")), filled_ids(interaction, "to")
        takers_wanted = 1 if form.what == "give" else 0
        if len(names) != 1 or len(takers) != takers_wanted:
            raise Refusal("That form takes one name, or one pick for each question: open it again.")
        moves = {
            "item": gear.item(who, names[0], number),
            "give": gear.give(who, names[0], next(iter(takers), None), number),
            "drop": gear.drop(who, names[0]),
            "skill": gear.skill(who, names[0]),
            "weapon": gear.weapon(who, names[0], number, typed(interaction, "skill")),
            "armour": gear.armour(who, names[0], number),
        }
        return await moves[form.what](game, caller)

    return move


def _then_look(move: Move[T], who: int) -> Move[tuple[T, SheetView | None]]:
    """A move, and then a fresh look at the sheet, to redraw its card from."""

    async def both(game: Game, caller: Caller) -> tuple[T, SheetView | None]:
        result = await move(game, caller)
        # The move has been played, and must be told of even if the sheet cannot be read.
        with suppress(Refusal, Unavailable):
            return result, await queries.sheet(who)(game, caller)
        return result, None

    return both


async def _change(
    interaction: Interaction, who: int, place: ShownOn, move: Move[EntryView], text: str = ""
) -> None:
    await answer(
        interaction, _then_look(move, who), lambda both: changed_reply(*both, place), typed=text
    )


async def _announce(
    interaction: Interaction, who: int, place: ShownOn, move: Move[T], news: Callable[[T], Reply]
) -> None:
    """Play a move, redraw the card that was clicked, and post any news of it."""

    def draw(both: tuple[T, SheetView | None]) -> list[ReplyPart]:
        result, view = both
        if view is None:
            return [ReplaceControls(None), *parts_of(news(result))]
        return [Redraw(sheet_card(view, place)), *parts_of(news(result))]

    await answer(interaction, _then_look(move, who), draw)
