"""What each kind of entry means, said once. A kind that is missing here fails a test.

Code that treats several kinds alike asks their policy, and keeps no list of its own.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from bot.store.kinds import EntryKind


class Final(NamedTuple):
    """It cannot be undone. This is what it is, and what to do instead."""

    advice: str


class Policy(NamedTuple):
    # Who may undo their own: any player, whoever may edit sheets, or only a GM.
    # Whatever the kind, dice and grave results take a GM.
    undo: Literal["player", "editor", "gm"] | Final
    # All that came of it is undone with it.
    undoes_children: bool = False
    # It may be one of the many entries of a foes' turn, which a bare /undo takes back whole.
    in_the_foes_turn: bool = False
    # When a scene opens it, it can be undone only with that scene.
    undone_with_its_scene: bool = False

    # It is a check or a prayer, which can be burned.
    is_action: bool = False
    # It is part of its parent's roll, and shares its secret.
    follows_parent: bool = False
    # It uses up its first character's turn in a round.
    is_turn: bool = False
    # It hands gear over. That ends no offer of a burn or a swap.
    is_gift: bool = False
    # It changes nothing in play, so it stands in the way of no undo, burn or Confirm.
    is_quiet: bool = False
    # It is about other entries. It is never live, and nobody's latest.
    is_meta: bool = False
    # It changes earlier entries, which spoils an export that is under way.
    rewrites_the_past: bool = False
    # A new hero may have it, and still be in the making.
    is_a_making_step: bool = False
    # What it does to the deadline of the battle, call or match that it belongs to.
    deadline: Literal["restarts", "ends"] | None = None

    # A stretch of time with none of these, such as one spent on sheets, is not a session.
    is_play: bool = False
    # It starts or resumes a battle or an episode. Quiet hours then end no session until it closes.
    opens: bool = False
    # It ends one, puts it aside or settles what it left, and is no move in it.
    closes: bool = False
    # Its text is the title of an episode, and so outlasts the erasure of whoever pressed for it.
    has_an_episodes_title: bool = False
    # It does not show that a campaign is played in its channel.
    is_aside: bool = False

    # When each character in it gets a heading.
    crowd: Literal["never", "if several", "always"] = "never"
    # One character's log shows that character's part alone.
    parts_stand_alone: bool = False
    # Unless it is secret, it shows the channel any hidden foe that is in it.
    reveals_foes: bool = False
    # It is part of a GM's preparations, and a player's log leaves it out.
    is_for_gms: bool = False


POLICIES: dict[EntryKind, Policy] = {
    "check": Policy("gm", is_action=True, reveals_foes=True, is_play=True),
    "pray": Policy("gm", is_action=True, is_play=True),
    "burn": Policy("gm", follows_parent=True),
    "overreach": Policy("gm", follows_parent=True, crowd="if several", reveals_foes=True),
    "madness": Policy("gm", is_play=True),
    "roll": Policy("gm", is_aside=True),
    "reveal": Policy(
        Final("a reveal: undo the roll itself instead"),
        follows_parent=True,
        reveals_foes=True,
        is_meta=True,
    ),
    "call": Policy(
        "gm", undoes_children=True, undone_with_its_scene=True, deadline="restarts", is_play=True
    ),
    "rite": Policy("gm", is_play=True),
    "fury": Policy("gm"),
    "night": Policy("gm", crowd="if several", parts_stand_alone=True, is_play=True),
    "grow": Policy("player"),
    "new": Policy("gm"),
    "swap": Policy("player", is_a_making_step=True),
    "pregen": Policy("editor"),
    "paste": Policy("editor"),
    "import": Policy("editor"),
    "edit": Policy("editor"),
    "prelude": Policy("gm", is_a_making_step=True),
    "delete": Policy(Final("a deletion: bring the hero back with /hero import or /hero paste")),
    "damage": Policy("editor", reveals_foes=True, is_play=True),
    "heal": Policy("editor", crowd="if several", parts_stand_alone=True),
    "adjust": Policy("gm"),
    "mark": Policy("gm", crowd="if several", parts_stand_alone=True),
    "assign": Policy("gm"),
    "foe": Policy("gm", crowd="always", parts_stand_alone=True, undone_with_its_scene=True),
    "battle": Policy(
        "gm", undone_with_its_scene=True, deadline="restarts", is_play=True, opens=True
    ),
    "join": Policy("player", crowd="if several", reveals_foes=True, is_play=True),
    "leave": Policy("gm"),
    "vision": Policy("gm"),
    "invoke": Policy("player"),
    "contest": Policy("gm", crowd="always"),
    "end": Policy(
        "gm", crowd="always", parts_stand_alone=True, deadline="ends", is_play=True, closes=True
    ),
    "attack": Policy("gm", is_action=True, is_turn=True, in_the_foes_turn=True, is_play=True),
    "pass": Policy("player", is_turn=True, is_play=True),
    "shield": Policy("player", is_turn=True, is_play=True),
    "feat": Policy("gm", is_action=True, is_turn=True, is_play=True),
    "terrify": Policy("gm", is_action=True, is_turn=True, is_play=True),
    "flee": Policy("gm", is_action=True, is_turn=True, is_play=True),
    "fight_out": Policy("player", is_play=True),
    "fight_out_end": Policy("player", is_play=True),
    "nerve": Policy("gm", in_the_foes_turn=True),
    "hold": Policy("gm", is_turn=True, in_the_foes_turn=True),
    "fate": Policy("gm", crowd="if several", parts_stand_alone=True, is_play=True, closes=True),
    "foes_turn": Policy("gm", undoes_children=True),
    "round": Policy("gm", deadline="restarts"),
    "aim": Policy("gm", crowd="always", parts_stand_alone=True),
    "withdraw": Policy("gm", crowd="always", parts_stand_alone=True),
    "rest": Policy("gm", crowd="always", parts_stand_alone=True),
    "deed": Policy("gm", crowd="always", parts_stand_alone=True, is_play=True),
    "session": Policy("gm"),
    "session_end": Policy("gm"),
    "note": Policy("gm", is_play=True),
    "match": Policy(
        "player",
        undoes_children=True,
        reveals_foes=True,
        undone_with_its_scene=True,
        deadline="restarts",
        is_play=True,
    ),
    "concede": Policy("player"),
    "roll_out": Policy("player"),
    "close": Policy("gm", deadline="ends"),
    "episode": Policy("gm", opens=True, has_an_episodes_title=True),
    "enlist": Policy("player", is_a_making_step=True),
    "quit": Policy("player"),
    "vote": Policy("player", is_play=True),
    "scene": Policy(
        "gm",
        undoes_children=True,
        crowd="always",
        parts_stand_alone=True,
        deadline="restarts",
        is_play=True,
    ),
    "episode_end": Policy("gm", crowd="always", parts_stand_alone=True, is_play=True, closes=True),
    "offer": Policy("player", crowd="always", is_play=True),
    "face": Policy("gm", is_play=True),
    "spare": Policy("gm", crowd="always", parts_stand_alone=True),
    "welcome": Policy("gm", crowd="always", parts_stand_alone=True),
    "story_edit": Policy("gm"),
    "aside": Policy("gm", crowd="always", parts_stand_alone=True, deadline="ends", closes=True),
    "take_up": Policy("gm", has_an_episodes_title=True),
    "resume": Policy("gm", deadline="restarts", opens=True),
    "episode_add": Policy(Final("an upload: use /episode remove instead"), is_for_gms=True),
    "episode_remove": Policy(Final("a removal: use /episode add instead"), is_for_gms=True),
    "episode_open": Policy(Final("an opening: use Keep for GMs, in Play now"), is_for_gms=True),
    "episode_keep": Policy(Final("a closing: use Open to players, in Play now"), is_for_gms=True),
    "gear": Policy("editor", is_a_making_step=True),
    "give": Policy("editor", reveals_foes=True, is_gift=True),
    "share": Policy("gm", crowd="always", parts_stand_alone=True, is_gift=True, is_play=True),
    "say": Policy("player", reveals_foes=True, is_quiet=True, is_play=True),
    "portrait": Policy(Final("a portrait: upload another with /hero portrait"), is_quiet=True),
    "undo": Policy(
        Final("an undo: do the thing again instead"),
        follows_parent=True,
        crowd="always",
        parts_stand_alone=True,
        is_meta=True,
        rewrites_the_past=True,
        deadline="restarts",
    ),
    "settings": Policy(
        Final("a change of settings: set them back with /table settings"), is_aside=True
    ),
    "table_import": Policy(
        Final("an import: use /campaign delete or /privacy erase instead"), is_meta=True
    ),
    "erase": Policy(
        Final("an erasure: what it removed is gone, so make it anew"),
        rewrites_the_past=True,
        is_aside=True,
    ),
}


def kinds_where(holds: Callable[[Policy], bool]) -> tuple[EntryKind, ...]:
    """The kinds of which this is true, for a query."""
    return tuple(kind for kind, policy in POLICIES.items() if holds(policy))
