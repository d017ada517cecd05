import doctest
import re
from dataclasses import replace

import pytest

from bot.formats.episode_file.reader import check_file
from bot.formats.upload import read_upload
from rules import READY_MADE
from rules.character import Item, Weapon
from tools.manual import DOCS, PAGES, all_commands

MANUAL = [*sorted(DOCS.parent.glob("*.md")), *sorted(DOCS.glob("*.md"))]


@pytest.mark.parametrize("name", PAGES)
def test_a_generated_page_is_in_step_with_the_code(name):
    assert (DOCS / name).read_text("utf-8") == PAGES[name](), "run `make docs`"


def test_the_python_example_runs():
    results = doctest.testfile(
        str(DOCS / "architecture.md"), module_relative=False, encoding="utf-8"
    )
    assert (results.failed, results.attempted) == (0, 4)


def test_the_example_files_read_as_eteus():
    text, hero = re.findall(r"```\w+\n(.*?)```", (DOCS / "files.md").read_text("utf-8"), re.DOTALL)
    eteus = replace(READY_MADE["Eteus"], people="Son of Nestor, of Pylos")
    assert read_upload("a", hero).character() == replace(
        eteus, skills=("Riding",), items=(Item("Drachmas", 12),)
    )
    weapons = (*eteus.weapons, Weapon("Father's sword", 3, "unskilled"))
    typed = replace(eteus, deeds=12, weapons=weapons, skills=("riding", "climbing"))
    items = (Item("rope"), Item("drachmas", 12))
    assert read_upload("a", text).character() == replace(typed, items=items)


def test_the_page_on_writing_an_episode_has_a_good_example():
    page = (DOCS / "writing-episodes.md").read_text("utf-8")
    [example] = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert check_file(example.encode()).episode.title == "The dry well"


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")([\w./-]+)[)"#]', page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    for name, anchor in re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", page.read_text("utf-8")):
        text = (page.parent / (name or page.name)).read_text("utf-8").lower()
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_every_command_that_a_card_or_a_page_names_exists():
    subcommands = {}
    for top, *sub in map(str.split, all_commands()):
        subcommands.setdefault(top, []).extend(sub)
    bot = DOCS.parent / "bot"
    sources = [*bot.glob("cards/**/*.py"), *bot.glob("play/**/*.py"), *bot.glob("demo/*.py")]
    for path in sources + [
        page for page in MANUAL if page.name not in ("hosting.md", "postgres.md")
    ]:
        for top, sub in re.findall(r"[ `\"]/([a-z]+)\b(?: ([a-z]+))?", path.read_text("utf-8")):
            assert top in subcommands, (path.name, top)
            assert not (sub and subcommands[top]) or sub in subcommands[top], (path.name, top, sub)
