"""/privacy: what is kept, and erasing it."""

from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from bot.formats.codes import without_user
from bot.play.core.caller import Caller
from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import Game, Move, reads, writes
from bot.play.core.limits import free_names
from bot.play.core.questions import Question, Stale
from bot.play.core.refusal import Refusal
from bot.play.table.erasing import then_erase, words_of
from bot.play.table.leaver import stop_games_of_the_leaver
from bot.store.campaigns import Campaign
from bot.store.guild import GuildStore
from bot.store.kinds import EraseDetails
from bot.store.sheets import Sheet
from bot.store.user_data import UserText
from rules.names import fold


@dataclass(frozen=True, slots=True)
class StoredData:
    sheets: list[Sheet]
    entries: int
    manages_server: bool


class EraseMine(Question):
    sheets: list[Sheet]
    entries: int
    manages_server: bool


class EraseServer(Question):
    # Each with its number of characters.
    campaigns: list[tuple[Campaign, int]]
    last_entry: int


@reads
def stored_data(ctx: GameContext) -> StoredData:
    """Count what this server keeps of the caller."""
    return StoredData(*_own(ctx), ctx.caller.manages_server)


def _stores(ctx: GameContext) -> list[GuildStore]:
    return [ctx.store.of(campaign.id) for campaign in ctx.store.campaigns.all]


def _own(ctx: GameContext) -> tuple[list[Sheet], int]:
    """Their characters, and how many entries, in every campaign."""
    user_id, stores = ctx.caller.user_id, _stores(ctx)
    sheets = [sheet for store in stores for sheet in store.sheets.owned_by(user_id)]
    return sheets, sum(store.user_data.count_entries(user_id) for store in stores)


class _Found(NamedTuple):
    """What it takes a search of a campaign's whole journal to find."""

    # Characters that they no longer own but that go too: the deleted, and their episodes' cast.
    unowned: list[Sheet]
    words: list[UserText]


@may_ask
def erase_mine() -> Move[EntryView]:
    """Erase the caller's id, characters and words from every campaign here, asking first."""

    async def move(game: Game, caller: Caller) -> EntryView:
        # The search is slow, so it runs outside the write lock, and only after Confirm.
        found = {}
        if caller.confirmation:
            found = await game.read(caller, _search)
        return await then_erase(_erase_mine(found))(game, caller)

    return move


def _search(ctx: GameContext) -> dict[int, _Found]:
    user_id, found = ctx.caller.user_id, {}
    for store in _stores(ctx):
        once_theirs = store.sheets.get(set(store.user_data.ever_owned_by(user_id))).values()
        unowned = [sheet for sheet in once_theirs if sheet.deleted]
        made = store.sheets.get(store.user_data.made_by_files_of(user_id)).values()
        unowned += [sheet for sheet in made if sheet.is_cast]
        found[store.campaign.id] = _Found(unowned, words_of(store, user_id))
    return found


@writes
def _erase_mine(ctx: GameContext, found: dict[int, _Found]) -> EntryView:
    """Erase all but the journal at once. The journal follows, in slices."""
    ctx.confirm(EraseMine(*_own(ctx), ctx.caller.manages_server))
    user_id = ctx.caller.user_id
    stop_games_of_the_leaver(ctx)
    for store in _stores(ctx):
        if store.campaign.id not in found:
            raise Stale
        unowned, words = found[store.campaign.id]
        erased = {sheet.id: sheet for sheet in (*store.sheets.owned_by(user_id), *unowned)}
        store.sheets.erase(erased.values())
        words = [each for each in words if each.subject == "battle" or each.id not in erased]
        for each in words:
            _restore_text(store, each)
        store.drafts.discard_naming(user_id, [sheet.name for sheet in erased.values()])
        written_on = {each.id for each in words if each.subject == "character"}
        store.user_data.remove_rows(user_id, written_on | erased.keys())
        _leave_campaign(store, user_id)
        store.episode_files.erase_user(user_id)
        _remove_mentions(store, user_id)
        store.erasures.add(store.last_entry, user_id)
    ctx.store.give_up_imports()
    return ctx.record("erase", details=EraseDetails(server=False), anonymous=True)


def _leave_campaign(store: GuildStore, user_id: int) -> None:
    """They are its GM no longer, and any name that they gave it goes."""
    if store.settings.gm == user_id:
        store.save_settings(replace(store.settings, gm=None))
    if (campaign := store.campaign).named_by == user_id:
        taken = {fold(each.name) for each in store.campaigns.all}
        plain_names = (f"Campaign {number}" for number in count(1))
        name = next(each for each in plain_names if fold(each) not in taken)
        store.campaigns.replace(campaign, replace(campaign, name=name, named_by=None))


def _remove_mentions(store: GuildStore, user_id: int) -> None:
    """Take a user's id out of what others wrote on sheets, and in names."""
    for sheet in store.sheets.holding(str(user_id)):
        plain = sheet.with_fields(without_user(sheet.fields(), user_id))
        if plain.name != sheet.name:
            plain = plain.with_fields({"name": next(free_names(store, plain.name))})
        store.sheets.save(plain.as_deleted() if sheet.deleted else plain)
    for battle in store.battles.all():
        if (name := without_user(battle.name, user_id)) != battle.name:
            store.battles.save(replace(battle, name=name))
    campaign = store.campaign
    if (name := without_user(campaign.name, user_id)) != campaign.name:
        store.campaigns.replace(campaign, replace(campaign, name=name))


def _restore_text(store: GuildStore, words: UserText) -> None:
    """Where the words still stand, on a battle or another's sheet, put back what was there."""
    if words.subject == "battle":
        if battle := store.battles.get(words.id):
            store.battles.save(replace(battle, name=""))
        return
    sheet = store.sheets.get([words.id])[words.id]
    if getattr(sheet.character, words.field) != words.after:
        return
    if sheet.deleted:
        store.sheets.save(sheet.as_deleted(keep_name=False))
    elif words.field == "name":
        name = next(free_names(store, words.before or "Nameless", for_a_foe=sheet.character.is_foe))
        store.sheets.save(sheet.with_fields({"name": name}))
    else:
        store.sheets.save(sheet.with_fields({words.field: words.before or ""}))


@may_ask
def erase_server() -> Move[EntryView]:
    """Erase every campaign of this server, asking first."""
    return then_erase(_erase_server())


@writes
def _erase_server(ctx: GameContext) -> EntryView:
    if not ctx.caller.manages_server:
        raise Refusal("Erasing the server's data takes Manage Server: ask someone who has it.")
    campaigns = [(store.campaign, store.sheets.count()) for store in _stores(ctx)]
    ctx.confirm(EraseServer(campaigns, ctx.store.last_entry))
    ctx.store.start_afresh()
    return ctx.record("erase", details=EraseDetails(server=True), anonymous=True)
