"""Cards say why a number moved, and what a choice will cost."""

import pytest

from bot.cards.narration import LINES


async def test_a_swap_tells_its_effect_on_pathos_before_and_after(room):
    card = await room.ann("hero new", name="Kleon", pillar="body", dice=[4, 6, 5, *[3] * 6])
    notes = [option.get("description") for option in card.control("Swap")[1]["options"]]
    assert notes == ["Pathos 9 → 7", None, "Pathos 9 → 8"]
    swapped = await room.ann.pick(card, "Swap", "Strength 4 and Stamina 6")
    assert "Pathos −2 (now 7), since it counts Stamina." in swapped.public
    assert "Pathos +2 (now 9), since it counts Stamina." in (await room.ann.confirm("undo")).public


@pytest.mark.parametrize(("deeds", "rises"), [(0, True), (1, False), (10, True)])
async def test_a_deed_tells_of_the_pathos_that_it_brings(room, deeds, rises):
    await room.ann.hero(deeds=deeds)
    await room.ann.click(await room.gm("battle start"), "Join")
    end = await room.gm.confirm("battle end", dice=[1])
    told = f"Pathos +1 (now {6 + deeds // 10}), for that deed."
    assert (told in end.public) is rises
    award = await room.gm("gm adjust", character="ed", what="deeds", amount=20)
    assert "Pathos +2" in award.public


@pytest.mark.parametrize(
    ("ability", "told"),
    [
        ("body", "A boost of 9 lifts the score.\nd20 → 2 against 18"),
        ("mind", "A boost of 9 lifts the score, which stops at 18.\nd20 → 2 against 18"),
        ("wit", "The boost is lost"),
    ],
)
async def test_a_boost_says_where_it_stops(room, ability, told):
    await room.ann.hero(boost=9)
    assert told in (await room.ann("check", ability=ability, dice=[2])).public


async def test_the_rite_shows_what_it_buys(room):
    await room.ann.hero("Alexander", wounds=1)
    question = await room.ann("berserk rite")
    assert "Body 15 → 18, HP 14 → 26" in question.text
    rite = await room.ann.click(question, "Confirm")
    assert "Animism adds to Body (now 18, the most there is)" in rite.public


@pytest.mark.parametrize(("setting", "odds"), [("any", "any roll"), ("six", "a rolled 6")])
async def test_a_madness_check_at_six_gives_the_true_risk(room, setting, odds):
    await room.gm("table settings", seventh_point=setting)
    await room.ann.hero(madness=6)
    assert f"Madness is 6: {odds} brings 7." in (await room.ann("madness")).text


async def test_a_call_explains_burn_and_overreach_once_they_are_on_offer(room):
    await room.ann.hero(saved=1)
    call = await room.gm("gm call", ability="wit")
    assert "Burn" not in call.text
    await room.ann.click(call, "Roll", dice=[6])
    assert "Burn spends a blessing or a saved advantage" in call.text
    assert "Overreach lets the GM" in call.text


async def test_an_undo_lists_all_that_is_in_its_way(room):
    await room.ann.hero()
    for _ in range(10):
        await room.ann("damage", amount=1, target="ed")
    await room.refused(room.ann("undo", entry=8), "first undo #11, then #10, then #9, or")
    await room.refused(room.ann("undo", entry=2), "then #4 and so on")


async def test_a_bare_undo_that_is_refused_says_what_it_tried(room):
    await room.ann.hero()
    await room.gm("gm adjust", character="ed", what="curses", amount=1)
    await room.ann("check", ability="wit", dice=[6])
    await room.refused(room.gm("undo"), "Your own latest entry is #2", "Since #2", "first undo #3")


async def test_a_fate_in_a_crowd_is_narrated_under_its_own_name(room):
    await room.ann.hero(madness=7)
    await room.ben.hero("Eteus", rage=1, madness=2)
    night = await room.gm.confirm("gm night", dice=[1])
    [death] = [line for line in LINES["died_of_doom"] if line in night.public]
    assert (
        night.public.index("Private Ed") < night.public.index(death) < night.public.index("Eteus")
    )


async def test_a_far_fetched_guess_is_not_offered(room):
    await room.ann.hero()
    await room.refused(room.ann("check", ability="sword"), "such as Body")


async def test_a_dead_heros_sheet_offers_nothing_to_spend(room):
    await room.ann.hero(saved=1)
    await room.gm("gm mark", character="ed", state="dead")
    sheet = await room.ann("sheet", character="Private Ed")
    assert sheet.title == "Private Ed · Dead"
    assert "burn" not in sheet.text


