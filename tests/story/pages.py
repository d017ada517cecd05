"""Reading a chronicle as a browser would."""

from collections import defaultdict
from html.parser import HTMLParser

_BLOCKS = {"p", "h1", "h2", "h3", "li", "dd", "figcaption", "footer"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self.lines = html, [], []
        self._sections, self._section, self._words = defaultdict(list), None, []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        if tag == "section":
            self._section = dict(attrs).get("id")

    def handle_data(self, data):
        self._words += data.split()

    def handle_endtag(self, tag):
        if tag in ("head", "svg"):
            self._words = []
        elif tag == "dt":
            self._words.append("=")
        elif tag in _BLOCKS and self._words:
            self.lines.append(" ".join(self._words))
            self._sections[self._section].append(self.lines[-1])
            self._words = []

    @property
    def text(self):
        return " ".join(self.lines)

    def text_of(self, section):
        return " ".join(self._sections[section])

    def ledger_of(self, section):
        return dict(line.split(" = ") for line in self._sections[section] if " = " in line)


async def chronicle_of(person):
    return Page((await (await person("chronicle")).file()).decode())
