"""/rules teaches someone who has never seen the book."""

import pytest

from bot.cards.table.rule_search import topics_about
from bot.cards.table.rulebook import RULES_MENU
from bot.cards.table.topics import TOPICS


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.key)
def test_a_topic_is_a_screenful_that_explains_before_it_rules(topic):
    ours = "**Our rulings**" if "**Our rulings**" in topic.text else "**House rule**"
    parts = ["**Example:**", "**From the book**", ours]
    example, book, rulings = map(topic.text.index, parts)
    assert 0 < example < book < rulings
    assert len(topic.text) < 1200


def test_the_topics_fit_a_menu():
    assert len({option.value for option in RULES_MENU.options}) == 25 < len(TOPICS) <= 50
    assert all(0 < len(option.note) <= 100 for option in RULES_MENU.options)


@pytest.mark.parametrize(
    ("question", "key"),
    [
        ("secret", "secrets"),
        ("undo", "secrets"),
        ("can I play without a GM", "episodes"),
        ("furies", "hubris"),
        ("what are the Furies", "hubris"),
        ("Who are the Furies?", "hubris"),
        ("what is hubris?", "hubris"),
        ("I rolled a 6 on an ability of 6", "hubris"),
        ("how do I heal?", "hit"),
        ("what happens at 0 hit points", "hit"),
        ("how much damage do I do?", "blows"),
        ("what is Death’s Door?", "hit"),
        ("when does my hero die", "doom"),
        ("what does doomed mean?", "doom"),
        ("can a dead hero come back?", "doom"),
        ("what happens at madness 7", "doom"),
        ("how does burning work?", "burning"),
        ("can I reroll a failed check?", "burning"),
        ("what is an edge", "burning"),
        ("what's a mania", "manias"),
        ("what is Discord?", "manias"),
        ("what happens when a mania goes past 18", "manias"),
        ("how do I make a check?", "dice"),
        ("which die do I roll?", "dice"),
        ("what happens if I roll a 20", "dice"),
        ("what is a margin?", "dice"),
        ("what is Knit?", "scores"),
        ("what are the pillars", "scores"),
        ("how is Pathos calculated?", "pathos"),
        ("how do I get deeds", "pathos"),
        ("how do I make a character?", "heroes"),
        ("what is the prelude?", "heroes"),
        ("how do monsters work", "heroes"),
        ("how do I get rid of a curse?", "blessings"),
        ("why did I lose a blessing?", "blessings"),
        ("when can I pray?", "prayer"),
        ("how do I go insane", "madness"),
        ("when do I make a madness check?", "madness"),
        ("how do I become a berserker?", "berserkers"),
        ("what is a fury?", "berserkers"),
        ("when does my rage end?", "nightfall"),
        ("what do I roll at nightfall?", "nightfall"),
        ("how do I level up?", "nightfall"),
        ("what does overreach do?", "overreach"),
        ("how do I attack?", "battle"),
        ("how does combat work", "battle"),
        ("who gets the winnings of the contest?", "contest"),
        ("what is a vision for?", "contest"),
        ("how do I invoke Fear?", "invoking"),
        ("what happens after a battle?", "death"),
        ("what is Death's Shadow?", "death"),
    ],
)
def test_a_question_finds_its_topic(question, key):
    assert topics_about(question)[0].key == key


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("Rage", "berserkers"),
        ("raging", "berserkers"),
        ("lashes out", "madness"),
        ("saved advantages", "blessings"),
        ("jinxed", "blessings"),
        ("invocation", "invoking"),
        ("Rout", "manias"),
        ("heal", "hit"),
        ("ill omen", "death"),
        ("endured", "nightfall"),
        ("Stamina", "scores"),
        *((word, "matches") for word in ("duel", "parley", "chase", "hunt", "boxing")),
        *((word, "between") for word in ("recruitment", "rapine", "sacrifices", "crippling")),
        ("divination", "between"),
        ("armour", "gear"),
        ("initiative", "rounds"),
        ("hubr", "hubris"),
        ("what is a bers", "berserkers"),
    ],
)
def test_a_word_from_a_card_or_half_of_one_finds_its_topic(typed, key):
    assert topics_about(typed)[0].key == key