async def test_a_blow_says_what_it_did_to_its_dealer(room):
    await room.ann.hero(madness=1, rout=2)
    await room.ann.click(await room.gm("battle start"), "Join")
    await room.gm("gm foe", name="Wolf", body=9)
    await room.ann("battle invoke", mania="rout", dice=[1])
    blow = await room.ann("damage", amount=8, target="Wolf")
    assert "Rout, the mania of Spirit, rises to 3, so invoking it" in blow.public
    assert "in battle does more.\nPrivate Ed now: HP 9/9 · madness 2" in blow.public


async def test_an_undo_says_that_a_foe_is_up_again(room):
    await room.gm("gm foe", name="Wolf", body=9)
    await room.gm("damage", amount=44, target="Wolf")
    assert "Wolf is unhurt." in (await room.gm.confirm("undo")).public


async def test_a_death_offers_a_new_hero(room):
    await room.ann.hero(madness=7)
    night = await room.ann.confirm("berserk night")
    assert (await room.ann.click(night, "Eteus")).title == "New hero · Eteus"
    assert "Roll a hero" in (await room.gm("gm mark", character="Eteus", state="dead")).controls
    assert not (await room.gm("gm mark", character="Eteus", state="alive")).controls


@pytest.mark.parametrize(("wounds", "falls"), [(8, False), (9, True)])
async def test_nightfall_warns_and_tells_of_deaths_door(room, wounds, falls):
    await room.ann.hero(rage=1, madness=2, wounds=wounds)
    question = await room.gm("gm night")
    assert ("at Death's Door by nightfall unless healed" in question.text) is falls
    night = await room.gm.click(question, "Confirm", dice=[1])
    assert ("At Death's Door: unable to fight until /heal" in night.public) is falls
    assert any(line in night.public for line in LINES["growth"])


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ([3], "against Esoteric 3: a success, so it passes by."),
        ([4, 6], "a failure.\n> The Shadow's own roll: d20 → 6 against Fear 5: it fails"),
        ([4, 5], "against Fear 5: it succeeds.\n> Fear, the mania of Mind, rises to 6"),
    ],
)
async def test_deaths_shadow_says_which_way_each_die_went(room, dice, told):
    await room.ann.hero()
    await room.ann.click(await room.gm("battle start"), "Join")
    assert told in (await room.gm.confirm("battle end", dice=dice)).public


@pytest.mark.parametrize(
    ("command", "ability", "face", "held", "lost"),
    [
        ("check", "body", 20, {}, "the rise in Discord"),
        ("check", "body", 20, {"discord": 18, "madness": 6}, "the madness and the doom"),
        ("pray", "social", 2, {}, "the rise in Social"),
        ("pray", "social", 3, {}, "the jinx"),
        ("check", "wit", 6, {"jinxed": True}, None),
    ],
)
async def test_a_burn_says_what_it_takes_back(room, command, ability, face, held, lost):
    await room.ann.hero(saved=1, **held)
    card = await room.ann(command, ability=ability, dice=[face])
    await room.ann.click(card, "Burn", dice=[5])
    told = [line for line in card.text.splitlines() if "takes back" in line]
    assert told == ([f"A burn follows, and takes back what that brought: {lost}."] if lost else [])


@pytest.mark.parametrize(
    ("edge", "dice", "told"),
    [
        ("advantage", [2], "The advantage had no failure to re-roll."),
        ("advantage", [5, 2], "The advantage re-rolls it."),
        ("disadvantage", [5], "The disadvantage had no success to re-roll."),
    ],
)
async def test_an_edge_always_shows(room, edge, dice, told):
    await room.ann.hero()
    card = await room.ann("check", ability="wit", edge=edge, dice=dice)
    assert [line for line in card.public.splitlines() if edge in line] == [told]


async def test_a_felled_foe_is_down_wherever_it_is_named(room):
    await room.ann.hero()
    await room.gm("gm foe", name="Wolf", body=9, count=2)
    assert "already" not in (await room.ann("damage", amount=9, target="Wolf 1")).public
    again = await room.ann("damage", amount=1, target="Wolf 1")
    assert "Wolf 1 was down already: /undo if another was meant." in again.public
    log = await room.gm("log")
    assert "Down." in log.text
    assert "Death's Door" not in log.text
    late = room.gm("damage", amount=1, target="ed", by="Wolf 1")
    await room.refused(late, "Wolf 1 has fallen", "leave out who dealt it")
    assert await room.ann.suggestions("damage", "target", "wo") == ["Wolf 2", "Wolf 1 · down"]


