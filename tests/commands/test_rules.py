import pytest

from bot.cards.rulebook import TOPICS


async def test_every_rule_is_a_screenful_with_book_and_rulings_apart(room):
    await room.gm("table settings", seventh_point="six")
    card = await room.ann("rules", topic="madness")
    assert "seventh_point is six" in card.text
    for topic in TOPICS:
        await room.ann.pick(card, "Look up a rule", topic.title)
        assert card.private
        assert card.text.index("From the book") < card.text.index("Our rulings")
        assert len(card.text) < 950


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        *((topic.key, topic.title) for topic in TOPICS),
        ("Rage", "Berserkers"),
        ("raging", "Berserkers"),
        ("lashes out", "Madness"),
        ("saved advantages", "Blessings and curses"),
        ("jinxed", "Blessings and curses"),
        ("invocation", "Battle"),
        ("Rout", "Battle"),
        ("heal", "Battle"),
        ("Furies", "Hubris"),
        ("ill omen", "Death's Shadow"),
        ("endured", "Berserkers"),
        ("death’s door", "Scores"),
        ("Stamina", "Scores"),
    ],
)
async def test_a_rule_is_found_by_a_word_from_a_card(room, typed, title):
    label, *_ = await room.ann.suggestions("rules", "topic", typed)
    # A suggestion that is edited after it is picked arrives as its label.
    for sent in (typed, label):
        assert (await room.ann("rules", topic=sent)).title == f"Rules · {title}"


async def test_a_word_that_no_rule_has_leads_to_the_topics(room):
    assert len(await room.ann.suggestions("rules", "topic")) == len(TOPICS)
    card = await room.refused(room.ann("rules", topic="**archery**"), "archery", "pick a topic")
    await room.ann.pick(card, "Look up a rule", "Dice")
    assert card.title == "Rules · Dice"


async def test_the_rules_menu_lists_each_topics_terms(room):
    options = (await room.ann("help")).control("Look up a rule")[1]["options"]
    notes = {option["label"]: option.get("description") for option in options}
    assert notes["Dice"] == "margin, overreach, miracle, disaster"
    assert "Death's Door" in notes["Scores"]
