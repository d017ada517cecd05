"""The cards of /privacy."""

from bot.cards.core.card import Button, Card
from bot.cards.core.control_id import ControlId
from bot.cards.core.questions import ask, question_card
from bot.cards.core.words import counted, escape
from bot.play.table.privacy import EraseMine, EraseServer, StoredData


class EraseServerButton(ControlId, prefix="erase.ask"):
    pass


def _yours(stored: StoredData | EraseMine) -> str:
    entries = counted(stored.entries, "log entry", "log entries")
    return f"{counted(len(stored.sheets), 'character')} and {entries}"


def stored_data_card(stored: StoredData) -> Card:
    return Card(
        "What the bot keeps",
        [
            f"**Of yours, in this server:** {_yours(stored)}.",
            "- Your Discord id, on your heroes and on what you did, with the channel and the time.",
            "- What you typed into commands and forms: names, notes, gear, speech, actions, labels "
            "and sessions' titles. Any player can read a story's notes, in /recap and /chronicle.",
            "- Portraits that you uploaded, made small and without their metadata, and episodes.",
            "- Your active hero, and unfinished forms for 14 days.",
            "",
            "The bot cannot read messages, and stores no user names.",
            "",
            "/hero export copies a hero. /privacy erase removes your data from this server, "
            "but gear that others have from you stays theirs.",
            "All of a server's data is erased 30 days after it removes the bot. A break in play, "
            "however long, erases nothing.",
        ],
        private=True,
    )


@question_card.register
def _ask_to_erase_mine(question: EraseMine, draft_id: int) -> Card:
    lines = [
        f"You have {_yours(question)} in this server.",
        "Your heroes, and any foes that you made, are deleted. Your entries keep their dice, "
        "and lose your id and your words. Names and notes that you wrote for others go too, and "
        "your id wherever others mentioned you. Portraits and episodes that you uploaded go, and "
        "so any game of such an episode ends, and its cast goes.",
        "**A gift is the taker's, name and all.** Gear, items and skills that others have from "
        "you, or from an episode of yours, stay with them.",
        "What others wrote in their own words stays, even if it names you or your heroes. "
        "So do messages already in the channel.",
        "**This cannot be undone.** /hero export first keeps a copy of a hero.",
    ]
    buttons = []
    if question.manages_server:
        buttons.append(Button("Erase the whole server…", EraseServerButton()))
    return ask(draft_id, "Erase your data?", lines, *buttons)


@question_card.register
def _ask_to_erase_server(question: EraseServer, draft_id: int) -> Card:
    lines = [
        "**Everyone's** heroes, the foes, the battles, the settings and the whole log are deleted."
    ]
    keep = "/table export first keeps a copy."
    if len(question.campaigns) > 1:
        lines.append(f"**All {len(question.campaigns)} campaigns go:**")
        lines += [
            f"- {escape(campaign.name) or 'The main campaign'}: {counted(count, 'character')}"
            for campaign, count in question.campaigns
        ]
        keep = "An export holds only one campaign: each GM must use /table export in its channel."
    lines.append(f"**This cannot be undone.** {keep}")
    return ask(draft_id, "Erase the whole server's data?", lines)
