"""The card of a call, where the answers gather."""

from dataclasses import replace

from bot.cards.asides import asides, preface
from bot.cards.battle_buttons import battle_buttons
from bot.cards.beat_lines import beat_lines
from bot.cards.card import Button, Card, Control, Option, Redraw, Tone, control_id
from bot.cards.narration import narrate
from bot.cards.rolls import overreach_hint
from bot.cards.sizes import BODY_LIMIT, length, menus, squeeze
from bot.cards.titles import call_title, verdict
from bot.cards.words import GLOSS, dotted, holdings, indented, listed, mention, name_of, quoted
from bot.play.actions import Action
from bot.play.calls import Call
from rules.folly import may_pray
from rules.madness import BRINK, comes_first
from rules.scores import Score

# With more than this many called, names are cut short and the narration is left out.
_FEW = 12


def call_card(call: Call, *, gm: bool = False) -> Card:
    entry, score = call.entry, call.score
    called = [*(answer.account.sheet for answer in call.answers), *call.waiting]
    of_foes = any(sheet.character.is_foe for sheet in called)
    few = len(called) <= _FEW
    edge = f"with {entry.asked['edge']}" if entry.asked["edge"] else ""
    head = [*quoted(entry.text), dotted(f"d{score.sides}", GLOSS[score], edge)]
    tail = []
    if call.waiting:
        names = ", ".join(name_of(sheet, 50 if few else 20) for sheet in call.waiting)
        tail = ["", f"**Yet to roll:** {names}"]
    if hints := _foe_hints(call) if of_foes else _hints(call):
        tail += ["", *hints]
    blocks = [_answer(answer, gm=gm, few=few) for answer in call.answers]
    blocks = squeeze(blocks, BODY_LIMIT - length([*head, *tail]) - 2 * len(blocks))
    lines = [*head, *(line for block in blocks for line in ("", *block)), *tail]

    successes = sum(answer.roll.success for answer in call.answers)
    tally = f"{successes} of {len(call.answers)} succeeded" if call.answers else ""
    players = sorted({sheet.owner_id for sheet in called if sheet.owner_id and not of_foes})
    return Card(
        call_title(entry),
        lines,
        dotted(tally, "/log has every line" if not few else "", f"#{entry.number}"),
        Tone.OMEN if call.waiting else Tone.PLAIN,
        controls=() if gm else _controls(call, of_foes=of_foes),
        content=" ".join(map(mention, players)),
        pings=players,
        private=gm,
    )


def _answer(answer: Action, *, gm: bool, few: bool) -> list[str]:
    sheet, entry = answer.account.sheet, answer.account.entry
    veil = sheet.character.is_foe and not gm
    name = f"**{name_of(sheet, 50 if few else 14)}**"
    heading = dotted(
        name, verdict(answer.roll, veil=veil) + (" (prayer)" if entry.kind == "pray" else "")
    )
    lines = preface(answer.account) if few else []
    lines += beat_lines(entry.beats, foe=sheet.character.is_foe, gm=gm)
    if veil and len(lines) == 1:
        return [dotted(name, *lines)]
    if not veil:
        cost = ", which gives up that rise" if answer.burn_forfeits_a_rise else ""
        offer = f"may Burn{cost}" if answer.can_burn else ""
        held = dotted(holdings(sheet, gm=gm), offer, f"#{entry.number}")
        lines += asides(answer.account, entry.parts[0]) if few else []
        lines += [*(narrate(entry) if few and not gm else ()), f"Now: {held}"]
    return [heading, *indented(lines)]


def _hints(call: Call) -> list[str]:
    mad = [sheet for sheet in call.waiting if comes_first(sheet.character, call.score)]
    brink = [name_of(sheet, 20) for sheet in mad if sheet.character.madness == BRINK]
    doom = (
        f" **It can doom {listed(brink) if len(brink) <= 3 else 'those at 6'}.**" if brink else ""
    )
    hints = (
        (mad, f"With any madness, this roll brings a madness check.{doom}"),
        (_can_pray(call), "With a score of 1, Pray has twice the chance."),
        (
            any(answer.can_burn for answer in call.answers),
            "Burn spends a blessing or a saved advantage to roll again.",
        ),
    )
    overreached = any(answer.can_overreach for answer in call.answers)
    return [hint for offered, hint in hints if offered] + overreach_hint(call.entry) * overreached


def _foe_hints(call: Call) -> list[str]:
    hit = call.score is Score.BODY and any(answer.roll.success for answer in call.answers)
    return ["If they attacked, each success is a hit: the GM presses Damage."] if hit else []


def _can_pray(call: Call) -> bool:
    return any(may_pray(sheet.character, call.score) for sheet in call.waiting)


def _controls(call: Call, *, of_foes: bool) -> list[Control]:
    number = call.entry.number
    offers = (
        (call.waiting, Button("Roll", control_id("call.roll", number, call.seen), "primary")),
        (_can_pray(call), Button("Pray", control_id("call.pray", number, call.seen), "primary")),
        (
            any(answer.can_burn for answer in call.answers),
            Button("Burn", control_id("call.burn", number, call.seen), "primary"),
        ),
        (
            any(answer.can_overreach for answer in call.answers),
            Button("Overreach", control_id("call.overreach", number)),
        ),
        (of_foes, Button("Peek", control_id("call.peek", number))),
    )
    absent = [Option(sheet.name, str(sheet.id)) for sheet in call.waiting]
    return [
        *(button for offered, button in offers if offered),
        *battle_buttons(call.entry, hit=any(answer.roll.success for answer in call.answers)),
        *menus("GM: roll for the absent", control_id("call.absent", number), absent, many=True),
    ]


def redrawn(call: Call) -> Redraw:
    return Redraw(replace(call_card(call), pings=()))


def burned(result: Call | list[Action]) -> Redraw | Card:
    if isinstance(result, Call):
        return redrawn(result)
    options = [Option(each.account.sheet.name, str(each.account.entry.number)) for each in result]
    return Card(
        "Burn", ["For whom?"], controls=menus("Burn for", "burn.pick", options), private=True
    )


def failures_card(call: Call) -> Card:
    options = [
        Option(
            answer.account.sheet.name,
            str(answer.account.entry.number),
            f"overreach {answer.roll.overreach}",
        )
        for answer in call.answers
        if answer.can_overreach and not answer.account.sheet.deleted
    ]
    if not options:
        return Card(content="Every overreach here has been used: see /log.", private=True)
    controls = menus("Pick a failure", "overreach.pick", options)
    return Card("Overreach", ["Whose failure has a price?"], controls=controls, private=True)
