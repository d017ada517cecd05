"""The cards of /episode get and /episode test. They are private, since they give a story away."""

import io
from importlib import resources

from bot.cards.core.card import Card, File, Tone, text_file
from bot.cards.core.words import counted, dotted, escape, file_stem
from bot.cards.workshop import findings
from bot.formats.text import shorten
from bot.play.episodes.files import NamedText
from bot.play.workshop.worker import SECONDS, Report
from rules.episodes.figures import Figures, pooled

_MOST_NOTICES = 3


def file_card(episode: NamedText | None) -> Card:
    """With no episode, the template."""
    advice = "Save it, edit it in a plain editor such as Notepad, and upload it with /episode add."
    if episode is None:
        text = resources.files(__package__).joinpath("template.toml").read_text("utf-8")
        file = text_file("template.toml", text)
        lines = ["A small story, with a comment on each key.", advice]
        return Card("A template", lines, file=file, private=True)
    file = text_file(f"{_file_name(episode.title)}.toml", episode.text)
    lines = [advice, "Under the same title, yours takes this one's place in this campaign."]
    return Card(escape(episode.title), lines, file=file, private=True)


def report_card(report: Report) -> Card:
    parties = report.parties
    lines = [line for figures in parties for line in _party_lines(figures)]

    faults = findings.faults_of(parties)
    notices = [f"**Fault:** {escape(fault)}" for fault in faults]
    notices += [f"**Warning:** {escape(snag)}" for snag in findings.snags_of(parties)]
    facts = [shorten(notice, 600) for notice in notices[:_MOST_NOTICES]]
    if len(notices) > _MOST_NOTICES:
        facts.append(f"The page has {len(notices) - _MOST_NOTICES:,} more.")
    facts += _hardest_battle(parties)
    if never := findings.never_reached(parties):
        facts.append(f"Never reached: {escape(findings.scene_names(never, most=5))}.")
    if report.is_cut_short:
        facts.append(f"Those are all the plays that fitted: a test has {SECONDS} seconds at most.")
    if facts:
        lines += [*facts, ""]

    lines.append("Save the page and open it in a browser, for the map, each choice and one play.")
    return Card(
        dotted("Tested", escape(report.title)),
        lines,
        footer="The heroes choose at random and only attack, so people do better.",
        tone=Tone.BAD if faults else Tone.PLAIN,
        file=File(f"{_file_name(report.title)}-test.html", io.BytesIO(report.page)),
        private=True,
    )


def _party_lines(figures: Figures) -> list[str]:
    words = findings.share_words
    endings = [*figures.endings.items(), ("no end", figures.endless)]
    shares = [f"{name.capitalize()} {words(share)}" for name, share in endings if share.part]
    return [
        f"**{escape(findings.party_words(figures.party))}**, {counted(figures.plays, 'play')}",
        dotted(*shares),
        f"Heroes dead: {words(figures.deaths)}",
        "",
    ]


def _hardest_battle(parties: list[Figures]) -> list[str]:
    """The one that was lost most often, by all the parties together."""
    wins = {key: pooled(each.battles[key].wins for each in parties) for key in parties[0].battles}
    losses = {key: won.whole - won.part for key, won in wins.items() if won.part < won.whole}
    if not losses:
        return []
    key = max(losses, key=losses.__getitem__)
    name = escape(findings.scene_names([key]))
    return [f"The battle lost most is {name}: {findings.share_words(wins[key])} won in all."]


def _file_name(title: str) -> str:
    return file_stem(title) or "episode"
