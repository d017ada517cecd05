"""Getting an episode's file, and testing it. Both are for a GM, and neither changes anything."""

from collections.abc import Callable

from bot.play.calls.call_targets import the_party
from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.game import Game, Move, reads
from bot.play.core.refusal import Refusal
from bot.play.episodes.files import NamedText, text_named
from bot.play.workshop.worker import Report, run_test
from rules.episodes.trials import Party
from rules.names import fold, name_among
from rules.settings import Settings

TEMPLATE = "Template"


@reads
def get(ctx: GameContext, name: str | None) -> NamedText | None:
    """The file of any episode on offer, or None where the template is wanted."""
    ctx.require_gm("get an episode's file")
    if name is None:
        return None
    if fold(name) == fold(TEMPLATE) and not name_among(name, ctx.store.episode_files.titles()):
        return None
    return text_named(ctx, name)


def try_out(name: str, *, with_the_party: bool) -> Move[Report]:
    """Test an episode that is on offer, with rolled heroes or the campaign's active ones."""
    return _tested(lambda ctx: text_named(ctx, name).text, with_the_party=with_the_party)


def try_out_file(number: int) -> Move[Report]:
    """Test the file that this entry added."""

    def text_of(ctx: GameContext) -> str:
        if number not in ctx.store.episode_files.titles().values():
            raise Refusal("That file has been replaced or removed: use /episode test.")
        return ctx.store.episode_files.get(number).text

    return _tested(text_of, with_the_party=False)


def _tested(text_of: Callable[[GameContext], str], *, with_the_party: bool) -> Move[Report]:
    def look(ctx: GameContext) -> tuple[str, Party | None, Settings]:
        ctx.require_gm("test an episode")
        settings = Settings(ctx.settings.hubris_test, ctx.settings.seventh_point)
        text = text_of(ctx)
        if with_the_party:
            return text, _party(ctx, settings), settings
        return text, None, settings

    async def move(game: Game, caller: Caller) -> Report:
        return await run_test(caller.guild_id, *await game.read(caller, look))

    return move


def _party(ctx: GameContext, settings: Settings) -> Party:
    heroes = tuple(sheet.character for sheet in the_party(ctx))
    if not heroes:
        raise Refusal("This campaign has no living hero: leave out party, and rolled heroes play.")
    return Party(len(heroes), heroes, settings)