PLAYERS_WORDS = {
    "items": "items, loot, inventory, money, how do I give gold to a friend, how much can I carry",
    "battle": "to hit, how do I roll to hit?, chance to hit, attack roll, fighting, combat",
    "hit": "hp, hit points, hitpoints, healing, long rest, wounds, 0 hp, deaths door",
    "blows": "AC, armor class, guard, how is damage calculated",
    "gear": "weapons, armor, archery, skills, weapon damage, ranged attacks, unarmed",
    "doom": "death, dying, what happens when I die, resurrection",
    "allies": "death saves, morale, companions, enemies",
    "moves": "dodge, parry, retreat, grappling, can I run away, shield a friend",
    "rounds": "initative, who goes first, turns, pvp, skip my turn",
    "dice": "how to play, crits, nat 20, saving throw, modifiers, skill check",
    "scores": "stats, dex, charisma, abilities",
    "heroes": "character creation, classes, npcs",
    "nightfall": "leveling, levelling up, advancement",
    "blessings": "advantage, disadvantage, curses, blesings",
    "burning": "re-roll, rerolls, untrained",
    "between": "plunder, recruiting, pursuit, sacrifice, shopping, buying, downtime, oracle",
    "episodes": "episode, voting, face it, solo, afk, deadlines, play by post",
    "matches": "opposed roll, persuasion, vs",
    "berserkers": "berzerker, beserk",
    "madness": "maddness",
}


@pytest.mark.parametrize("key", PLAYERS_WORDS)
def test_players_own_words_and_spellings_find_their_topic(key):
    asked = PLAYERS_WORDS[key].split(", ")
    found = {typed: [topic.key for topic in topics_about(typed)[:1]] for typed in asked}
    assert found == {typed: [key] for typed in asked}


@pytest.mark.parametrize("typed", ["spells", "poison", "how do wizards work?", "弓"])
def test_a_word_that_no_rule_has_finds_nothing(typed):
    assert topics_about(typed) == []


@pytest.mark.parametrize("key", ["blows", "rounds", "matches", "between"])
def test_a_house_rule_is_called_one(key):
    assert "a house rule" in topics_about(key)[0].text.partition("**Example")[0]


async def test_a_question_is_answered_in_private_with_the_tables_setting(room):
    await room.gm("table settings", hubris_test="pathos", seventh_point="six")
    card = await room.ann("rules", topic="what are the Furies")
    assert card.private
    assert "avenging goddesses" in card.text
    assert "hubris_test is pathos" in card.text
    assert "seventh_point is six" in (await room.ann("rules", topic="madness")).text


async def test_the_menu_opens_every_topic(room):
    card = await room.ann("rules", topic="dice")
    for topic in TOPICS:
        await room.ann.pick(
            card, "Look up a rule" if topic in TOPICS[:25] else "More rules", topic.title
        )
        assert card.title == f"Rules · {topic.title}"


async def test_a_suggestion_sent_as_its_label_finds_its_topic(room):
    labels = await room.ann.suggestions("rules", "topic")
    assert [topics_about(label)[0] for label in labels] == TOPICS[:25]
    label, *_ = await room.ann.suggestions("rules", "topic", "how does burning work?")
    assert (await room.ann("rules", topic=label)).title == "Rules · Burning and edges"


async def test_a_word_that_no_rule_has_leads_to_the_topics(room):
    card = await room.refused(room.ann("rules", topic="**wizards**"), "wizards", "pick a topic")
    await room.ann.pick(card, "Look up a rule", "Dice")
    assert card.title == "Rules · Dice"


async def test_the_rules_menu_lists_each_topics_terms(room):
    options = (await room.ann("help")).control("Look up a rule")[1]["options"]
    notes = {option["label"]: option.get("description") for option in options}
    assert notes["Dice"] == "check, GM, margin, overreach, miracle, disaster"
    assert "Death's Door" in notes["Hit points, damage and healing"]
