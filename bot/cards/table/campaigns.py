"""The cards of /campaign."""

from bot.cards.core.card import Card
from bot.cards.core.questions import ask, question_card
from bot.cards.core.words import counted, dotted, escape, indented, mention
from bot.play.table.campaigns import Channel, DeleteCampaign, TakeChannel
from bot.store.campaigns import Campaign

_MOST_CHANNELS_SHOWN = 10


def started_card(campaign: Campaign) -> Card:
    lines = [
        f"It is played in this channel and its threads, and {mention(campaign.settings.gm)} is "
        "its GM. It has its own heroes, log and settings.",
    ]
    footer = "/help gets players started. /campaign link adds another channel."
    return Card(dotted("New campaign", escape(campaign.name)), lines, footer)


def linked_card(result: tuple[Campaign, Channel]) -> Card:
    campaign, channel = result
    return Card(
        dotted("Linked", escape(campaign.name)), [f"It is now played in <#{channel.id}> too."]
    )


def unlinked_card(result: tuple[Campaign, Channel]) -> Card:
    campaign, channel = result
    lines = [f"The main campaign is played in <#{channel.id}> again. Nothing has been deleted."]
    return Card(dotted("Unlinked", escape(campaign.name)), lines)


@question_card.register
def _ask_to_take(question: TakeChannel, draft_id: int) -> Card:
    holder = escape(question.holder.name) or "The main campaign"
    lines = [
        f"**{holder} is played in <#{question.channel_id}>.** Its players will no longer find "
        "their heroes there, or in its threads.",
        "Nothing is deleted, and /campaign unlink gives the channel to the main campaign.",
    ]
    return ask(draft_id, f"Give that channel to {escape(question.taker)}?", lines)


def campaigns_card(listing: tuple[list[Campaign], Campaign]) -> Card:
    """Each campaign of the server, with its GMs and its channels."""
    campaigns, here = listing
    lines: list[str] = []
    for campaign in campaigns:
        name = escape(campaign.name) or "The main campaign"
        heading = f"**{name}**"
        if campaign.id == here.id:
            heading = dotted(heading, "here")
        lines += ["", heading, *indented([_gms(campaign), _channels(campaign)])]
    return Card("Campaigns", lines[1:], "/campaign start begins another.", private=True)


def _gms(campaign: Campaign) -> str:
    gm, role = campaign.settings.gm, campaign.settings.gm_role
    gms = []
    if gm:
        gms.append(mention(gm))
    if role:
        gms.append(f"<@&{role}>")
    elif campaign.is_main:
        gms.append("whoever has Manage Server")
    return f"GM: {', '.join(gms) or 'none, until /table settings names one'}"


def _channels(campaign: Campaign) -> str:
    if campaign.is_main:
        return "Wherever no other is played"
    shown = " ".join(f"<#{channel}>" for channel in campaign.channels[:_MOST_CHANNELS_SHOWN])
    more = len(campaign.channels) - _MOST_CHANNELS_SHOWN
    if more > 0:
        return f"{shown} and {more} more"
    return shown or "No channel: use /campaign link"


@question_card.register
def _ask_to_delete(question: DeleteCampaign, draft_id: int) -> Card:
    campaign = question.campaign
    lines = [
        f"Its {counted(question.characters, 'character')}, its battles and its whole log go.",
        "**This cannot be undone.** /table export, in its channel, first keeps a copy.",
    ]
    return ask(draft_id, f"Delete {escape(campaign.name)}?", lines)


def deleted_card(campaign: Campaign) -> Card:
    lines = ["Its channels are back with the main campaign."]
    return Card(dotted("Campaign deleted", escape(campaign.name)), lines)