async def test_the_party_marks_the_active_one_of_several_heroes(room):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    made = await room.ann("hero pregen", template="Alexander")
    assert "Now the active hero of" in made.public
    lines = (await room.gm("party")).public.splitlines()
    assert [line.split(" · ")[0] for line in lines if "not active" in line] == ["Private Ed"]


@pytest.mark.parametrize("madness", [5, 6])
async def test_whatever_can_doom_says_so_beforehand(room, madness):
    await room.ann.hero(madness=madness, rage=1, wounds=9)
    battle = await room.gm("battle start")
    await room.ann.click(battle, "Join")
    assert "at Death's Door by nightfall unless healed" in battle.text
    call = await room.gm("gm call", ability="pathos")
    assert "this roll brings a madness check" in call.text
    warned = {
        "(doomed at 7)" in battle.text,
        "It can doom Private Ed." in call.text,
        "the Shadow can doom Private Ed." in (await room.gm("battle end")).text,
        "a 6 dooms" in (await room.gm("gm night")).text,
    }
    assert warned == {madness == 6}
    assert "madness check" not in (await room.gm("gm call", ability="wit")).text


async def test_an_undo_lists_what_is_in_the_way_of_what_is_in_its_way(room):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    await room.gm("damage", amount=1, target="ed")
    await room.gm("damage", amount=1, target="ed", by="eteus")
    await room.gm("damage", amount=1, target="eteus")
    await room.refused(room.gm("undo", entry=3), "first undo #5, then #4, or")
    for number in (5, 4, 3):
        assert f"#{number} undone" in (await room.gm.confirm("undo", entry=number)).public


async def test_growth_tells_all_that_it_raises(room):
    await room.ann.hero(growth=1)
    sheet = await room.ann("sheet")
    notes = {o["label"]: o["description"] for o in sheet.control("Spend growth")[1]["options"]}
    assert notes["Stamina 3 → 4"] == "endurance · feeds Discord"
    assert notes["Animism 2 → 3"] == "courage, beasts"
    grown = await room.ann.pick(sheet, "Spend growth", "Stamina")
    assert "Stamina rises to 4, and with it Body, HP and Pathos. From 4 up, each" in grown.public


async def test_a_seasoned_table_is_not_told_again_what_overreach_is(room):
    await room.ann.hero()
    cards = [await room.ann("check", ability="wit", dice=[5]) for _ in range(24)]
    assert ["Overreach lets" in card.text for card in cards[-2:]] == [True, False]
    await room.refused(room.ann.click(cards[-1], "Overreach"), "puts a price on a failure")


@pytest.mark.parametrize(("face", "now"), [(1, 6), (6, 7)])
async def test_a_heard_prayer_gives_its_reason_and_the_new_pathos(room, face, now):
    await room.ann.hero()
    call = await room.gm("gm call", ability="social")
    await room.ann.click(call, "Pray", dice=[face])
    assert f"Pathos is now {now}." in call.text
    await room.gm.confirm("undo")
    card = await room.ann("pray", ability="social", dice=[face])
    assert f"on a 6 raises Animism, up to 6.\nPathos is now {now}." in card.public


@pytest.mark.parametrize(("face", "told"), [(2, "3 under"), (5, "no margin"), (18, "13 over")])
async def test_hubris_shows_where_its_count_comes_from(room, face, told):
    await room.ann.hero()
    card = await room.ann("check", ability="kit", dice=[6, face])
    assert f"d20 → {face} against Fear 5: {told}." in card.public


async def test_only_the_disaster_that_stands_feeds_a_mania(room):
    await room.ann.hero()
    card = await room.ann("check", ability="body", edge="advantage", dice=[20, 20])
    assert card.public.count("It feeds a mania.") == 1
    assert "It feeds a mania.\nDiscord, the mania of Body, rises to 1" in card.public


async def test_healing_says_whether_it_was_enough(room):
    await room.ann.hero(wounds=11)
    short = await room.ann("heal", amount=1)
    assert "Still at Death's Door: /heal 2 more wounds to fight again." in short.public
    assert not any(line in short.public for line in LINES["heal"])
    assert "Able to fight again." in (await room.ann("heal", amount=2)).public
    assert "fight again" not in (await room.ann("heal", amount=1)).public


async def test_a_revived_hero_who_is_still_doomed_is_told_so(room):
    await room.ann.hero(madness=7)
    await room.ann.confirm("berserk night")
    assert "Still doomed" in (await room.gm("gm mark", character="ed", state="alive")).public


