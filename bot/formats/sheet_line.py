"""One line of a typed sheet: the values in it, and whether they are in doubt."""

from dataclasses import dataclass, field

from bot.formats.labels import ANSWERS, FLAGS, HEADINGS, NUMBER_WORDS, TEXTS
from bot.formats.sheet_tokens import Token, has_digit, strip_bullet, tokenise
from rules.scores import ABILITIES, PILLARS

_BREAKS = ("separator", "open", "close", "end")
# How many tokens a label's value may be away from it. This keeps reading linear in time.
_REACH = 16


@dataclass
class Item:
    field: str
    # None if it was left blank, or has a fault.
    value: object = None
    fault: str = ""
    # A term of a sum, or part of a remark. It gives way to the score itself.
    weak: bool = False


@dataclass
class Line:
    text: str
    items: list[Item] = field(default_factory=list)
    doubtful: bool = False
    # Whether it has words that belong in the notes.
    is_note: bool = False


def read_line(text: str) -> Line:
    return _LineReader(text).read()


def has_score_and_number(text: str) -> bool:
    tokens = tokenise(text)
    has_score = any(token.field and token.field not in TEXTS for token in tokens)
    return has_score and any(has_digit(token.text) for token in tokens)


class _LineReader:
    def __init__(self, text: str) -> None:
        self.line = Line(text)
        tokens = tokenise(text)
        self.tokens = [token for token in tokens if not token.struck_out]
        self.unused_numbers = {token for token in tokens if has_digit(token.text)}
        self.in_brackets = False

    def token(self, at: int) -> Token:
        end = len(self.line.text)
        return self.tokens[at] if 0 <= at < len(self.tokens) else Token("end", "", end, end)

    def kind(self, at: int) -> str:
        return self.token(at).kind

    def read(self) -> Line:
        line, at, in_remark = self.line, 0, False
        while at < len(self.tokens):
            token = self.tokens[at]
            if token.kind in ("open", "close"):
                self.in_brackets = token.kind == "open"
            if token.kind in _BREAKS or token.text.lower() in HEADINGS:
                in_remark = False
            elif not in_remark and (after := self.read_item(at)):
                at = after
                continue
            elif token.kind in ("word", "label") and not line.items:
                line.is_note = True  # Prose sets no score.
                break
            elif token.kind not in ("colon", "plus"):
                in_remark = True
                line.is_note |= token.kind == "word" and self.token(at + 1).text == ":"
            at += 1
        if self.unused_numbers:
            line.items[1:] = [item for item in line.items[1:] if not item.weak]
            line.is_note |= not line.items
            words = {token.text.lower() for token in self.tokens if token.kind == "word"}
            only_numbers = words <= HEADINGS
            line.doubtful |= only_numbers or has_score_and_number(line.text)
        return line

    def read_item(self, at: int) -> int | None:
        """Take the label and value that begin here, if any do. Returns where to go on from."""
        label = self.token(at)
        if self.is_number_then_label(at):
            return self.take_number(self.token(at + 1), at, at + 2, assigned=False)
        if label.kind != "label":
            return None
        value_at = self.find_value(at + 1)
        between = [token.kind for token in self.tokens[at + 1 : value_at]]
        if label.field in TEXTS:
            return self.read_text(label, value_at, between)
        if label.field in FLAGS:
            return self.read_flag(at, value_at, between)
        return self.read_score(at, value_at, between)

    def is_number_then_label(self, at: int) -> bool:
        name = self.token(at + 1).field
        is_pair = self.kind(at) == "number" and name not in ("", *TEXTS, *FLAGS)
        return is_pair and self.kind(at + 2) != "colon"

    def find_value(self, at: int) -> int:
        """Skip punctuation, and an aside such as the one in "Strength (d6, 1-6): 4"."""
        ahead = [token.kind for token in self.tokens[at : at + _REACH]]
        if ahead[:1] == ["open"] and "close" in ahead:
            after = at + ahead.index("close") + 1
            if self.kind(after) == "colon" or (self.kind(after), ahead[1]) == ("number", "word"):
                at = after
        while self.kind(at) in ("colon", "separator", "open", "close", "plus", "die"):
            at += 1
        return at

    def read_score(self, label_at: int, at: int, between: list[str]) -> int | None:
        label, value, assigned = self.token(label_at), self.token(at), "colon" in between
        # "Body: 4 Strength" and "Wounds, 2 curses" give the number to the label after it.
        after_comma = self.token(at - 1).text in (",", ";")
        may_be_blank = label.field in PILLARS or after_comma
        is_taken = self.is_number_then_label(at) and self.kind(at + 2) != "number"
        if total_at := self.find_total(at):
            return self.take_number(label, total_at, total_at + 1, assigned=assigned)
        if value.kind == "number" and not (may_be_blank and is_taken):
            is_term = "plus" in between and label.field != "boost"
            # "Wounds,,3" and "Wounds,3,100" may reach into another column.
            far = between.count("separator") > 1 or (after_comma and "," in value.text)
            has_suffix = self.kind(at + 1) == "word" and self.token(at + 1).start == value.end
            # A spreadsheet may write -2 as "(2)" or "2-".
            mark = self.line.text[value.end : value.end + 1]
            may_be_negative = label.field == "pathos_earned" and mark in (")", "-")
            self.line.doubtful |= is_term or far or has_suffix or may_be_negative
            return self.take_number(label, at, at + 1, assigned=assigned, is_term=is_term)
        if value.kind != "word":
            return self.add(Item(label.field), label_at + 1)
        return self.read_words_for_number(label, at, assigned=assigned)

    def read_words_for_number(self, label: Token, at: int, *, assigned: bool) -> int | None:
        word, alone = self.token(at).text.lower(), self.kind(at + 1) in _BREAKS
        if word in ("none", "no", "nil", "zero") and alone:
            return self.add(Item(label.field, 0), at + 1)
        if word in NUMBER_WORDS and alone:
            return self.add(Item(label.field, fault=f"must be in digits, not “{word}”"), at + 1)
        if not assigned:
            return None
        self.line.doubtful = True
        after = next(n for n in range(at, len(self.tokens) + 1) if self.kind(n) != "word")
        if label.field in ABILITIES and self.kind(after) == "number":  # "Strength: a solid 4"
            return self.take_number(label, after, after + 1, assigned=True, is_term=True)
        self.line.is_note = True
        return self.add(Item(label.field), at)

    def find_total(self, at: int) -> int | None:
        """Where the total is, if a sum such as "4 + 4 + 5 = 13" begins here."""
        is_sum = False
        for place in range(at, at + _REACH):
            is_sum |= self.kind(place) == "plus"
            if self.kind(place) in (*_BREAKS, "colon"):
                is_total = self.token(place).text == "=" and self.kind(place + 1) == "number"
                return place + 1 if is_sum and is_total else None
        return None

    def take_number(
        self, label: Token, at: int, after: int, *, assigned: bool, is_term: bool = False
    ) -> int | None:
        runs_on = self.kind(after) in ("word", "colon") and not assigned
        # "Saved 3 villagers", "Act 2: the siege" and "(7 wounds survived)" are prose.
        is_short = len(label.text) == 3 and label.field not in ABILITIES
        if runs_on and (is_short or label.text.lower() == "saved" or self.in_brackets):
            return None
        number = self.token(at)
        self.unused_numbers.discard(number)
        whole, _, fraction = number.text.replace(",", "").partition(".")
        digits = whole.lstrip("-−– ")
        if fraction.strip("0") or len(digits) > 9:
            return self.add(Item(label.field, fault="must be a whole number"), after)
        value = int(digits) if digits == whole else -int(digits)
        in_remark = bool(self.line.items) and (runs_on or self.in_brackets)
        return self.add(Item(label.field, value, weak=is_term or in_remark), after)

    def read_flag(self, label_at: int, at: int, between: list[str]) -> int | None:
        name, value = self.token(label_at).field, self.token(at)
        answer = ANSWERS.get(value.text.lower())
        is_plain = self.kind(at + 1) != "word" and not self.is_number_then_label(at)
        if answer is not None and (is_plain or (not answer and "colon" in between)):
            self.unused_numbers.discard(value)
            return self.add(Item(name, answer), at + 1)
        typed = self.line.text[self.token(label_at).end : value.start].strip(' :=,;|·*_`"-–—')
        if "colon" in between and (typed or (value.text and between[-1] != "separator")):
            return self.add(Item(name, fault="must be yes or no"), at)
        if value.kind == "word":
            return None
        if "colon" in between or self.kind(len(self.tokens) - 1) == "separator":
            return self.add(Item(name), label_at + 1)  # an empty cell
        # A flag on its own probably means yes, unlike "Dead?" or "[ ] Dead".
        if not all(char.isalnum() or char in " ,;:·*_" for char in strip_bullet(self.line.text)):
            return None
        self.line.doubtful = True
        return self.add(Item(name, value=True), label_at + 1)

    def read_text(self, label: Token, at: int, between: list[str]) -> int | None:
        """A kind, or a name or note in the middle of a line."""
        word = self.token(at).text.lower()
        if label.field == "kind":
            return self.add(Item("kind", word), at + 1) if word in ("hero", "foe") else None
        if "colon" not in between:
            return None
        stops = ("end",) if label.field == "notes" else ("separator", "end")
        after = next(n for n in range(at, len(self.tokens) + 1) if self.kind(n) in stops)
        text = self.line.text[self.token(at).start : self.token(after).start].strip(' *_`"')
        return self.add(Item(label.field, text or None), after)

    def add(self, item: Item, after: int) -> int:
        self.line.items.append(item)
        return after
