"""Conditions, and the faults and warnings of counters, forks, offers and decks."""

import pytest

from bot.formats.episode_file.reader import check_file, read_episode
from bot.formats.unreadable import Unreadable
from rules.dice import SeededDice
from rules.episodes import conditions as asks
from rules.episodes.autoplay import autoplay
from rules.episodes.conditions import Comparison
from rules.episodes.players import RandomPlayers, rolled_hero
from tests.episodes.files import RELEASED, SALT_ROAD, changed, faults_of
from tests.episodes.table import file_of

END = 'end = "victory"'


def asking(condition):
    return changed(SALT_ROAD, 'if = "food = 0"', f'if = "{condition}"')


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Famous ", asks.FlagIsSet("famous")),
        ("Fóod<=2", asks.CounterIs("food", Comparison("<=", 2))),
        ("food == 1,000", asks.CounterIs("food", Comparison("=", 1000))),
        ("heroes ≥ 3", asks.HeroesAre(Comparison(">=", 3))),
        ("visits > 1", asks.VisitsAre(Comparison(">", 1))),
        ("with Goatherd", asks.With("goatherd")),
        ("Endurance < 5", asks.NumberIs("stamina", Comparison("<", 5))),
        ("HP = 1", asks.NumberIs("hp", Comparison("=", 1))),
        ("has Linen, shield and helmet", asks.Has("Linen, shield and helmet")),
        ("has 1,200 Drachmas", asks.Has("Drachmas", 1200)),
        ("knows Old songs", asks.Knows("Old songs")),
        ("Named Alexander", asks.Named("Alexander")),
        ("is a Berserker", asks.Is("berserker")),
        ("lead is raging", asks.OfTheLead(asks.Is("raging"))),
        ("lead wit >= 5", asks.OfTheLead(asks.NumberIs("wit", Comparison(">=", 5)))),
    ],
)
def test_a_condition_is_read(typed, read):
    episode = check_file(asking(typed).encode()).episode
    assert episode.scenes["camp"].also[0].conditions.only_if == (read,)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("famos", "(did you mean “famous”?): a condition is a flag that a scene sets, or is like"),
        ("fod <= 2", "(did you mean “food”?)"),
        ("witt >= 5", "(did you mean “wit”?)"),
        ("knwos Climbing", "(did you mean “knows Climbing”?)"),
        ("with goathred", "(did you mean “goatherd”?)"),
        ("is berserk", "(did you mean “berserker”?): use one of berserker, raging"),
        ("food", "compare it, as in food >= 1"),
        ("food != 2", "use = under unless"),
        ("food => 2", "use <, <=, =, >= or >"),
        ("food >= day", "must be a whole number"),
        ("food >= -1", "must be a whole number"),
        ("has Drachmas >= 10", "has 10 Drachmas"),
        ("has 0 Drachmas", "from 1"),
        ("has 10", "Name the item"),
        ("has Rope and knows Climbing", "several conditions"),
        ("has Rope or famous", "several conditions"),
        ("food > 1 and day < 3", "several conditions"),
        ("not famous", "under unless"),
        ("has no Rope", "under unless"),
        ("lead famous", "a condition is"),
        ("lead food > 1", "only a counter"),
        ("", "a condition is"),
    ],
)
def test_a_slip_in_a_condition_is_named(typed, words):
    [fault] = faults_of(asking(typed))
    assert fault.startswith("Scene “camp”, also 1 if: ")
    assert words in fault


CROWS = 'text = "The salt gets there without you."\nend = "defeat"'
WAITING = changed(SALT_ROAD, CROWS, 'text = "Another comes."')
RESCUED = "[scenes.rescued]"


