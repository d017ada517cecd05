"""Who runs which errand, and how often."""

from collections.abc import Awaitable, Callable
from random import Random
from typing import NamedTuple

from tools.soak.client import Client
from tools.soak.coverage import Coverage
from tools.soak.errands import battles, episodes, rolls, screen, table
from tools.soak.people import GUIDE, HOST, JUDGE, MANAGER, Person


class Errand(NamedTuple):
    run: Callable[[Client, Random], Awaitable[None]]
    # Its chance at each turn of the one who runs it.
    chance: float
    # The commands and controls that it is for. Until all have been played, it is run more often.
    aims: tuple[str, ...] = ()


_CHANCE_WHILE_NEEDED = 0.3
_ERRANDS = {
    MANAGER: [
        Errand(table.set_the_tables, 0.05),
        Errand(table.move_a_game, 0.1, ("/table import", "nightfall.page", "fallen")),
        Errand(table.go_to_the_brink, 0.08),
        Errand(table.fall_silent, 0.12),
        Errand(table.think_of_erasing, 0.02, ("erase.ask",)),
        Errand(table.lend_a_channel, 0.01, ("/campaign link", "/campaign unlink")),
        Errand(table.name_and_unset_a_gm, 0.01, ("gm.clear",)),
    ],
    HOST: [
        Errand(battles.fight_it_out, 0.04, ("tools.undo", "board.story")),
        Errand(battles.share_the_loot, 0.04, ("loot.form", "end.camp")),
        Errand(
            battles.use_gm_tools, 0.03, ("tools.aim", "tools.pass", "tools.bring", "board.next")
        ),
        Errand(battles.try_a_tactic, 0.03, ("move", "move.form", "/battle vision")),
        Errand(battles.miss_and_burn, 0.01, ("attack.burn", "board.burn", "overreach.page")),
        Errand(battles.name_the_damage, 0.03, ("hits.form",)),
        Errand(battles.lead_two_heroes, 0.02, ("move.shield", "end.door", "end.fate")),
    ],
    JUDGE: [
        Errand(screen.use_the_screen, 0.06, ("screen.award", "screen.battle", "screen.close")),
        Errand(screen.read_the_recaps, 0.02, ("recap.page", "screen.note")),
        Errand(rolls.fail_a_call, 0.02, ("call.pray", "burn.pick", "call.overreach")),
        Errand(rolls.fail_in_a_match, 0.02, ("match.burn", "match.side", "match.overreach")),
        Errand(rolls.rage_until_night, 0.01, ("/madness", "/berserk fury", "/berserk night")),
        Errand(rolls.read_the_log, 0.02, ("entry", "reveal.pick")),
    ],
    GUIDE: [
        Errand(episodes.test_a_file, 0.01, ("episode.test",)),
        Errand(episodes.change_who_may_start, 0.02, ("episode.access", "episode.set_access")),
        Errand(episodes.guide_a_game, 0.03, ("scene.count", "scene.choose", "scene.burn")),
        Errand(episodes.leave_one_in_peril, 0.12),
        Errand(episodes.play_an_episode, 1),
    ],
}


def choose_errand(random: Random, coverage: Coverage, person: Person) -> Errand | None:
    """Or none, which leaves that person's turn to chance."""
    errands = _ERRANDS.get(person, [])
    needed = [each for each in errands if not all(coverage.played[aim] for aim in each.aims)]
    if needed and random.random() < _CHANCE_WHILE_NEEDED:
        return random.choice(needed)
    return next((each for each in errands if random.random() < each.chance), None)
