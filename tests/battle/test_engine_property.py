"""The bot and the bare engine, given the same moves and the same dice, come to the same fight."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from rules import Forbidden, Score
from rules.battle import moves, turns
from rules.battle.engine import play
from rules.battle.fight import Fight
from rules.battle.fighter import Fighter, Side
from rules.battle.foes_turn import FoesTurn
from rules.battle.hero_moves import Feat, Flee, Shield, Terrify
from rules.battle.stock_foes import STOCK_FOES
from rules.scores import ABILITIES
from tests.any_control import is_refusal, use
from tests.strategies import SeededDice


def any_move(draw, fight, battle_id, players, gm):
    """A move for the engine, and who makes it on the board with which control."""
    where = f"{battle_id}:{fight.round}"
    hero = draw.choice(list(players))
    enemies = fight.standing(Side.ENEMIES)
    enemy, player = draw.choice(enemies), players[hero]
    mania = draw.choice([Score.FEAR, Score.ROUT])
    friend, ability = draw.choice(list(players)), draw.choice(ABILITIES)
    choices = [
        *[(turns.Attack(hero), player, f"board.attack:{where}", {})] * 4,
        *[(turns.Attack(hero, enemy), player, f"board.target:{where}:0", {"values": [str(enemy)]})]
        * 2,
        (Shield(hero, friend), player, f"move:{where}:{hero}:shield:{friend}", {}),
        (Feat(hero, enemy, ability), player, f"move:{where}:{hero}:feat:{enemy}:{ability}", {}),
        (Terrify(hero), player, f"move:{where}:{hero}:terrify:0", {}),
        (turns.Pass((hero,)), player, f"board.pass:{where}", {}),
        *[(FoesTurn(), gm, f"board.foes:{where}", {})] * 2,
        (turns.NextRound(), gm, f"board.next:{where}", {}),
        (moves.Invoke(hero, mania), player, f"battle.act:{where}", {"values": [mania.value]}),
        (
            moves.Aim((enemy,), hero),
            gm,
            f"tools.aim:{battle_id}:{hero}:0",
            {"values": [str(enemy)]},
        ),
    ]
    if draw.random() < 0.3:
        choices.append((Flee(hero), player, f"move:{where}:{hero}:flee:0", {}))
    for hit in fight.open_hits[:1]:
        amount = draw.randint(0, 7)
        box = {"fields": {" ".join(map(str, hit)): str(amount)}}
        choices += [(turns.NameDamage(hit, amount), gm, f"hits.form:{battle_id}", box)] * 5
    return draw.choice(choices)


@pytest.mark.parametrize("seed", range(4))
async def test_a_random_fight_ends_alike_through_the_bot_and_on_the_engine(room, seed):
    await room.leave_foes_to_the_gm()
    draw, named = random.Random(seed), seed == 3
    await room.gm("table settings", damage="named" if named else "reckoned")
    await room.gm("battle start")
    people = {"Eteus": room.ann, "Private Ed": room.ben, "Achilles": room.person()}
    foes = draw.sample(sorted(STOCK_FOES), 4)
    for name, person in people.items():
        await person.hero(name, curses=draw.randint(0, 2), berserker=draw.random() < 0.4)
    fight = Fight(named=named)
    for name in (*people, *foes):
        await (
            room.gm("gm foe", name=name) if name in foes else room.gm("battle add", character=name)
        )
        [who] = await room.ids_of(name)
        fight = replace(fight, fighters={**fight.fighters, who: Fighter(await room.stored(name))})
    players = dict(zip(await room.ids_of(*people), people.values(), strict=True))
    battle_id, dice, room.spare_dice = (await room.battle()).id, SeededDice(seed), SeededDice(seed)

    for _ in range(45):
        if fight.is_decided:
            break
        move, person, control, given = any_move(draw, fight, battle_id, players, room.gm)
        seen, is_allowed = await use(person, control, **given), False
        if "Confirm" in seen.controls:
            await person.click(seen, "Confirm")
        with suppress(Forbidden):
            fight, is_allowed = play(fight, move, dice).fight, True
        assert is_refusal(seen) is not is_allowed, (move, seen.text)

    assert room.spare_dice.rolled == dice.rolled != []
    assert (await room.battle()).round == fight.round > 1
    for who, fighter in fight.fighters.items():
        assert await room.stored(fighter.character.name) == fighter.character
        assert (await room.battle()).stance(who) == fighter.stance
