"""`make docs`: write the two pages of the manual that come from the code."""

from pathlib import Path
from typing import Any

from discord.app_commands import Command, Parameter

from bot.cards.table.topics import RULEBOOK
from bot.cogs import COGS
from tools.episode_schema import episode_schema

DOCS = Path(__file__).parents[1] / "docs"
_NOTICE = "<!-- Written by `make docs` from {}. Edit that, not this. -->"


def _option(option: Parameter) -> str:
    choices = ", ".join(f"`{choice.name}`" for choice in option.choices)
    return f"| `{option.display_name}` | {option.description} | {choices} |"


def all_commands() -> dict[str, Command[Any, ..., Any]]:
    cogs = [cog() for cog in COGS]
    return {
        command.qualified_name: command
        for cog in cogs
        for command in (cog.app_command.commands if cog.app_command else cog.get_app_commands())
        if isinstance(command, Command)
    }


def commands_page() -> str:
    lines = [
        _NOTICE.format("bot/cogs"),
        "# Commands",
        "",
        "`[x]` is optional. [Playing](playing.md) and [Running a game](gm.md) explain the buttons.",
    ]
    for name, command in all_commands().items():
        options = command.parameters
        names = (o.display_name if o.required else f"[{o.display_name}]" for o in options)
        lines += ["", f"### `/{' '.join([name, *names])}`", "", f"{command.description}."]
        if options:
            lines += ["", "| Option | Meaning | Choices |", "|---|---|---|"]
            lines += map(_option, options)
    return "\n".join(lines) + "\n"


def rules_page() -> str:
    return f"""{_NOTICE.format("bot/cards/table/rulebook.md")}
# Rules and rulings

GRUNT is James LaFond's game. This is our own summary of what the bot plays, and the text of
`/rules`. The book is a draft: where it is silent or reads two ways, we had to rule.

{RULEBOOK}"""


PAGES = {
    "commands.md": commands_page,
    "rules.md": rules_page,
    "episode.schema.json": episode_schema,
}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (DOCS / name).write_text(page(), "utf-8")
