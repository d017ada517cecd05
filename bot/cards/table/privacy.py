"""The cards of /privacy."""

from bot.cards.core.card import Button, Card
from bot.cards.core.control_id import ControlId
from bot.cards.core.questions import ask
from bot.cards.core.words import counted
from bot.play.table.privacy import EraseQuestion, EraseServerQuestion, StoredData


class ConfirmErase(ControlId, prefix="erase.mine"):
    stamp: str = ""


class EraseServerButton(ControlId, prefix="erase.ask"):
    pass


class ConfirmEraseServer(ControlId, prefix="erase.server"):
    stamp: str


def _yours(stored: StoredData) -> str:
    entries = counted(stored.entries, "log entry", "log entries")
    return f"{counted(len(stored.sheets), 'character')} and {entries}"


def stored_data_card(stored: StoredData) -> Card:
    return Card(
        "What the bot keeps",
        [
            f"**Of yours, in this server:** {_yours(stored)}.",
            "- Your Discord id, on your heroes and on what you did, with the channel and the time.",
            "- What you typed into commands and forms: names, notes, gear, actions, labels "
            "and sessions' titles. Any player can read a story's notes, in /recap and /chronicle.",
            "- Portraits that you uploaded, made small and without their metadata.",
            "- Your active hero, and unfinished forms for 14 days.",
            "",
            "The bot cannot read messages, and stores no user names.",
            "",
            "/hero export copies a hero. /privacy erase removes your data from this server.",
            "All of a server's data is erased 30 days after it removes the bot or, if it added "
            "only the commands, 30 days after their last use.",
        ],
        private=True,
    )


def erase_question_card(question: EraseQuestion) -> Card:
    stored = question.stored
    lines = [
        f"You have {_yours(stored)} in this server.",
        "Your heroes, and any foes that you made, are deleted. Your entries keep their dice, "
        "and lose your id and your words. Names, notes and gear names that you wrote for others "
        "go too, as do portraits that you uploaded. Messages already in the channel stay.",
        "**This cannot be undone.** /hero export first keeps a copy of a hero.",
    ]
    whole = (
        [Button("Erase the whole server…", EraseServerButton())] if stored.manages_server else []
    )
    return ask("Erase your data?", lines, ConfirmErase(question.stamp), *whole)


def erase_server_question_card(question: EraseServerQuestion) -> Card:
    lines = [
        "**Everyone's** heroes, the foes, the battles, the settings and the whole log are deleted.",
        "**This cannot be undone.** /table export first keeps a copy.",
    ]
    return ask("Erase the whole server's data?", lines, ConfirmEraseServer(question.stamp))
