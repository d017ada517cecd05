"""How each kind of entry is shown. A kind that is missing here fails a test."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from bot.cards.core import free_dice_lines, headings, narration, opening_lines, speech, titles
from bot.cards.core.narration import Narration
from bot.cards.core.opening_lines import Opening
from bot.cards.core.titles import Title
from bot.play.core.entry_view import EntryView
from bot.store.entry import EntryContent
from bot.store.kinds import EntryKind


class Presentation(NamedTuple):
    title: Title
    opening: Opening = opening_lines.fixed()
    # What tells each character's part. A move in a round tells of all at once.
    told_by: Literal["beats", "changes", "opening", "move"] = "beats"
    narration: Narration = narration.by_beats
    quotes_its_text: bool = True
    # On its own card, and not in the log.
    explanation: str = ""
    # Pathos is worked out from other numbers, so no beat or change tells that it moved.
    may_move_pathos: bool = False
    # Heads the list of foes who have no lines of their own. With None, they are not listed.
    foe_list_prefix: str | None = None
    # How a round's story tells it, unless it is a move. One with no card of its own is told whole.
    on_the_board: Literal["whole", "title"] | None = None
    # What its heading in the log adds to its title.
    heading_adds: Callable[[EntryView], str] = headings.nothing


PRESENTATIONS: dict[EntryKind, Presentation] = {
    "check": Presentation(titles.action(), narration=narration.check, heading_adds=headings.hubris),
    "pray": Presentation(
        titles.action("prayer"),
        opening_lines.fixed(
            "A prayer needs a 1 or a 6. A 2 or a 4 fails but teaches, and a 3 or a 5 jinxes."
        ),
        narration=narration.prayer,
    ),
    "burn": Presentation(
        titles.action("burn"), narration=narration.check, heading_adds=headings.hubris
    ),
    "overreach": Presentation(
        titles.named("Overreach"), opening_lines.overreach, on_the_board="title"
    ),
    "madness": Presentation(titles.madness, heading_adds=headings.madness),
    "roll": Presentation(
        free_dice_lines.title, free_dice_lines.opening, "opening", heading_adds=headings.roller
    ),
    "reveal": Presentation(titles.of_parent("revealed"), told_by="opening"),
    "call": Presentation(titles.call),
    "rite": Presentation(titles.named("Rite"), heading_adds=headings.madness),
    "fury": Presentation(titles.named("Fury"), heading_adds=headings.madness),
    "night": Presentation(
        titles.night, narration=narration.night, heading_adds=headings.heroes_if_several
    ),
    "grow": Presentation(titles.named("Growth spent"), heading_adds=headings.rise),
    "new": Presentation(
        titles.new_character, opening_lines.birth_dice, "opening", narration.always("birth")
    ),
    "swap": Presentation(titles.named("Swap"), may_move_pathos=True),
    "pregen": Presentation(titles.new_character, narration=narration.always("birth")),
    "paste": Presentation(titles.new_character),
    "import": Presentation(titles.new_character),
    "edit": Presentation(titles.named("Sheet edited"), told_by="changes", may_move_pathos=True),
    "prelude": Presentation(titles.named("Prelude")),
    "delete": Presentation(
        titles.named("Deleted"),
        opening_lines.fixed(
            "The sheet is gone, and its name is free. Its entries stay in the log."
        ),
        "opening",
    ),
    "damage": Presentation(titles.damage, on_the_board="title", heading_adds=headings.dealer),
    "heal": Presentation(
        titles.named("Healed"),
        narration=narration.healing,
        on_the_board="title",
        heading_adds=headings.heroes_if_several,
    ),
    "adjust": Presentation(titles.named("Adjusted by the GM"), may_move_pathos=True),
    "mark": Presentation(
        titles.mark, on_the_board="title", heading_adds=headings.heroes_if_several
    ),
    "assign": Presentation(titles.named("Handed over"), told_by="changes"),
    "foe": Presentation(titles.new_foes, foe_list_prefix=""),
    "battle": Presentation(titles.plain("A battle begins")),
    "join": Presentation(titles.join, foe_list_prefix=""),
    "leave": Presentation(titles.named("Leaves the battle"), on_the_board="title"),
    "vision": Presentation(titles.named("Vision"), on_the_board="whole"),
    "invoke": Presentation(titles.named("Invocation"), on_the_board="whole"),
    "contest": Presentation(
        titles.contest,
        narration=narration.contest,
        explanation="The greater margin wins the difference, in saved advantages.",
        on_the_board="title",
    ),
    "end": Presentation(
        titles.plain("The battle ends"),
        narration=narration.always("battle_end"),
        may_move_pathos=True,
        foe_list_prefix="Foes retired: ",
        heading_adds=headings.heroes,
    ),
    "attack": Presentation(
        titles.attack, told_by="move", narration=narration.blow, heading_adds=headings.fall
    ),
    "shield": Presentation(titles.named("Shield"), told_by="move"),
    "feat": Presentation(titles.action("feat"), told_by="move", narration=narration.move),
    "terrify": Presentation(titles.action("terrify"), told_by="move", narration=narration.move),
    "flee": Presentation(titles.action("flee"), told_by="move", narration=narration.move),
    "nerve": Presentation(
        titles.plain("A test of nerve"), told_by="move", narration=narration.nerve
    ),
    "hold": Presentation(titles.plain("Foes lose their turn"), told_by="move"),
    "fate": Presentation(titles.named("Death's Door"), narration=narration.fate),
    "pass": Presentation(titles.named("Passes")),
    "fight_out": Presentation(titles.named("Fights it out")),
    "fight_out_end": Presentation(titles.named("Stops fighting it out")),
    "foes_turn": Presentation(titles.plain("The foes act")),
    "round": Presentation(titles.new_round),
    "aim": Presentation(titles.plain("The GM aims the foes"), told_by="opening"),
    "withdraw": Presentation(titles.withdrawal, on_the_board="title"),
    "rest": Presentation(
        titles.plain("The party rests"),
        narration=narration.always("heal"),
        on_the_board="title",
        heading_adds=headings.heroes,
    ),
    "deed": Presentation(
        titles.plain("A deed"), may_move_pathos=True, heading_adds=headings.heroes
    ),
    "session": Presentation(titles.plain("A session begins")),
    "session_end": Presentation(titles.plain("The session ends")),
    "note": Presentation(titles.plain("The GM's note")),
    "match": Presentation(titles.match, told_by="opening"),
    "concede": Presentation(titles.named("Concedes the match")),
    "roll_out": Presentation(titles.named("Rolls the match out")),
    "close": Presentation(titles.of_parent("closed by the GM")),
    "episode": Presentation(titles.plain("An episode opens")),
    "enlist": Presentation(titles.named("Joins the episode")),
    "quit": Presentation(titles.named("Leaves the episode")),
    "vote": Presentation(titles.named("Votes")),
    "scene": Presentation(titles.scene, may_move_pathos=True, quotes_its_text=False),
    "episode_end": Presentation(titles.plain("The episode ends"), quotes_its_text=False),
    "offer": Presentation(
        titles.offer, may_move_pathos=True, quotes_its_text=False, heading_adds=headings.heroes
    ),
    "face": Presentation(titles.named("Faces it"), narration=narration.faced),
    "spare": Presentation(titles.plain("Spared")),
    "welcome": Presentation(titles.plain("The story goes on"), quotes_its_text=False),
    "story_edit": Presentation(titles.plain("A GM changes an episode's flags or counters")),
    "aside": Presentation(titles.plain("The episode is put aside")),
    "take_up": Presentation(titles.plain("An episode is taken up")),
    "resume": Presentation(titles.plain("The episode goes on")),
    "episode_add": Presentation(titles.plain("An episode is added")),
    "episode_open": Presentation(titles.plain("An episode is opened to players")),
    "episode_keep": Presentation(titles.plain("An episode is kept for GMs")),
    "episode_remove": Presentation(titles.plain("An episode is removed")),
    "gear": Presentation(titles.named("Gear"), told_by="changes"),
    "portrait": Presentation(titles.named("Portrait changed"), told_by="opening"),
    "give": Presentation(titles.gift, opening_lines.gift, "opening"),
    "share": Presentation(titles.plain("Shared among the party"), told_by="changes"),
    "say": Presentation(speech.title, speech.lines, "opening", quotes_its_text=False),
    "undo": Presentation(
        titles.of_parent("undone"),
        told_by="changes",
        may_move_pathos=True,
        heading_adds=headings.heroes,
    ),
    "settings": Presentation(titles.plain("Settings changed"), opening_lines.setting_changes),
    "table_import": Presentation(titles.plain("A game is imported"), opening_lines.table_import),
    "erase": Presentation(titles.plain("Data erased"), opening_lines.erasure),
}


def presentation_of(entry: EntryContent) -> Presentation:
    """The burn of a move in a round is told as that move."""
    return PRESENTATIONS[entry.rolled_move or entry.kind]