async def test_a_secret_rolls_price_is_revealed_with_it(room):
    await room.ann.hero()
    card = await room.ann("check", ability="wit", secret=True, dice=[6])
    prices = await room.gm.click(await room.gm.click(card, "Peek"), "Overreach")
    paid = await room.gm.click(prices, "2 wounds")
    assert "no card tells the player" in paid.text
    assert not paid.public
    revealed = await room.ann.click(card, "Reveal")
    assert "The price of Private Ed's failure in #2:\nTakes 2 wounds." in revealed.public


@pytest.mark.parametrize(("face", "forfeits"), [(2, True), (3, False)])
async def test_a_burn_that_would_cost_a_prayers_lesson_says_so_first(room, face, forfeits):
    await room.ann.hero(saved=1)
    call = await room.gm("gm call", ability="social")
    await room.ann.click(call, "Pray", dice=[face])
    assert ("gives up that rise" in call.text) is forfeits
    await room.gm.confirm("undo")
    card = await room.ann("pray", ability="social", dice=[face])
    assert ("gives up that rise" in card.public) is forfeits


@pytest.mark.parametrize("berserker", [False, True])
async def test_a_first_rite_says_that_it_is_for_good(room, berserker):
    await room.ann.hero(berserker=berserker, rage=int(berserker))
    assert ("for good" in (await room.ann("berserk rite")).text) is not berserker


@pytest.mark.parametrize(("face", "drawn"), [(4, True), (3, False)])
async def test_a_drawn_contest_says_why(room, face, drawn):
    await room.ann.hero()
    await room.ann.click(await room.gm("battle start"), "Join")
    await room.gm("gm foe", name="Chief", body=9)
    contest = await room.gm("battle contest", leader="ed", foe="Chief", dice=[3, face])
    assert ("The margins are equal" in contest.public) is drawn


async def test_a_retired_heros_player_is_told_why_they_cannot_roll(room):
    await room.ann.hero()
    await room.gm("gm mark", character="ed", state="retired")
    await room.refused(room.ann("check", ability="wit"), "Private Ed is retired", "/gm mark alive")


@pytest.mark.parametrize(("face", "told"), [(3, "no margin"), (5, "2 over")])
async def test_an_empty_vision_says_so(room, face, told):
    await room.ann.hero()
    await room.ann.click(await room.gm("battle start"), "Join")
    assert f"{told}, so nothing is gained." in (await room.ann("battle vision", dice=[face])).public


async def test_spend_growth_opens_the_active_hero_first(room):
    await room.ann.hero(rage=1, madness=2)
    await room.ann.hero("Eteus", rage=1, madness=2)
    night = await room.gm.confirm("gm night", dice=[1, 1])
    assert (await room.ann.click(night, "Spend growth")).title == "Eteus"


async def test_a_new_hero_is_told_to_swap_before_rolling(room):
    rolled = await room.ann("hero new", name="Kleon", pillar="body", dice=[4, 6, 5, *[3] * 6])
    assert "Before a first check, a hero may have one swap of two dice, and then" in rolled.public
    assert "swap" not in (await room.ann("hero pregen", template="Eteus")).public


async def test_a_sheet_says_why_body_is_not_its_sum(room):
    await room.ann.hero(rage=1, madness=1)
    await room.gm("gm foe", name="Giant", body=30)
    assert "Body 11 (9 without the rage)" in (await room.ann("sheet")).text
    assert "its sum of 30 is checked at 18" in (await room.gm("sheet", character="Giant")).text


async def test_the_rules_menu_lists_each_topics_terms(room):
    options = (await room.ann("help")).control("Look up a rule")[1]["options"]
    notes = {option["label"]: option.get("description") for option in options}
    assert notes["Dice"] == "margin, overreach, miracle, disaster"
    assert "Death's Door" in notes["Scores"]


async def test_a_wound_that_only_the_rage_bears_is_explained(room):
    await room.ann.hero(rage=1, madness=1)
    assert "only by the rage" not in (await room.ann("damage", amount=8, target="ed")).public
    mortal = (await room.ann("damage", amount=4, target="ed")).public
    assert "Alive only by the rage, which ends at nightfall: 12 wounds against Body 9" in mortal
    assert "/heal 3 to live, or 4 to avoid Death's Door too." in mortal
    assert "Standing only by the rage" in (await room.ann("heal", amount=3)).public
    assert "only by the rage" not in (await room.ann("heal", amount=1)).public