@pytest.mark.parametrize(
    ("right", "typed", "words"),
    [
        (RESCUED, f'{RESCUED}\nagain = "Again."', "no card would show again"),
        (RESCUED, f'{RESCUED}\nalso = [{{ text = "So." }}]', "no card would show also"),
        (RESCUED, f'{RESCUED}\noffers = [{{ label = "So" }}]', "no card would show offers"),
        ('raise = "agility"', "rite = true", "no card would show the rite"),
        ('text = "Everyone looks at {hero}."', "", "only a scene with next or fork"),
        ('title = "Down"', "", "title: is missing"),
        ('  { to = "camp" },\n', '  { chance = 5, to = "camp" },\n', "last line that always"),
        ('draw = "road"', 'draw = "road", to = "camp"', "either a scene"),
        ('draw = "road"', 'draw = "raod"', "there is no deck “raod” (did you mean “road”?)"),
        ("chance = 3", "chance = 7", "6 or less"),
        (CROWS, 'text = "So."\nnext = "camp"', "must have an end, or no way on"),
        ('title = "Rotten rock"', 'title = "R"\noffers = [{ label = "So" }]', "go with check"),
        ('heal = "d6"', "rite = true", "offers 1: cannot have the rite"),
        ("effects = { wounds = 1 }", "effects = { rite = true }", "offers 2: cannot have the rite"),
        ('"Sleep"', '"{hero} sleeps"', "offers 1 label: cannot have {hero}"),
        ('"Sleep"', '"Sleep"\nfailure = { text = "No." }', "only for an offer with a check"),
        ('"Sleep"', '"Sleep"\nnext = "camp"', "is a scene's own"),
        ('title = "Down"', 'title = "Down"\npicks = 1', "only for a scene with offers"),
        ('title = "Down"', 'title = "Down"\nif = "famous"', "only for a scene in a deck"),
        ('title = "Down"', 'title = "Down"\nwounds = 1', "it is an effect"),
        ("[cast.keeper]", "[counters.Fear]\n[cast.keeper]", "would misread"),
        ("[cast.keeper]", "[counters.hero]\n[cast.keeper]", "would misread"),
        ("[cast.keeper]", '[counters."a>b"]\n[cast.keeper]', "would misread"),
        ("[cast.keeper]", "[counters.Food]\n[cast.keeper]", "would be taken for “food”"),
        ("count = { food = 1 }", "count = { food = 1, Food = 1 }", "one thing twice"),
        ("{ Drachmas = 12 }", "{ Drachmas = 12, drachmas = 1 }", "one thing twice"),
        ("{ Drachmas = 12 }", "{ Drachmas = 0 }", "1 or more"),
        ('"2d6"', '"21d6"', "too many dice"),
        ('"2d6"', '"2d6 coins"', "not an amount"),
        ('"2d6"', '"2d6<=7"', "not an amount"),
        ('"2d6"', '"7"', "has no die"),
        ('heal = "d6"', 'heal = "-d6"', "below 0"),
        ('lower = "strength"', 'lower = "body"', "use one of strength"),
        ('"lowest stamina"', '"weakest"', "must be like"),
        ('"lowest stamina"', '"lowest stamna"', "did you mean “stamina”"),
        ('"Hides"', '"Hide"', "did you mean “Hides”"),
        ('unflag = ["famous"]', 'unflag = ["famed"]', "there is no flag"),
        ("discord = 1", "wit = 1", "there is no mania"),
    ],
)
def test_one_slip_is_one_fault_and_no_table_file_brings_it_in(right, typed, words):
    text = changed(SALT_ROAD, right, typed)
    [fault] = faults_of(text)
    assert words in fault
    with pytest.raises(Unreadable, match=fault[:12]):
        read_episode(text)


@pytest.mark.parametrize(
    ("right", "typed"),
    [
        ('"Walk on", to = "camp"', '"Walk on", to = "crows"'),
        ("[scenes.crows]", '[scenes.crows]\ndeck = "road"'),
        ('start = "gate"', 'start = "crows"'),
    ],
)
def test_nothing_else_leads_to_the_scene_that_waits_for_a_new_hero(right, typed):
    assert check_file(WAITING.encode()).warnings == ()
    assert "may open only when all die" in faults_of(changed(WAITING, right, typed))[0]


def test_a_circle_with_no_text_is_a_fault_unless_it_can_be_left():
    text = file_of(a='choices = [{ label = "A", to = "b" }, { label = "Z", to = "z" }]', z=END)
    circle = '[scenes.b]\nnext = "c"\n[scenes.c]\nfork = [{ chance = 1, to = "%s" }, { to = "b" }]'
    assert ["circle" in fault for fault in faults_of(text + circle % "c")] == [True, True]
    assert check_file((text + circle % "z").encode()).warnings == ()


def test_a_deck_that_no_fork_draws_from_is_a_fault():
    faults = faults_of(changed(SALT_ROAD, '{ draw = "road" },', ""))
    assert "Scene “song”: it cannot be reached: no fork draws from “road”." in faults


