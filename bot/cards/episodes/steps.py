"""What a scene asks of the party, and how that stands: a vote, a check, a match or a battle."""

from bot.cards.calls.calls import answer_lines
from bot.cards.core.entries import narration_of
from bot.cards.core.words import counted, escape, few_names, listed, name_of
from bot.cards.episodes.controls import can_anyone_pray
from bot.cards.episodes.words import plain_words, price_words
from bot.cards.matches.matches import match_lines, to_roll_lines
from bot.formats.labels import label_of
from bot.play.episodes.opening import EpisodeUpdate
from bot.play.episodes.state import SceneView
from bot.store.sheets import Sheet
from rules.episodes.choices import OpenChoice
from rules.episodes.contests import attempt_of
from rules.episodes.episode import SceneBattle, SceneCheck, SceneMatch
from rules.matches import FORMS
from rules.odds import odds
from rules.scores import Score

# With more heroes than this, each answer to a check is told in brief.
_FEW = 2
_RESULTS = {
    "win": "**The battle is won.**",
    "lose": "**The battle is lost.**",
    "fled": "**The party has fled.**",
}


def step_lines(view: SceneView) -> list[str]:
    """What the party has to do now."""
    scene = view.scene
    if view.waits_for_a_gms_battle:
        return ["The story waits until the GM's battle has ended."]
    if view.now.story.needs_a_hero and not view.party:
        return ["No hero is left alive. Press **Join**, and the story goes on with another."]
    if view.in_peril or not view.party:
        return []
    lines = []
    if view.is_by_vote:
        lines = _vote(view)
    elif scene.check:
        lines = [_terms(view, scene.check), *_answers(view), *_to_roll(view)]
    elif scene.match:
        lines = _match(view, scene.match)
    elif scene.battle:
        lines = [_battle(view, scene.battle)]
    return [*lines, *_what_next(view)]


def past_step_lines(update: EpisodeUpdate, left: SceneView) -> list[str]:
    """How a scene that has been left came out."""
    scene = left.scene
    if update.chosen:
        return _choice_made(update.chosen, update, left)
    if scene.check and left.call:
        return [_check_heading(scene.check), *_answers(left)]
    if scene.match and left.match:
        return [_match_heading(left, scene.match), *filter(None, match_lines(left.match))]
    return []


def _what_next(view: SceneView) -> list[str]:
    """At most one hint, on which button to press."""
    if view.is_ready and view.game.guided:
        return ["The GM presses **Go on**."]
    if view.is_ready and view.burns:
        burning = few_names(each.view.sheet for each in view.burns)
        return [f"**{burning}** may **Burn** to roll again. Or press **Go on**."]
    if view.scene.effects.rite:
        return ["Whoever wants the rite takes it before the party goes on. It asks first."]
    if can_anyone_pray(view):
        return ["With a score of 1, **Pray** has twice the chance."]
    return []


def _vote(view: SceneView) -> list[str]:
    """How many offers each may take, who has voted for what, and who has not."""
    lines = []
    if picks := view.scene.picks:
        who = "Each hero"
        if len(view.party) == 1:
            who = name_of(view.party[0], 30)
        lines.append(f"{who} has {counted(picks, 'pick')} here.")
    for choice in view.choices:
        voters = [view.cast[who] for who, place in view.votes.items() if place == choice.place]
        if voters:
            label = escape(plain_words(choice.label, view.cast, 80))
            lines.append(f"**{label}:** {few_names(voters)}")
    if len(view.voters) > 1 and not view.is_settled:
        awaited = few_names(view.awaited) or "nobody who is here"
        if view.choices:
            lines.append(f"Yet to vote: {awaited}.")
        else:
            lines.append(f"Yet to press Go on: {awaited}.")
    return lines


def _choice_made(chosen: OpenChoice, update: EpisodeUpdate, left: SceneView) -> list[str]:
    """The choice, its price and, unless the vote was clear, who settled it."""
    line = f"→ **{escape(plain_words(chosen.label, left.cast, 100))}**"
    if chosen.price:
        line += f", for {escape(price_words(chosen.price))}"
    if update.verdict is None:
        return [line, "The GM chose for the party."]
    if who := update.verdict.settled_by:
        return [line, f"The vote was tied, and {name_of(left.cast[who], 30)} settled it by Pathos."]
    return [line]


def _check_heading(check: SceneCheck) -> str:
    edge = ""
    if check.edge:
        edge = f", with {check.edge}"
    return f"**Check {label_of(check.ability)}**{edge}."


def _terms(view: SceneView, check: SceneCheck) -> str:
    terms = [_check_heading(check)]
    if check.skill:
        terms.append(f"{escape(check.skill)} gives an advantage.")
    if len(view.party) > 1 and check.who == "all":
        terms.append("Half of you must succeed.")
    if len(view.party) > 1 and check.who == "one":
        terms.append("The first to roll does so for all.")
    if check.overreach:
        terms.append(f"A failure costs {check.overreach}.")
    return " ".join(terms)


def _answers(view: SceneView) -> list[str]:
    """Each roll. The scene has its own words, so the stock narration is left out."""
    if view.call is None:
        return []
    lines = []
    for answer in view.call.answers:
        stock = [f"> {line}" for line in narration_of(answer.view)]
        told = answer_lines(answer, few=len(view.members) <= _FEW)
        lines += [line for line in told if line not in stock and not line.startswith("> Now: ")]
    return lines


def _to_roll(view: SceneView) -> list[str]:
    """Who has still to roll the check, each with their chance."""

    def with_chance(hero: Sheet) -> str:
        if hero.away:
            return f"{name_of(hero, 20)} (away)"
        success = odds(hero.character, attempt_of(view.scene, hero.character)).success
        return f"{name_of(hero, 20)} ({round(100 * success)}%)"

    if not view.yet_to_act:
        return []
    line = f"To roll: {listed(map(with_chance, view.yet_to_act))}."
    if view.call:
        return ["", line]
    return [line]


def _match_heading(view: SceneView, match: SceneMatch) -> str:
    return f"**{match.form.capitalize()}** against {escape(view.episode.cast[match.against].name)}"


def _match(view: SceneView, match: SceneMatch) -> list[str]:
    """The match as it stands or, before the first roll, its terms and each hero's score."""
    heading = _match_heading(view, match)
    if view.match:
        return [heading, *filter(None, [*match_lines(view.match), *to_roll_lines(view.match)])]
    if not view.yet_to_act:
        return [f"{heading}. Nobody is fit for it, so it is lost."]
    score, goal = FORMS[match.form].score or Score.BODY, FORMS[match.form].goal
    heroes = (f"{name_of(hero, 20)} ({hero.character.score(score)})" for hero in view.yet_to_act)
    lines = [f"{heading}: first to lead by {goal}.", f"{label_of(score)}: {listed(heroes)}."]
    if len(view.yet_to_act) > 1:
        lines.append("The first to roll speaks for the party.")
    return lines


def _battle(view: SceneView, battle: SceneBattle) -> str:
    if view.battle_end:
        return _RESULTS[view.result]
    if not (view.battle or view.fit):
        return "Nobody is fit to fight, so the battle is lost."
    if battle.deadly:
        return "**A deadly battle.**"
    return "**A battle**, in which no hero dies."