@pytest.mark.parametrize(
    ("command", "options", "dice", "why"),
    [
        ("check", {"ability": "pathos"}, [1, 3], "Rolling Pathos"),
        ("check", {"ability": "kit"}, [6, 1, 5], "Hubris will test Fear, and that"),
        ("battle invoke", {"mania": "fear"}, [1], "Invoking Fear"),
    ],
)
async def test_a_madness_check_says_what_brought_it(room, command, options, dice, why):
    await room.ann.hero(madness=2)
    await room.ann.click(await room.gm("battle start"), "Join")
    told = (await room.ann(command, dice=dice, **options)).public
    assert f"{why} stirs the madness.\nMadness check" in told
    assert "Madness still rises to 3 (doomed at 7)." in told
    assert "stirs" not in (await room.ann("madness", dice=[1])).public


async def test_the_shadow_says_that_it_stirs_madness(room):
    await room.ann.hero(madness=2)
    await room.ann.click(await room.gm("battle start"), "Join")
    question = await room.gm("battle end")
    assert "It can deepen madness too" in question.text
    end = await room.gm.click(question, "Confirm", dice=[6, 1, 15])
    assert "The Shadow stirs the madness." in end.public


async def test_a_death_by_the_gms_word_is_titled_as_one(room):
    await room.ann.hero()
    marked = await room.gm("gm mark", character="ed", state="dead")
    assert marked.title == "Dead · Private Ed · Marked by the GM"


async def test_a_heros_log_says_what_a_call_was_for(room):
    await room.ann.hero()
    call = await room.gm("gm call", ability="wit", action="keep watch")
    await room.ann.click(call, "Roll", dice=[2])
    log = await room.ann("log", character="ed")
    assert f"called in #{call.number}\n> “keep watch”" in log.text


async def test_the_rite_says_how_fast_madness_can_rise(room):
    await room.ann.hero()
    question = (await room.ann("berserk rite")).text
    assert "a battle's end can each bring a madness check" in question
    assert "leaps as high as 6" in question


async def test_a_blocked_undo_points_only_a_gm_to_adjust(room):
    await room.ann.hero()
    first = await room.ann("damage", amount=1, target="ed")
    await room.ann("damage", amount=1, target="ed")
    await room.refused(room.gm("undo", entry=first.number), "mend it with /gm adjust, /heal")
    await room.refused(room.ann("undo", entry=first.number), "mend it with /heal")


async def test_a_ready_made_hero_that_is_held_but_not_active_points_to_switch(room):
    await room.ann.click(await room.ann("help"), "Eteus")
    await room.refused(room.ann.click(await room.ann("help"), "Eteus"), "roll with /check")
    await room.ann.hero()
    again = await room.refused(room.ann.click(await room.ann("help"), "Eteus"), "/hero switch")
    assert "/check" not in again.text


@pytest.mark.parametrize(("wounds", "dying"), [(9, False), (10, True)])
async def test_nightfall_says_how_to_save_the_dying(room, wounds, dying):
    await room.ann.hero(rage=1, madness=1, wounds=wounds)
    assert ("press Cancel and /heal first" in (await room.gm("gm night")).text) is dying


@pytest.mark.parametrize(("discord", "warned"), [(13, False), (14, True)])
async def test_a_mania_near_its_limit_warns_of_madness(room, discord, warned):
    await room.ann.hero(discord=discord)
    disaster = await room.ann("check", ability="body", dice=[20])
    assert ("each rise adds madness instead" in disaster.public) is warned


async def test_a_prayer_gives_its_rule_before_its_die(room):
    await room.ann.hero()
    told = (await room.ann("pray", ability="social", dice=[5])).public
    assert "A prayer needs a 1 or a 6.\nd6 → 5" in told


async def test_the_roll_menu_warns_while_the_prelude_is_open(room):
    card = await room.ann("hero pregen", template="Eteus")
    assert "Roll a check (skips the prelude)" in card.controls
    await room.ann.pick(card, "Roll a check", "Wit", dice=[1])
    assert "Roll a check" in card.controls


async def test_madness_is_not_risked_unasked_on_a_mania_of_0(room):
    await room.ann.hero(madness=1)
    battle = await room.gm("battle start")
    await room.ann.click(battle, "Join")
    typed = await room.ann("battle invoke", mania="discord")
    picked = await room.ann.pick(battle, "Invoke", "Invoke Rout")
    assert (typed.title, picked.title) == ("Invoke Discord 0?", "Invoke Rout 0?")
    assert picked.private
    assert "becomes the roll: 4" in (await room.ann.click(picked, "Confirm", dice=[4])).public
    await room.refused(room.ann.click(typed, "Confirm"))
    await room.refused(room.ann("battle invoke", mania="discord"), "one mania a battle")
