"""How each kind of entry is treated. A kind that is missing here fails a test."""

from typing import Literal, NamedTuple

from bot.store.entry import EntryContent
from bot.store.kinds import EntryKind


class Final(NamedTuple):
    """It cannot be undone. This is what it is, and what to do instead."""

    advice: str


class Policy(NamedTuple):
    # Who may undo their own: any player, whoever may edit sheets, or only a GM.
    # Whatever the kind, dice and grave results take a GM.
    undo: Literal["player", "editor", "gm"] | Final
    # It is a check or a prayer, which can be burned.
    is_action: bool = False
    # It is part of its parent's roll, and shares its secret.
    follows_parent: bool = False
    # All that came of it is undone with it.
    undoes_children: bool = False
    # When each character in it gets a heading.
    crowd: Literal["never", "if several", "always"] = "never"
    # One character's log shows that character's part alone.
    parts_stand_alone: bool = False
    # Unless it is secret, it shows the channel any hidden foe that is in it.
    reveals_foes: bool = False
    # It uses up its first character's turn in a round.
    is_turn: bool = False


POLICIES: dict[EntryKind, Policy] = {
    "check": Policy("gm", is_action=True, reveals_foes=True),
    "pray": Policy("gm", is_action=True),
    "burn": Policy("gm", follows_parent=True),
    "overreach": Policy("gm", follows_parent=True, crowd="if several", reveals_foes=True),
    "madness": Policy("gm"),
    "roll": Policy("gm"),
    "reveal": Policy(
        Final("a reveal: undo the roll itself instead"), follows_parent=True, reveals_foes=True
    ),
    "call": Policy("gm", undoes_children=True),
    "rite": Policy("gm"),
    "fury": Policy("gm"),
    "night": Policy("gm", crowd="if several", parts_stand_alone=True),
    "grow": Policy("player"),
    "new": Policy("gm"),
    "swap": Policy("player"),
    "pregen": Policy("editor"),
    "paste": Policy("editor"),
    "import": Policy("editor"),
    "edit": Policy("editor"),
    "prelude": Policy("gm"),
    "delete": Policy(Final("a deletion: bring the hero back with /hero import or /hero paste")),
    "damage": Policy("editor", reveals_foes=True),
    "heal": Policy("editor", crowd="if several", parts_stand_alone=True),
    "adjust": Policy("gm"),
    "mark": Policy("gm", crowd="if several", parts_stand_alone=True),
    "assign": Policy("gm"),
    "foe": Policy("gm", crowd="always", parts_stand_alone=True),
    "battle": Policy("gm"),
    "join": Policy("player", crowd="if several", reveals_foes=True),
    "leave": Policy("gm"),
    "vision": Policy("gm"),
    "invoke": Policy("player"),
    "contest": Policy("gm", crowd="always"),
    "end": Policy("gm", crowd="always", parts_stand_alone=True),
    "attack": Policy("gm", is_action=True, is_turn=True),
    "pass": Policy("player", is_turn=True),
    "shield": Policy("player", is_turn=True),
    "feat": Policy("gm", is_action=True, is_turn=True),
    "terrify": Policy("gm", is_action=True, is_turn=True),
    "flee": Policy("gm", is_action=True, is_turn=True),
    "nerve": Policy("gm"),
    "hold": Policy("gm", is_turn=True),
    "fate": Policy("gm", crowd="if several", parts_stand_alone=True),
    "foes_turn": Policy("gm", undoes_children=True),
    "round": Policy("gm"),
    "aim": Policy("gm", crowd="always", parts_stand_alone=True),
    "withdraw": Policy("gm", crowd="always", parts_stand_alone=True),
    "rest": Policy("gm", crowd="always", parts_stand_alone=True),
    "deed": Policy("gm", crowd="always", parts_stand_alone=True),
    "session": Policy("gm"),
    "session_end": Policy("gm"),
    "note": Policy("gm"),
    "match": Policy("player", undoes_children=True, reveals_foes=True),
    "concede": Policy("player"),
    "roll_out": Policy("player"),
    "close": Policy("gm"),
    "episode": Policy("gm"),
    "enlist": Policy("player"),
    "quit": Policy("player"),
    "vote": Policy("player"),
    "scene": Policy("gm", undoes_children=True, crowd="always", parts_stand_alone=True),
    "episode_end": Policy("gm", crowd="always", parts_stand_alone=True),
    "episode_add": Policy(Final("an upload: use /episode remove instead")),
    "episode_remove": Policy(Final("a removal: use /episode add instead")),
    "gear": Policy("editor"),
    "give": Policy("editor", reveals_foes=True),
    "say": Policy("player", reveals_foes=True),
    "portrait": Policy(Final("a portrait: upload another with /hero portrait")),
    "undo": Policy(
        Final("an undo: do the thing again instead"),
        follows_parent=True,
        crowd="always",
        parts_stand_alone=True,
    ),
    "settings": Policy(Final("a change of settings: set them back with /table settings")),
    "table_import": Policy(Final("an import: use /campaign delete or /privacy erase instead")),
    "erase": Policy(Final("an erasure: what it removed is gone, so make it anew")),
}


def policy_of(entry: EntryContent) -> Policy:
    return POLICIES[entry.kind]


def origin_of(entry: EntryContent) -> int:
    """The first entry of the roll that this one belongs to."""
    return entry.parent if entry.parent and policy_of(entry).follows_parent else entry.number


def is_crowd(entry: EntryContent) -> bool:
    """Whether each character in this entry is told under a heading."""
    crowd = policy_of(entry).crowd
    return crowd == "always" or (crowd == "if several" and len(entry.parts) > 1)
