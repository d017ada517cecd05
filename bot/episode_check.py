"""`grunt-bot episode check`: validate an episode file, and play it many times."""

from collections import Counter
from pathlib import Path
from typing import get_args

from tqdm import tqdm

from bot.cards.core.words import counted
from bot.formats.episode_file.reader import SIZE_LIMIT, checked_text, read_episode
from bot.formats.unreadable import Unreadable
from rules.dice import Dice, SeededDice
from rules.episodes.autoplay import MOST_SCENES, autoplay
from rules.episodes.episode import Ending, Episode
from rules.episodes.players import RandomPlayers, rolled_hero


def check_episode(path: Path, plays: int, seed: int, heroes: int | None) -> int:
    """Print a report, and return the exit code. With no `heroes`, both ends of its range play."""
    try:
        with path.open("rb") as file:
            episode = read_episode(checked_text(file.read(SIZE_LIMIT + 1)))
    except OSError as error:
        print(f"{path} cannot be read: {error.strerror}.")
        return 1
    except Unreadable as unreadable:
        print(
            *unreadable.faults, f"{counted(len(unreadable.faults), 'fault')} in {path}.", sep="\n"
        )
        return 1
    fewest, most = episode.heroes
    if heroes is not None and not fewest <= heroes <= most:
        print(f"{episode.title} is for {fewest} to {most} heroes: give --heroes in that range.")
        return 1
    print(f"{episode.title}: {counted(len(episode.scenes), 'scene')}, and no fault in the file.")
    for size in [heroes] if heroes else sorted({fewest, most}):
        print("", *_report(episode, size, plays, SeededDice(seed)), sep="\n")
    return 0


def _report(episode: Episode, size: int, plays: int, dice: Dice) -> list[str]:
    party = counted(size, "hero", "heroes")
    results = [
        autoplay(episode, [rolled_hero(dice) for _ in range(size)], dice, RandomPlayers(dice))
        for _ in tqdm(range(plays), party, unit=" plays", leave=False)
    ]
    endings = Counter(each.ending for each in results)
    shares = {each: endings[each] for each in get_args(Ending)}
    if endings[None]:
        shares[f"no end in {MOST_SCENES:,} scenes"] = endings[None]
    reached = set().union(*(each.opened for each in results))
    unreached = [key for key in episode.scenes if key not in reached]
    return [
        f"{party}, {counted(plays, 'play')}",
        *(f"  {name}: {count / plays:.1%}" for name, count in shares.items()),
        f"  deaths: {sum(each.deaths for each in results) / plays / size:.1%} of heroes",
        f"  never reached: {', '.join(unreached) or 'none'}",
    ]
