"""What the HTML pages share. It loads Jinja, so only a module that is loaded late may import it."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined


def templates_of(package: str) -> Environment:
    """The package's folder of templates, with every value escaped, and a missing one an error."""
    return Environment(
        loader=PackageLoader(package, "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def with_emphasis(escaped: str) -> str:
    """An author's bold and italics as tags, in a text that has been escaped for HTML."""
    html = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escaped)
    return re.sub(r"(?<!\w)([*_])([^*_]+)\1(?!\w)", r"<i>\2</i>", html)
