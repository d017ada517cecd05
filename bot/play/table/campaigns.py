"""/campaign: several games in one server, each in channels of its own."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.game import Game, Move, reads, writes
from bot.play.core.limits import clean_name
from bot.play.core.lookup import quote_input
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.table.erasing import then_erase
from bot.store.campaigns import Campaign, Place, TableSettings
from bot.store.guild import GuildStore
from rules.names import fold

MOST_CAMPAIGNS = 25
MOST_CHANNELS = 50


class TooManyChannels(Refusal):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__(
            f"A campaign has {MOST_CHANNELS} channels at most: /campaign unlink one, "
            "or link a whole forum in place of its posts."
        )
        self.campaign = campaign


class Channel(NamedTuple):
    """A channel, a forum or a thread that is to change campaigns."""

    id: int
    parent_id: int | None = None
    # Its open threads, which follow it.
    threads: tuple[int, ...] = ()


class TakeChannel(Question):
    channel_id: int
    holder: Campaign
    holders_last_entry: int
    taker: str


class DeleteCampaign(Question):
    campaign: Campaign
    characters: int
    last_entry: int


@may_ask
@writes
def start(
    ctx: GameContext, name: str, channel: Channel, gm_id: int | None, *, is_bot: bool = False
) -> Campaign:
    """Start another game in this server, and give it this channel."""
    caller, campaigns = ctx.caller, ctx.store.campaigns
    if not (caller.manages_server or caller.is_gm_of(campaigns.main)):
        raise Refusal("Starting a campaign takes Manage Server or the main game's GM: ask them.")
    if is_bot:
        raise Refusal("A bot cannot be the GM: name a person.")
    name = clean_name(name)
    if any(fold(each.name) == fold(name) for each in campaigns.all):
        raise Refusal(
            f"There is a campaign called {name}: give another name, or /campaign link it."
        )
    if len(campaigns.all) >= MOST_CAMPAIGNS:
        raise Refusal(f"A server holds {MOST_CAMPAIGNS} campaigns: first use /campaign delete.")
    if caller.channel_id in ctx.store.campaign.channels and not ctx.store.campaign.is_main:
        raise Refusal(
            f"{ctx.store.campaign.name} is played in this channel: "
            "go to another, or first use /campaign unlink."
        )
    settings = TableSettings(gm=gm_id or caller.user_id)
    campaign = Campaign(campaigns.new_id(), name, caller.user_id, settings=settings)
    campaigns.save([*campaigns.all, campaign])
    return _give_channel(ctx, channel, campaign)


@may_ask
@writes
def link(ctx: GameContext, name: str, channel: Channel) -> tuple[Campaign, Channel]:
    """Have a campaign played in one more channel."""
    campaign = _managed(ctx, name)
    if campaign.id == _holder(ctx, channel).id:
        raise Refusal(f"{campaign.name} is played there already: play on.")
    return _give_channel(ctx, channel, campaign), channel


@writes
def unlink(ctx: GameContext, channel: Channel) -> tuple[Campaign, Channel]:
    """Give a channel back to the main campaign, and return the one that had it."""
    holder = _holder(ctx, channel)
    if holder.is_main:
        raise Refusal("That channel has the main campaign already: see /campaign list.")
    if not _may_manage(ctx, holder):
        raise Refusal(f"Only a GM of {holder.name} may unlink its channels: ask them.")
    _require_nothing_under_way(ctx, holder, channel)
    _move(ctx.store, channel, ctx.store.campaigns.main)
    return holder, channel


def _holder(ctx: GameContext, channel: Channel) -> Campaign:
    """The campaign that is played in a channel now."""
    return ctx.store.campaigns.at(Place(channel.id, channel.parent_id))


def _give_channel(ctx: GameContext, channel: Channel, to: Campaign) -> Campaign:
    """Move a channel to a campaign. If a game is played there, only its GM may, and is asked."""
    holder = _holder(ctx, channel)
    theirs, places = ctx.store.of(holder.id), _following(ctx, channel)
    is_played = theirs.sheets.is_chosen_in(places) or theirs.journal.has_play_in(places)
    if (is_played or not holder.is_main) and not _may_manage(ctx, holder):
        raise Refusal("Another game is played in that channel: ask its GM, or pick another.")
    _require_nothing_under_way(ctx, holder, channel)
    if len(to.channels) >= MOST_CHANNELS:
        raise TooManyChannels(to)
    if is_played:
        ctx.confirm(TakeChannel(channel.id, holder, theirs.journal.last_number(), to.name))
    return _move(ctx.store, channel, to)


def _following(ctx: GameContext, channel: Channel) -> list[int]:
    """The channel, and those of its threads that have no link of their own."""
    linked = {each for campaign in ctx.store.campaigns.all for each in campaign.channels}
    return [channel.id, *(each for each in channel.threads if each not in linked)]


def _require_nothing_under_way(ctx: GameContext, holder: Campaign, channel: Channel) -> None:
    places = _following(ctx, channel)
    if any(each.channel_id in places for each in ctx.store.of(holder.id).playthroughs.under_way()):
        raise Refusal("An episode is under way in that channel: first use /episode stop.")
    if any(each.channel_id in places for each in ctx.store.of(holder.id).battles.under_way()):
        raise Refusal("A battle is under way in that channel: first use /battle end.")


def _move(store: GuildStore, channel: Channel, to: Campaign) -> Campaign:
    _drop_links(store, [channel.id])
    to = next(each for each in store.campaigns.all if each.id == to.id)
    # The main campaign needs a link only for a thread, which would otherwise follow its parent.
    if channel.parent_id or not to.is_main:
        to = replace(to, channels=(*to.channels, channel.id))
        store.campaigns.replace(to, to)
    return to


def _drop_links(store: GuildStore, channel_ids: Collection[int]) -> None:
    store.campaigns.save(
        [
            replace(campaign, channels=tuple(c for c in campaign.channels if c not in channel_ids))
            for campaign in store.campaigns.all
        ]
    )


async def forget_channels(game: Game, guild_id: int, deleted: Collection[int]) -> None:
    """Drop any links to channels that have been deleted."""
    campaigns = await game.database.read_guild(guild_id, lambda store: store.campaigns.all)
    if any(each in deleted for campaign in campaigns for each in campaign.channels):
        await game.database.write_guild(guild_id, None, lambda store: _drop_links(store, deleted))


@reads
def listing(ctx: GameContext) -> tuple[list[Campaign], Campaign]:
    """List this server's campaigns, and say which is this channel's."""
    return ctx.store.campaigns.all, ctx.store.campaign


@reads
def names(ctx: GameContext, typed: str) -> list[str]:
    """Suggest the campaigns that the caller may link or delete."""
    others = ctx.store.campaigns.all[1:]
    return [
        each.name for each in others if _may_manage(ctx, each) and fold(typed) in fold(each.name)
    ]


def _may_manage(ctx: GameContext, campaign: Campaign) -> bool:
    return ctx.caller.manages_server or ctx.caller.is_gm_of(campaign)


def _require_right(ctx: GameContext, campaign: Campaign) -> None:
    if not _may_manage(ctx, campaign):
        raise Refusal(f"That takes the GM of {campaign.name}, or Manage Server: ask them.")


def _managed(ctx: GameContext, typed: str) -> Campaign:
    for campaign in ctx.store.campaigns.all[1:]:
        if fold(campaign.name) == fold(typed):
            _require_right(ctx, campaign)
            return campaign
    raise Refusal(f"No campaign is called “{quote_input(typed)}”: see /campaign list.")


@may_ask
def delete(name: str) -> Move[Campaign]:
    """Erase a whole campaign, asking first."""
    return then_erase(_delete(name))


@writes
def _delete(ctx: GameContext, name: str) -> Campaign:
    campaigns, campaign = ctx.store.campaigns, _managed(ctx, name)
    theirs = ctx.store.of(campaign.id)
    ctx.confirm(DeleteCampaign(campaign, theirs.sheets.count(), theirs.journal.last_number()))
    ctx.store.of(campaign.id).erasures.add(ctx.store.last_entry)
    campaigns.save([each for each in campaigns.all if each.id != campaign.id])
    return campaign
