"""Any entry as a card. The log tells entries in the same words."""

from itertools import groupby

from bot.cards.beat_lines import beat_lines
from bot.cards.card import Card
from bot.cards.changes import changes_line
from bot.cards.narration import narrate
from bot.cards.settings import setting_changes
from bot.cards.titles import title, tone
from bot.cards.words import dotted, holdings, mention, name_of, quoted
from bot.play.account import Account
from bot.store.entry import Entry, Part
from rules import beats as b

# These have no beats: what they changed is the whole story.
TOLD_BY_CHANGES = ("edit", "assign", "undo")


def entry_card(account: Account, *, private: bool = False) -> Card:
    entry, gm = account.entry, private and account.for_gm
    crowd = is_crowd(entry)
    lines = body(account, gm=gm, with_holdings=True)
    told = [] if account.veiled else narrate(entry)
    held = holdings(account.sheet, gm=gm) if entry.character_ids and not crowd else ""
    return Card(
        title(account, gm=gm),
        [*lines, *([""] if crowd and told else []), *told],
        dotted(held, "secret" if account.hidden else "", f"#{entry.number}"),
        tone(account),
        private=private,
    )


def is_crowd(entry: Entry) -> bool:
    return len(entry.parts) > 1 or entry.kind in ("end", "undo", "foe")


def body(account: Account, *, gm: bool, with_holdings: bool = False) -> list[str]:
    entry = account.entry
    lines = quoted(entry.text)
    if account.veiled:
        return lines
    if entry.kind == "roll":
        return [*lines, *_free_dice(entry)]
    if entry.kind == "settings":
        return setting_changes(entry.asked)
    if entry.kind == "erase":
        whose = "All of this server's" if entry.asked["server"] else "One player's"
        return [f"{whose} characters, words and ids are gone from the bot."]
    if not is_crowd(entry):
        return lines + [line for part in entry.parts for line in _part(account, part, gm=gm)]
    return lines + _crowd(account, gm=gm, with_holdings=with_holdings)


def _crowd(account: Account, *, gm: bool, with_holdings: bool) -> list[str]:
    lines: list[str] = []
    leaving = []
    for part in account.entry.parts:
        sheet = account.cast[part.character_id or 0]
        if account.entry.kind == "end" and sheet.character.is_foe:
            leaving.append(name_of(sheet))
            continue
        told = _part(account, part, gm=gm)
        if told and with_holdings and lines:
            lines.append("")
        if not told and account.entry.kind == "damage":
            lines.append(f"Dealt by {name_of(sheet)}.")
            continue
        held = holdings(sheet, gm=gm) if with_holdings else ""
        lines += [dotted(f"**{name_of(sheet)}**", held), *told]
    for at in range(0, len(leaving), 10):
        lines += ["", f"Foes retired: {', '.join(leaving[at : at + 10])}."][not lines :]
    return lines


def _part(account: Account, part: Part, *, gm: bool) -> list[str]:
    sheet = account.cast[part.character_id or 0]
    if account.entry.kind == "new":
        return [f"9d6 → {', '.join(str(die.face) for die in b.dice_in(part.beats))}"]
    if account.entry.kind in TOLD_BY_CHANGES:
        return list(filter(None, [changes_line(account, sheet.id, gm=gm)]))
    return beat_lines(part.beats, veil=sheet.character.is_foe and not gm)


def _free_dice(entry: Entry) -> list[str]:
    lines = [f"{mention(entry.user_id)} rolls `{entry.asked['dice']}`"]
    thrown = (beat for beat in entry.beats if isinstance(beat, b.Thrown))
    for _, group in groupby(thrown, key=lambda beat: beat.term):
        term = list(group)
        kept = ", ".join(f"**{beat.die.face}**" for beat in term if beat.kept)
        dropped = ", ".join(str(beat.die.face) for beat in term if not beat.kept)
        aside = f" (dropped {dropped})" if dropped else ""
        lines.append(f"{len(term)}d{term[0].die.sides} → {kept}{aside}")
    return lines
