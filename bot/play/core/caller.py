"""Who is asking, and where."""

from dataclasses import dataclass, field

from bot.store.campaigns import Campaign, Place, Referent


class Cancelled(Exception):
    """The answer could not have been shown, so nothing was played."""


class Cancellation:
    """Stops a move whose first write has not begun. Once it has, the move runs to its end."""

    def __init__(self) -> None:
        self._requested = False
        self._begun = False

    def request(self) -> None:
        self._requested = True

    def check(self) -> None:
        if self._requested and not self._begun:
            raise Cancelled

    def begin(self) -> None:
        self.check()
        self._begun = True


@dataclass(slots=True)
class Confirmation:
    """What a press of Confirm brings back to the use case that asked."""

    draft_id: int
    stamp: str
    is_spent: bool = False


class Aftermath:
    """What a move has set off in another feature, such as an episode's next scene."""

    __slots__ = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Caller:
    """A person who has given a command or clicked, or else the bot itself."""

    # None when the bot acts unasked.
    interaction_id: int | None
    guild_id: int
    channel_id: int
    user_id: int
    # The bot's own user, under whose name it plays for the absent and for the foes.
    bot_id: int = 0
    # The channel that a thread is in.
    parent_id: int | None = None
    # What a clicked control refers to. It acts in that campaign, whatever the channel.
    referent: Referent | None = None
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False
    # False in a DM, or in a server that has only this user's own install. Nothing is stored there.
    in_server: bool = True
    cancellation: Cancellation = field(default_factory=Cancellation, compare=False)
    confirmation: Confirmation | None = None
    # What their move has set off, to be shown after its own result.
    aftermath: list[Aftermath] = field(default_factory=list, compare=False)

    @property
    def is_the_bot(self) -> bool:
        return self.interaction_id is None

    @property
    def place(self) -> Place:
        return Place(self.channel_id, self.parent_id, self.referent)

    def is_gm_of(self, campaign: Campaign) -> bool:
        settings = campaign.settings
        if self.is_the_bot or self.user_id == settings.gm or settings.gm_role in self.role_ids:
            return True
        return campaign.managers_are_gms and self.manages_server
