"""Fetching a file that a user has given to Discord."""

from collections.abc import Awaitable, Callable

from bot.play.core.refusal import Refusal
from bot.reply.host import Interaction
from bot.reply.retry import SEND_ERRORS


def downloader(interaction: Interaction) -> Callable[[str], Awaitable[bytes]]:
    """It takes an attachment's URL, which outlives the interaction that brought it."""

    async def download(url: str) -> bytes:
        try:
            return await interaction.client.http.get_from_cdn(url)
        except SEND_ERRORS:
            raise Refusal("Discord did not hand over that file: upload it again.") from None

    return download
