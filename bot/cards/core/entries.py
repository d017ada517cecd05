"""Any entry as a card. The log tells entries in the same words."""

from itertools import dropwhile

from bot.cards.core.beat_lines import beat_lines
from bot.cards.core.card import Button, Card, Control, ReplyPart, Tone
from bot.cards.core.changes import changes_line, pathos_line
from bot.cards.core.control_id import ControlId
from bot.cards.core.follow_up_lines import follow_up_lines, unused_edge_line
from bot.cards.core.move_lines import move_lines
from bot.cards.core.narration import narrate, narrate_fate
from bot.cards.core.presentation import presentation_of
from bot.cards.core.words import dotted, indented, name_of, quoted, status_line
from bot.play.core.crowds import condition
from bot.play.core.entry_view import EntryView
from bot.play.core.policy import is_crowd, policy_of
from bot.store.entry import EntryContent, Part
from bot.store.kinds import FreeRollDetails
from bot.store.shared_cards import SharedCard
from rules import beats as b
from rules.character import DOOM

_OMENS = (b.HubrisTested, b.Roused, b.MadnessChecked, b.NightPassed, b.Invoked, b.Envisioned)


def entry_card(view: EntryView, *, private: bool = False) -> Card:
    """An entry's own card. It is private too if it names a foe whom the players have not met."""
    private = private or any(_is_unmet(view, who) for who in view.character_ids)
    gm = private and view.for_gm
    told = narration_of(view)
    if is_crowd(view) and told:
        told = ["", *told]
    footer, outdates = [], []
    if view.character_ids and not is_crowd(view):
        footer.append(status_line(view.sheet, gm=gm))
    if view.hidden:
        footer.append("secret")
    else:
        outdates = outdated_by(view)
    return Card(
        title(view, gm=gm),
        [*body(view, gm=gm, full=True), *told],
        dotted(*footer, f"#{view.number}"),
        _tone(view),
        private=private,
        outdates=outdates,
    )


def _is_unmet(view: EntryView, who: int) -> bool:
    """Whether players have never seen this foe. One that an undo hides again has been seen."""
    return view.cast[who].hidden and view.fields_of(who).get("hidden") != [False, True]


def private_first_reply(view: EntryView) -> list[ReplyPart]:
    """For a foe, answer in private first: a public first answer shows the command's options."""
    card = entry_card(view)
    if view.sheet.character.is_foe and not card.private:
        return [entry_card(view, private=True), card]
    return [card]


def outdated_by(view: EntryView) -> list[SharedCard]:
    """The shared cards that may show what this entry has changed."""
    cards = [SharedCard("battle", battle_id) for battle_id in view.battle_ids]
    if view.details.episode:
        cards.append(SharedCard("episode", view.details.episode))
    if view.details.call:
        cards.append(SharedCard("call", view.details.call))
    if view.details.match:
        cards.append(SharedCard("match", view.details.match))
    if view.parent and not policy_of(view).is_action:
        cards.append(SharedCard("roll", view.parent))
    return cards


def narration_of(view: EntryView) -> list[str]:
    return narrate(view, presentation_of(view).narration)


def title(view: EntryView, *, gm: bool) -> str:
    """An entry's title, which also says whom the entry has doomed."""
    own = presentation_of(view).title(view, gm)
    doomed = [view.sheet_of(part) for part in view.parts if _dooms(view, part)]
    if not doomed or (is_crowd(view) and policy_of(view).parts_stand_alone):
        return own
    if doomed == [view.sheet] and not is_crowd(view):
        return dotted("Doomed", own)
    return dotted(own, *(f"{name_of(sheet, 30)} is doomed" for sheet in doomed))


def _dooms(view: EntryView, part: Part) -> bool:
    _, madness = view.fields_of(part.character_id or 0).get("madness", (None, None))
    edited = presentation_of(view).told_by == "changes" and madness == DOOM
    return edited or b.Doomed() in part.beats


def _tone(view: EntryView) -> Tone:
    beats = view.beats
    success = None
    if isinstance(view.details, FreeRollDetails):
        success = view.details.success
    if any(isinstance(beat, b.Tried) for beat in beats):
        success = b.last_roll(beats).success
    if success is False or any(isinstance(x, b.Died | b.Wounded | b.Overreached) for x in beats):
        return Tone.BAD
    if any(isinstance(beat, _OMENS) for beat in beats):
        return Tone.OMEN
    if success:
        return Tone.GOOD
    return Tone.PLAIN


