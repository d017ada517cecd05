"""The card of a forecast."""

from fractions import Fraction

from bot.cards.core.card import Card
from bot.cards.core.control_id import ControlId
from bot.cards.core.words import counted, listed, name_of
from bot.play.battle.forecast import Setup
from rules.battle.forecast import MOST_ROUNDS, PLAYS, Forecast


class ForecastButton(ControlId, prefix="tools.forecast"):
    # Not `battle_id`, which would have the battle's other clicks wait for the forecast.
    battle: int
    campaign_id: int


class NewFoesForecastButton(ControlId, prefix="foe.forecast"):
    number: int


def forecast_card(result: tuple[Setup, Forecast]) -> Card:
    """The heroes' chance of winning, the usual rounds, and each one's risk of Death's Door."""
    setup, forecast = result
    lines = [f"It usually takes **{counted(forecast.rounds, 'round')}**."]
    if forecast.stalemates:
        share = _percent(forecast.stalemates)
        lines.append(f"{share} were not decided in {MOST_ROUNDS} rounds, and count as no win.")
    lines += ["", "**Chance of Death's Door**"]
    lines += (f"{name_of(s, 30)}: {_percent(forecast.deaths_door[s.id])}" for s in setup.heroes)
    if setup.absent:
        lines += ["", f"Counted, but not joined: {listed(name_of(s, 20) for s in setup.absent)}."]
    fewer = ""
    if forecast.plays < PLAYS:
        fewer = f", not {PLAYS}, since it is so large"
    footer = (
        f"From {forecast.plays} plays of the fight as it stands{fewer}. Every hero attacks, and "
        "none burns, so good use of the other moves does better. Nothing has changed."
    )
    return Card(f"Heroes win {_percent(forecast.wins)}", lines, footer, private=True)


def _percent(share: Fraction) -> str:
    """In whole numbers, since a few hundred plays can tell no more."""
    return f"{round(share * 100)}%"