def test_only_allies_who_can_be_there_count_towards_a_full_battle():
    def story(before="", after=""):
        battle = 'battle = { enemies = { thug = 33 }, win = "d", lose = "d" }'
        ally = 'effects = { allies = ["thug"] }\nnext = '
        return file_of(a=f'{ally}"b"', b=f'{before}\nnext = "c"', c=battle, d=f"{after}\n{END}")

    two = 'effects = { allies = ["thug", "thug"] }'
    assert check_file(story(after=two).encode())
    assert check_file(story('effects = { allies = ["thug"] }').encode())
    assert "41 fighters (heroes 6, allies 2)" in faults_of(story(two))[0]
    assert check_file(story('effects = { dismiss = ["thug"] }').replace("33", "34").encode())


def choosing(*conditions, flags='"key"', label="Door {}"):
    choices = (
        f'{{ label = "{label.format(n)}", to = "z", {each} }}' for n, each in enumerate(conditions)
    )
    return file_of(a=f"effects = {{ flags = [{flags}] }}\nchoices = [{', '.join(choices)}]", z=END)


@pytest.mark.parametrize(
    ("conditions", "may_all_close"),
    [
        (['if = "key"', ""], False),
        (['if = "key"', 'unless = "key"'], False),
        (['if = "wit < 3"', 'if = "wit = 3"', 'if = "wit > 3"'], False),
        (['if = "heroes = 1"', 'if = "heroes >= 2"'], False),
        (['if = "wit < 3"', 'if = "wit > 3"'], True),
        (['if = "key"', 'if = "key"'], True),
        (['if = "key"', "cost = { Rope = 1 }"], True),
        (['if = ["key", "wit > 3"]', 'unless = "key"'], True),
    ],
)
def test_choices_that_may_all_be_closed_get_a_warning(conditions, may_all_close):
    warnings = check_file(choosing(*conditions).encode()).warnings
    assert ["every choice has" in each for each in warnings] == [True] * may_all_close


@pytest.mark.parametrize(
    ("right", "typed", "words"),
    [
        ("{food}", "{fod}", "“{fod}” will show as it is (did you mean “{food}”?)"),
        ("{hero} sleeps", "{Hero} sleeps", "did you mean “{hero}”"),
        ("{ Drachmas = 12 }", "{ Drachma = 12 }", "no effect gives “Drachma”"),
        ('allies = ["goatherd"]', "", "no effect ever makes an ally"),
        ('if = "day >= 4", ', "", "fork 1: always applies"),
        ('flags = ["famous"]', 'flags = ["famous", "Famous"]', "are two flags"),
    ],
)
def test_a_likely_slip_gets_a_warning(right, typed, words):
    [warning] = check_file(changed(SALT_ROAD, right, typed).encode()).warnings
    assert words in warning


# What release 2.0.0 took


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_an_episode_of_the_last_release_is_taken_and_plays_to_its_end(path):
    _, episode, warnings = check_file(path.read_bytes())
    dice = SeededDice(1)
    party = [rolled_hero(dice) for _ in range(episode.heroes[0])]
    assert warnings == ()
    assert all(autoplay(episode, party, dice, RandomPlayers(dice)).ending for _ in range(10))


@pytest.mark.parametrize(
    "flag", ["has key", "wit >= 5", "lead is berserker", "not yet", "a and b", "", "x" * 300]
)
def test_a_flag_that_looks_like_a_condition_is_still_a_flag(flag):
    text = choosing(f'if = "{flag}"', "", flags=f'"{flag}"')
    for episode in (read_episode(text), check_file(text.encode()).episode):
        assert episode.scenes["a"].choices[0].conditions.only_if == (asks.FlagIsSet(flag),)


def test_names_that_differ_only_in_case_stay_apart():
    text = choosing('if = "Key"', 'unless = "key"', flags='"key", "Key"').replace(
        'to = "z"', 'to = "Z"', 1
    )
    first, second = read_episode(text + file_of(Z=END).partition("9\n")[2]).scenes["a"].choices
    assert (first.to, first.conditions.only_if) == ("Z", (asks.FlagIsSet("Key"),))
    assert (second.to, second.conditions.unless) == ("z", (asks.FlagIsSet("key"),))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (choosing("", "", label="Door"), "choices 2: has the same label as number 1"),
        ("version = true\n" + file_of(a=END), "version"),
    ],
    ids=["twins", "version"],
)
def test_a_new_fault_is_raised_for_an_upload_and_never_for_a_stored_file(text, words):
    assert words in faults_of(text)[0]
    assert read_episode(text).title == "Trial"
