"""One thing that somebody did, and what they saw."""

import re
from dataclasses import dataclass

from tools.loopback.channels import Answer, Message
from tools.loopback.payloads import Json
from tools.loopback.standin import AUTOCOMPLETE, Exchange
from tools.soak.people import Person

# What fills a placeholder that is about to give way to the real answer.
_FILLER = "…"
# A portrait's public card comes after this private sentence, and a kill can fall between them.
_PORTRAIT_SAVED = "Saved, as a small square without the file's metadata."


@dataclass(eq=False)
class Move:
    # "/gm call", or the prefix of a control's id.
    name: str
    person: Person
    channel_id: int
    exchange: Exchange
    answer: Answer
    # The file that was uploaded with it, or with the command that led to it.
    upload: bytes = b""
    # For a press of Confirm: the command that asked.
    confirms: str = ""

    @property
    def id(self) -> int:
        return int(self.exchange.payload["id"])

    @property
    def is_typing(self) -> bool:
        return bool(self.exchange.payload["type"] == AUTOCOMPLETE)

    @property
    def is_answered(self) -> bool:
        return any(each.get("content") != _FILLER for each in self.exchange.messages)

    @property
    def last_answered_at(self) -> float:
        return self.exchange.sent_at + self.exchange.answered_after

    @property
    def is_refused(self) -> bool:
        """A refusal is one private sentence, with at most the text that was typed."""
        # As it was sent, since a private card can be redrawn as a bare sentence.
        sent = [each for each in self.exchange.messages if each.get("content") != _FILLER]
        if len(sent) != 1 or self.answer.redrew or not self._posted or sent[0].get("embeds"):
            return False
        if sent[0].get("content") == _PORTRAIT_SAVED:
            return False
        files = {each["filename"] for each in sent[0].get("attachments") or ()}
        return self._posted[0].private and files <= {"your-text.txt"}

    @property
    def _posted(self) -> list[Message]:
        return [m for m in self.answer.posted if m.body and m.body.get("content") != _FILLER]

    @property
    def cards(self) -> list[Message]:
        """The messages that it posted or redrew, and that have controls."""
        redrawn = [self.answer.original] if self.answer.redrew and self.answer.original else []
        return [message for message in (*redrawn, *self._posted) if message.controls]

    @property
    def numbers_shown(self) -> set[int]:
        """Those at the foot of its cards."""
        embeds = (e for message in self.exchange.messages for e in message.get("embeds") or ())
        feet = (embed.get("footer", {}).get("text", "") for embed in embeds)
        return {int(found[1]) for foot in feet if (found := re.search(r"(?:^|· )#(\d+)$", foot))}

    def record(self) -> Json:
        where = {"id": self.id, "user": self.person.id, "channel": self.channel_id}
        return where | {"did": self.exchange.payload["data"], "saw": self.exchange.messages}

    def __str__(self) -> str:
        return f"{self.name} (interaction {self.id})"


def prefix_of(control: Json) -> str:
    return str(re.split("[:#]", control["custom_id"])[0])
