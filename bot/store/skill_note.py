"""The skill that a roll names is stored at the end of its entry's text."""

_SKILL_BEGINS = "(skill: "


def skill_note(name: str) -> str:
    """How a check's text ends, if it names a skill. An erasure looks for exactly this."""
    return f"{_SKILL_BEGINS}{name})"


def split_skill(text: str) -> tuple[str, str]:
    """An entry's words, and the skill that `skill_note` added to them, if any."""
    words, begins, skill = text.partition(_SKILL_BEGINS)
    if begins and skill.endswith(")"):
        return words.rstrip(), skill.removesuffix(")")
    return text, ""
