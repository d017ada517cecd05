"""The report's page, and its map."""

import re
from collections import Counter
from html.parser import HTMLParser
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards.workshop.layout import BOX_HEIGHT, BOX_WIDTH, lay_out
from bot.cards.workshop.outline import MOST_BOXES, Place, outline_of
from bot.cards.workshop.page import page_of
from bot.cards.workshop.story_map import maps_of
from bot.cards.workshop.transcript import transcript_of
from bot.formats.episode_file.shipped import SHIPPED, shipped_text
from rules.character import Character
from rules.episodes.trials import play_once
from tests.workshop.stories import (
    CIRCLE,
    END,
    NIKON,
    SALT_ROAD,
    choices,
    episode_of,
    figures_for,
    story,
)

ROAD = SALT_ROAD.read_text("utf-8")


class Page(HTMLParser):
    def __init__(self, text, plays, *heroes, size=1):
        super().__init__()
        episode, figures = episode_of(text), figures_for(text, plays, *heroes, size=size)
        transcript = transcript_of(play_once(episode, figures.party, 1, 0))
        self.tags, self.attributes, self._texts = Counter(), [], []
        self.html = page_of(episode, [figures], transcript).decode()
        self.feed(self.html)
        self.text = " ".join(" ".join(self._texts).split())

    def handle_starttag(self, tag, attrs):
        self.tags[tag] += 1
        self.attributes += attrs

    def handle_data(self, data):
        self._texts.append(data)


def test_the_page_needs_no_network_and_no_script():
    page = Page(ROAD, 20)
    assert not page.tags.keys() & {"script", "link", "img", "iframe", "object"}
    links = [value for name, value in page.attributes if name in ("href", "src")]
    ids = {value for name, value in page.attributes if name == "id"}
    assert len(links) == 7
    assert all(link[0] == "#" and link[1:] in ids for link in links)
    assert not re.search(r"url\((?!#)|@import", page.html)


def test_an_authors_text_stays_text():
    evil = "<u y7='1'>{{7*7}}"
    text = ROAD.replace("[scenes.song]", f'[scenes."{evil}"]').replace('"road"', f'"{evil}"')
    text = re.sub(r'\b(title|text|label|name|chapter|again) = "', rf"\g<0>{evil}", text)
    page = Page(text, 20, Character(name=evil))
    assert page.tags["u"] == 0
    assert "y7" not in dict(page.attributes)
    assert f"{evil}The salt road" in page.text
    assert page.text.count(evil) > 50


def test_a_share_of_few_plays_is_given_as_a_count():
    rare = '#\nfork = [{ chance = 1, to = "door" }, { to = "out" }]'
    text = story(gate=rare, door=choices("out", "lost"), out=END, lost='end = "defeat"')
    way = figures_for(text, 60, NIKON).choices["door"][0]
    page = Page(text, 60, NIKON)
    assert (
        f"Way 1 {round(100 * way.taken.value)}% {way.taken.part} of {way.taken.part} " in page.text
    )
    assert "can be out by 13 points" in page.text


def test_a_choice_that_decides_the_story_is_marked():
    text = story(door=choices("won", "lost"), won=END, lost='end = "defeat"')
    assert re.search(r"Way 1 \d+% ▲ 100% Way 2 \d+% ▼ 0%", Page(text, 120, NIKON).text)


def test_loops_and_scenes_never_reached_are_named():
    text = Page(CIRCLE, 2).text
    assert re.search("Never reached Not in 2 plays. [^.]*. Scene 4 out Loops", text)
    assert "2 plays never got out: Scene 2 mill wheel One play" in text
    assert "This play never ended" in text


def test_a_deck_is_one_box_and_each_scene_is_shaded_by_its_share():
    episode, figures = episode_of(ROAD), figures_for(ROAD, 60)
    outline = outline_of(episode)
    [drawn] = maps_of(episode, outline, [figures])
    shades = {placed.box.key: placed.box.shade for placed in drawn.boxes}
    assert outline.decks == {"road": [["ledge", "down", "climb", "rescued"], ["song"]]}
    assert shades.keys() == {*episode.scenes, "road"} - {
        "ledge",
        "down",
        "climb",
        "rescued",
        "song",
    }
    assert shades["gate"] == 5 > shades["hunger"] > 0
    assert outline.ways[Place("road", is_deck=True)] == {Place("camp"): "plain"}
    assert outline.ways[Place("fight")] == {Place("coast"): "won", Place("back"): "lost"}


def test_a_long_story_is_drawn_chapter_by_chapter():
    scenes = {f"s{n}": f'next = "s{n + 1}"' for n in range(199)} | {"s199": END}
    scenes["s10"] += '\nchapter = "Out"'
    scenes["s50"] += '\nchapter = "Home"'
    text = story(**scenes)
    episode = episode_of(text)
    maps = maps_of(episode, outline_of(episode), [figures_for(text, 1)])
    assert [each.name for each in maps] == [
        "The opening",
        "Out",
        *(f"Home, {n} of 3" for n in "123"),
    ]
    own = [placed.box.key for each in maps for placed in each.boxes if not placed.is_elsewhere]
    assert own == list(scenes)
    assert [placed.box.key for placed in maps[1].boxes if placed.is_elsewhere] == ["s50"]


def test_a_scene_that_all_chapters_share_does_not_draw_them_together():
    scenes = {"hub": choices("a30", "b30")}
    for chapter in "ab":
        scenes |= {f"{chapter}{n}": f'next = "{chapter}{n + 1}"' for n in range(39)}
        scenes[f"{chapter}0"] += f'\nchapter = "{chapter}"'
        scenes[f"{chapter}29"] = 'next = "hub"'
        scenes[f"{chapter}39"] = END if chapter == "b" else 'next = "b0"'
    parts = outline_of(episode_of(story(**scenes).replace('start = "hub"', 'start = "a0"'))).parts
    found = {part.name: {place.key[0] for place in part.places} for part in parts}
    assert found == {"a": {"a"}, "b": {"b"}, "Outside the chapters": {"h"}}


@pytest.mark.parametrize("name", SHIPPED)
def test_each_scene_of_ours_is_on_the_map_once(name):
    episode = episode_of(shipped_text(name))
    outline = outline_of(episode)
    keys = [place.key for part in outline.parts for place in part.places if not place.is_deck]
    keys += [key for deck in outline.decks.values() for encounter in deck for key in encounter]
    assert sorted(keys) == sorted(episode.scenes)
    assert max(len(part.places) for part in outline.parts) <= MOST_BOXES
    assert "One play" in Page(shipped_text(name), 1, size=episode.heroes[0]).text


@given(st.lists(st.sampled_from(list(product(range(10), repeat=2))), max_size=25, unique=True))
def test_any_graph_is_laid_out_with_every_arrow_and_no_box_on_another(arrows):
    layout = lay_out(10, arrows)
    assert (set(layout.boxes), set(layout.paths)) == (set(range(10)), set(arrows))
    for x, y in layout.boxes.values():
        assert BOX_WIDTH / 2 <= x <= layout.width - BOX_WIDTH / 2
        assert BOX_HEIGHT / 2 <= y <= layout.height - BOX_HEIGHT / 2
    for a, b in combinations(layout.boxes.values(), 2):
        assert abs(a.x - b.x) > BOX_WIDTH or abs(a.y - b.y) > BOX_HEIGHT
    assert lay_out(10, arrows) == layout
