"""Small stories whose figures are known, and heroes to play them."""

from dataclasses import replace
from pathlib import Path

from bot.formats.episode_file.reader import check_file
from rules.character import Character
from rules.episodes.figures import figures_of
from rules.episodes.trials import Party, play_once, record_of

SALT_ROAD = Path(__file__).parents[1] / "fixtures/salt-road.toml"
NIKON = Character(name="Nikon", agility=4)

END = 'end = "victory"'


def story(top="heroes = [1, 1]", /, **scenes):
    """It starts at the first scene. Each has a title and a text, unless its lines begin with #."""
    parts = [f'title = "Trial"\nstart = "{next(iter(scenes))}"\n{top}\n']
    for place, (key, lines) in enumerate(scenes.items(), 1):
        words = "" if lines.startswith("#") else f'title = "Scene {place}"\ntext = "Text {place}."'
        parts.append(f"[scenes.{key}]\n{words}\n{lines}\n")
    return "".join(parts)


def choices(*targets):
    each = (f'{{ label = "Way {place}", to = "{key}" }}' for place, key in enumerate(targets, 1))
    return f"choices = [{', '.join(each)}]"


# Its way out needs more than the counter can reach by itself.
CIRCLE = story(
    "heroes = [1, 1]\n[counters.laps]",
    gate='next = "mill"',
    mill='effects = { count = { laps = 1 } }\nnext = "wheel"',
    wheel='#\nfork = [{ if = "laps >= 2", to = "out" }, { to = "mill" }]',
    out=END,
)
# Twenty against twenty, who can hardly hurt each other.
SIEGE = story(
    'heroes = [20, 20]\n[cast.wall]\nname = "Wall"\nbody = 15\nweapon = 0\narmour = 9',
    siege='effects = { armour = { name = "Plate", protection = 9 } }\n'
    'battle = { enemies = { wall = 20 }, fearless = true, win = "over", lose = "under" }',
    over=END,
    under='end = "defeat"',
)


def episode_of(text):
    return check_file(text.encode()).episode


def figures_for(text, plays, *heroes, size=1):
    episode, party = episode_of(text), Party(len(heroes) or size, heroes)
    records = (record_of(play_once(episode, party, 1, number)) for number in range(plays))
    return figures_of(episode, party, records)


def doomed(name):
    return replace(NIKON, name=name, madness=7)
