"""What has happened in the room's channel, whoever caused it."""

from collections import Counter

from tests.person import plain, raw_text


def pings(room):
    """How often each user has been notified. An edit notifies nobody."""
    posts = (r.json for r in room.env.http_requests if r.method == "POST" and r.json)
    bodies = (each.get("data", each) for each in posts if each.get("type") != 7)
    return Counter(u for body in bodies for u in body.get("allowed_mentions", {}).get("users", ()))


def said(room):
    return [plain(raw_text(each)) for each in room.public_cards()]


async def by_the_bot(room):
    """The kind of each live entry that the bot made, with the name of whom it is first about."""
    dump = await room.dump()
    names = {row["id"]: row["name"] for row in dump["characters"]}
    own = [e for e in dump["entries"] if e["user_id"] == room.env.bot.user.id and not e["undone"]]
    return [(e["kind"], *(names[part["character"]] for part in e["parts"][:1])) for e in own]
