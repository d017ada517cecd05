"""The cards of a campaign's own episode files. All are private, and for GMs."""

from bot.cards.core.card import Button, Card, Control, Menu, Option, text_file
from bot.cards.core.control_id import ControlId
from bot.cards.core.words import counted, dotted, escape
from bot.cards.episodes.words import danger_line, party_size
from bot.formats.codes import readable
from bot.play.episodes.uploads import Access, Added
from bot.store.episode_files import FileHead

_OPEN, _KEEP = "Open to players", "Keep for GMs"
# With more warnings than this, all of them come as a file too.
_MOST_WARNINGS = 5


class TryOutButton(ControlId, prefix="episode.test"):
    # The entry that added the file.
    number: int


class OpenButton(ControlId, prefix="episode.open"):
    number: int


class AccessButton(ControlId, prefix="episode.access"):
    pass


class AccessMenu(ControlId, prefix="episode.set_access", picks="entry"):
    is_open: bool


def added_card(added: Added) -> Card:
    """In private, since anyone can open the upload of a command that answers in public."""
    _, episode, warnings = added.file
    access = f"Only GMs can see it or start it, until one presses **{_OPEN}**."
    if added.replaced and added.replaced.is_open:
        access = f"It replaces one that was open to players. {access}"
    elif added.replaced:
        access = f"It replaces the earlier file of that title. {access}"
    lines = [
        f"{counted(len(episode.scenes), 'scene')}, for {party_size(episode.heroes)}.",
        danger_line(episode),
        access,
    ]
    if warnings:
        lines += ["", "**Warnings**", *(f"- {escape(each)}" for each in warnings[:_MOST_WARNINGS])]
    file = None
    if len(warnings) > _MOST_WARNINGS:
        lines.append("The file has all the warnings.")
        file = text_file("warnings.txt", "\n".join(warnings))
    controls = [
        Button("Test it", TryOutButton(added.number)),
        Button(_OPEN, OpenButton(added.number)),
    ]
    title = dotted("Added", escape(episode.title))
    return Card(title, lines, f"#{added.number}", controls=controls, file=file, private=True)


def access_button(files: list[FileHead]) -> Button:
    if all(file.is_open for file in files):
        return Button(_KEEP, AccessButton())
    return Button(_OPEN, AccessButton())


def access_card(access: Access) -> Card:
    """Who may start each episode, with a menu to change that either way."""
    lines: list[str] = []
    if changed := access.changed:
        now = "open to players, under Play now" if changed.is_open else "for GMs to start"
        lines.append(f"**{escape(changed.title)}** is now {now}.")
    controls: list[Control] = []
    if kept := [file for file in access.files if not file.is_open]:
        lines.append(f"**For GMs:** {_titles(kept)}")
        controls.append(Menu(_OPEN, AccessMenu(is_open=True), _options(kept)))
    if opened := [file for file in access.files if file.is_open]:
        lines.append(f"**Open:** {_titles(opened)}")
        controls.append(Menu(_KEEP, AccessMenu(is_open=False), _options(opened)))
    lines = lines or ["There is none: see /episode add."]
    return Card("This table's own episodes", lines, controls=controls, private=True)


def _titles(files: list[FileHead]) -> str:
    return ", ".join(escape(file.title) for file in files)


def _options(files: list[FileHead]) -> list[Option]:
    return [Option(readable(file.title), str(file.number)) for file in files]
