"""/campaign: several games in one server, each in channels of its own."""

from dataclasses import dataclass, replace

from bot.formats.text import fold
from bot.play.battle.roster import battle_here
from bot.play.core.context import GameContext
from bot.play.core.game import Move, reads, writes
from bot.play.core.guard import Confirmed, Question, Stale, guard
from bot.play.core.limits import clean_name
from bot.play.core.lookup import quote_input
from bot.play.core.refusal import Refusal
from bot.play.table.erasing import then_erase
from bot.store.campaigns import Campaign, TableSettings
from bot.store.journal import LAST_NUMBER

MOST_CAMPAIGNS = 25
MOST_CHANNELS = 50


@dataclass(frozen=True, slots=True)
class DeleteQuestion(Question):
    campaign: Campaign
    characters: int


@writes
def start(ctx: GameContext, name: str, gm_id: int | None, *, is_bot: bool = False) -> Campaign:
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
    return _give_channel(ctx, campaign)


@writes
def link(ctx: GameContext, name: str) -> Campaign:
    campaign = _managed(ctx, name)
    if campaign.id == ctx.store.campaign.id:
        raise Refusal(f"{campaign.name} is played here already: play on.")
    return _give_channel(ctx, campaign)


@writes
def unlink(ctx: GameContext) -> Campaign:
    """Returns the campaign that was played here."""
    campaign = ctx.store.campaign
    if campaign.is_main:
        raise Refusal("This channel has the main campaign already: see /campaign list.")
    _give_channel(ctx, ctx.store.campaigns.main)
    return campaign


def _give_channel(ctx: GameContext, to: Campaign) -> Campaign:
    caller, store = ctx.caller, ctx.store
    in_use = not store.campaign.is_main or store.sheets.is_chosen_in(caller.channel_id)
    if in_use and not caller.manages_server:
        ctx.require_gm("give away a channel that their game is played in")
    if battle_here(ctx):
        raise Refusal("A battle is under way in this channel: first use /battle end.")
    if len(to.channels) >= MOST_CHANNELS:
        raise Refusal(
            f"A campaign has {MOST_CHANNELS} channels at most: first /campaign unlink one."
        )

    def changed(campaign: Campaign) -> Campaign:
        channels = tuple(each for each in campaign.channels if each != caller.channel_id)
        # The main campaign lists only threads, which would otherwise follow their parent.
        gains = campaign.id == to.id and (caller.parent_id or not to.is_main)
        return replace(campaign, channels=(*channels, caller.channel_id) if gains else channels)

    store.campaigns.save(list(map(changed, store.campaigns.all)))
    return changed(to)


@reads
def listing(ctx: GameContext) -> tuple[list[Campaign], Campaign]:
    """All of them, and this channel's."""
    return ctx.store.campaigns.all, ctx.store.campaign


@reads
def names(ctx: GameContext, typed: str) -> list[str]:
    """Of those that the caller may link or delete."""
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


@reads
def ask_to_delete(ctx: GameContext, name: str) -> DeleteQuestion:
    return _question(ctx, _managed(ctx, name), None)


def _question(ctx: GameContext, campaign: Campaign, confirmed: Confirmed) -> DeleteQuestion:
    store = ctx.store.of(campaign.id)
    latest = store.journal.page(LAST_NUMBER, 1, older=True)
    stamp = guard(ctx, confirmed, (), campaign.name, *latest)
    return DeleteQuestion(stamp, campaign, store.sheets.count())


def delete(campaign_id: int, confirmed: str) -> Move[Campaign]:
    return then_erase(_delete(campaign_id, confirmed))


@writes
def _delete(ctx: GameContext, campaign_id: int, confirmed: str) -> Campaign:
    campaigns = ctx.store.campaigns
    campaign = next((each for each in campaigns.all[1:] if each.id == campaign_id), None)
    if campaign is None:
        raise Stale
    _require_right(ctx, campaign)
    _question(ctx, campaign, confirmed)
    ctx.store.of(campaign.id).erasures.add(ctx.store.last_entry)
    campaigns.save([each for each in campaigns.all if each.id != campaign.id])
    return campaign