def body(view: EntryView, *, gm: bool, full: bool = False) -> list[str]:
    """`full` is for the entry's own card. The log goes without status lines and explanations."""
    presentation = presentation_of(view)
    if presentation.told_by == "move":
        return move_lines(view, gm=gm)
    lines = []
    if presentation.quotes_its_text:
        lines += quoted(view.text)
    lines += presentation.opening(view)
    if presentation.told_by == "opening":
        return lines
    if is_crowd(view):
        return [*lines, *_crowd(view, gm=gm, full=full)]
    for place, part in enumerate(view.character_parts):
        sheet, told = view.sheet_of(part), _part(view, part, gm=gm, full=full)
        if place == 0:
            lines += told
            continue
        # Outside a crowd, a second part is that of whoever dealt the blow.
        lines += [f"Dealt by {name_of(sheet)}.", *told]
        if full and told and (held := status_line(sheet, gm=gm)):
            lines.append(f"{name_of(sheet)} now: {held}")
    return lines


def _crowd(view: EntryView, *, gm: bool, full: bool) -> list[str]:
    """Each character's part under their name, and then a list of the foes with nothing to tell."""
    presentation = presentation_of(view)
    lines, untold = [], []
    if full and presentation.explanation:
        lines.append(presentation.explanation)
    for part in view.character_parts:
        sheet, told = view.sheet_of(part), _part(view, part, gm=gm, full=full)
        if told and full and not policy_of(view).is_gift:
            told += _fate_and_status(view, part, gm=gm)
            lines += ["", f"**{name_of(sheet)}**", *indented(told)]
        elif told:
            lines += [f"**{name_of(sheet)}:** {told[0]}", *told[1:]]
        elif sheet.character.is_foe and presentation.foe_list_prefix is not None:
            if view.kind != "end" or "retired" in view.fields_of(sheet.id):
                untold.append(name_of(sheet))
        elif full and "wounds" in view.fields_of(sheet.id):
            lines += ["", f"**{name_of(sheet)}** is {condition(sheet.character)}."]
    if _is_a_drawn_contest(view):
        lines += ["", "The margins are equal, so nobody gains."]
    for at in range(0, len(untold), 10):
        lines += ["", f"{presentation.foe_list_prefix}{', '.join(untold[at : at + 10])}"]
    return list(dropwhile(lambda line: not line, lines))


def _is_a_drawn_contest(view: EntryView) -> bool:
    kinds = {type(beat) for beat in view.beats}
    return b.Contended in kinds and b.ContestWon not in kinds


def _fate_and_status(view: EntryView, part: Part, *, gm: bool) -> list[str]:
    sheet, lines = view.sheet_of(part), narrate_fate(view, part)
    shows_status = gm or not (sheet.character.is_foe or sheet.character.dead)
    if shows_status and (held := status_line(sheet, gm=gm)):
        lines.append(f"Now: {held}")
    return lines


def _part(view: EntryView, part: Part, *, gm: bool, full: bool) -> list[str]:
    """What an entry did to one character, told by its beats or by the changes to the sheet."""
    sheet, presentation = view.sheet_of(part), presentation_of(view)
    if presentation.told_by == "changes":
        lines = [changes_line(view, sheet.id, gm=gm)]
    else:
        who = sheet.character
        lines = beat_lines(part.beats, foe=who.is_foe, ally=who.ally, gm=gm)
    lines.append(unused_edge_line(view, part))
    if full:
        lines += follow_up_lines(view, part)
    if presentation.may_move_pathos:
        lines.append(pathos_line(view, sheet.id, fresh=full))
    return list(filter(None, lines))


class ShowBattleButton(ControlId, prefix="battle.status"):
    battle_id: int


def battle_buttons(entry: EntryContent) -> list[Control]:
    """Show the battle, if the entry is in one, so that nobody has to scroll back to the board."""
    return [Button("Show the battle", ShowBattleButton(each)) for each in entry.battle_ids[:1]]
