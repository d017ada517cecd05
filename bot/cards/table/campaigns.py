"""The cards of /campaign."""

from bot.cards.core.card import Card, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.questions import DONE, ask
from bot.cards.core.words import counted, dotted, escape, indented, mention
from bot.play.table.campaigns import DeleteQuestion
from bot.store.campaigns import Campaign

_MOST_CHANNELS_SHOWN = 10


class ConfirmDeleteCampaign(ControlId, prefix="campaign.delete"):
    campaign_id: int
    stamp: str


def started_card(campaign: Campaign) -> Card:
    lines = [
        f"It is played in this channel and its threads, and {mention(campaign.settings.gm)} is "
        "its GM. It has its own heroes, log and settings.",
    ]
    footer = "/help gets players started. /campaign link adds another channel."
    return Card(dotted("New campaign", escape(campaign.name)), lines, footer)


def linked_card(campaign: Campaign) -> Card:
    return Card(dotted("Linked", escape(campaign.name)), ["It is now played here too."])


def unlinked_card(campaign: Campaign) -> Card:
    lines = ["The main campaign is played here again. Nothing has been deleted."]
    return Card(dotted("Unlinked", escape(campaign.name)), lines)


def campaigns_card(listing: tuple[list[Campaign], Campaign]) -> Card:
    campaigns, here = listing
    lines: list[str] = []
    for campaign in campaigns:
        name = escape(campaign.name) or "The main campaign"
        lines += ["", dotted(f"**{name}**", "here" if campaign.id == here.id else "")]
        lines += indented([_gms(campaign), _channels(campaign)])
    return Card("Campaigns", lines[1:], "/campaign start begins another.", private=True)


def _gms(campaign: Campaign) -> str:
    gm, role = campaign.settings.gm, campaign.settings.gm_role
    gms = [mention(gm)] if gm else []
    if role or campaign.is_main:
        gms.append(f"<@&{role}>" if role else "whoever has Manage Server")
    return f"GM: {', '.join(gms) or 'none, until /table settings names one'}"


def _channels(campaign: Campaign) -> str:
    if campaign.is_main:
        return "Wherever no other is played"
    shown = " ".join(f"<#{channel}>" for channel in campaign.channels[:_MOST_CHANNELS_SHOWN])
    more = len(campaign.channels) - _MOST_CHANNELS_SHOWN
    return f"{shown} and {more} more" if more > 0 else shown or "No channel: use /campaign link"


def delete_question_card(question: DeleteQuestion) -> Card:
    campaign = question.campaign
    lines = [
        f"Its {counted(question.characters, 'character')}, its battles and its whole log go.",
        "**This cannot be undone.** /table export, in its channel, first keeps a copy.",
    ]
    confirm = ConfirmDeleteCampaign(campaign.id, question.stamp)
    return ask(f"Delete {escape(campaign.name)}?", lines, confirm)


def deleted_reply(campaign: Campaign) -> list[ReplyPart]:
    lines = ["Its channels are back with the main campaign."]
    return [DONE, Card(dotted("Campaign deleted", escape(campaign.name)), lines)]
