"""What a scene asks of the party, and how that stands: a vote, a check, a match or a battle."""

from bot.cards.calls.calls import answer_lines
from bot.cards.core.words import escape, few_names, listed, name_of
from bot.cards.matches.matches import match_card
from bot.formats.labels import label_of
from bot.play.episodes.state import SceneView
from bot.store.sheets import Sheet
from rules.episodes.episode import Scene, SceneBattle, SceneCheck, SceneMatch
from rules.folly import may_pray
from rules.matches import FORMS
from rules.odds import odds
from rules.scores import Score

# With more heroes than this, each answer to a check is told in brief.
_FEW = 2
_PRICES = {"wounds": "A failure costs wounds.", "curses": "A failure costs curses.", None: ""}
_RESULTS = {"win": "**It is won.**", "lose": "**It is lost.**", "fled": "**The party has fled.**"}


def step_lines(view: SceneView, *, is_past: bool = False) -> list[str]:
    scene = view.scene
    if scene is None:
        return []
    lines = []
    if scene.choices:
        lines = _vote(view, scene, is_past=is_past)
    elif scene.check:
        lines = _check(view, scene.check, is_past=is_past)
    elif scene.match:
        lines = _match(view, scene.match, is_past=is_past)
    elif scene.battle:
        lines = _battle(view, scene.battle, is_past=is_past)
    return lines if is_past else [*lines, *_what_next(view)]


def _what_next(view: SceneView) -> list[str]:
    if view.is_ready and view.game.guided:
        return ["The GM presses **Go on**."]
    if view.is_ready and view.burns:
        burning = few_names(each.view.sheet for each in view.burns)
        return [f"**{burning}** may **Burn** to roll again. Or press **Go on**."]
    if view.scene and view.scene.effects.rite:
        return ["Whoever wants the rite takes it before the party goes on. It asks first."]
    heroes = (hero.character for hero in view.yet_to_act if not view.choices)
    if any(may_pray(hero, view.attempt(hero).score) for hero in heroes):
        return ["With a score of 1, **Pray** has twice the chance."]
    return []


def _vote(view: SceneView, scene: Scene, *, is_past: bool) -> list[str]:
    chosen = view.result_so_far if is_past else view.result
    if is_past:
        return [f"→ **{escape(scene.choices[chosen].label)}**"] if isinstance(chosen, int) else []
    lines = [
        f"**{escape(scene.choices[place].label)}:** {few_names(voters)}"
        for place in view.choices
        if (voters := [hero for hero, choice in view.votes if choice == place])
    ]
    if len(view.voters) > 1 and chosen is None:
        lines.append(f"Yet to vote: {few_names(view.awaited) or 'nobody who is here'}.")
    return lines


def _chances(view: SceneView) -> str:
    def chance(hero: Sheet) -> str:
        success = odds(hero.character, view.attempt(hero.character)).success
        return f"{name_of(hero, 20)} ({'away' if hero.away else f'{round(100 * success)}%'})"

    return listed(map(chance, view.yet_to_act))


def _check(view: SceneView, check: SceneCheck, *, is_past: bool) -> list[str]:
    who = {"all": "Half of you must succeed.", "one": "The first to roll does so for all."}
    terms = [
        f"**Check {label_of(check.ability)}**{f', with {check.edge}' if check.edge else ''}.",
        f"{escape(check.skill)} gives an advantage." if check.skill else "",
        who[check.who] if len(view.party) > 1 else "",
        _PRICES[check.overreach],
    ]
    lines = [" ".join(filter(None, terms[:1] if is_past else terms))]
    for answer in view.call.answers if view.call else ():
        told = answer_lines(answer, few=len(view.members) <= _FEW)
        lines += [line for line in told if not line.startswith("> Now: ")]
    return (
        lines
        if is_past or not view.yet_to_act
        else [*lines, *[""] * bool(view.call), f"To roll: {_chances(view)}."]
    )


def _match(view: SceneView, match: SceneMatch, *, is_past: bool) -> list[str]:
    head = f"**{match.form.capitalize()}** against {escape(view.episode.cast[match.against].name)}"
    if view.match:
        return [head, *(line for line in match_card(view.match).lines if line)]
    if is_past or not view.fit:
        return [] if view.fit else [f"{head}. Nobody is fit for it, so it is lost."]
    score, goal = FORMS[match.form].score or Score.BODY, FORMS[match.form].goal
    heroes = listed(f"{name_of(hero, 20)} ({hero.character.score(score)})" for hero in view.fit)
    first = ["The first to roll speaks for the party."] * (len(view.fit) > 1)
    return [f"{head}: first to lead by {goal}.", f"{label_of(score)}: {heroes}.", *first]


def _battle(view: SceneView, battle: SceneBattle, *, is_past: bool) -> list[str]:
    if view.game.battle is None:
        return ["Nobody is fit to fight, so the battle is lost."]
    if view.battle is None and not is_past:
        return [_RESULTS[str(view.result_so_far)]]
    return ["**A deadly battle.**" if battle.deadly else "**A battle**, in which no hero dies."]
