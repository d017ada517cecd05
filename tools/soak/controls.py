"""Using any button, menu or form that the bot has sent."""

from random import Random

from tools.loopback import payloads
from tools.loopback.channels import Message
from tools.loopback.limits import MENU, UPLOAD_BOX, parts_of
from tools.loopback.payloads import Json
from tools.soak import inventions
from tools.soak.client import Client
from tools.soak.moves import Move
from tools.soak.people import Person


async def use(
    client: Client, random: Random, person: Person, message: Message, control: Json
) -> Move:
    picks = _picks(random, control) if control["type"] == MENU else None
    return await client.click(person, message, control, picks)


async def fill_in(client: Client, random: Random, opener: Move, form: Json) -> Move:
    fields = [
        {"type": part["type"], "custom_id": part["custom_id"], **_filling(random, part)}
        for part in parts_of(form)
    ]
    for field in fields:
        if field["type"] == UPLOAD_BOX:
            invent = random.choice([inventions.portrait, inventions.hero_file])
            file = client.discord.upload(*invent(random))
            data = payloads.command("any", {"file": file})
            field["values"] = list(data["resolved"]["attachments"])
            return await client.submit(opener, form, fields, resolved=data["resolved"])
    return await client.submit(opener, form, fields)


def _picks(random: Random, menu: Json) -> list[str]:
    least, most = menu["min_values"], menu["max_values"]
    count = random.choice([max(1, least), random.randint(least, most)])
    return [option["value"] for option in random.sample(menu["options"], count)]


def _filling(random: Random, field: Json) -> Json:
    if field["type"] == MENU:
        ticked = [option["value"] for option in field["options"] if option.get("default")]
        if ticked and random.random() < 0.8:
            return {"values": ticked}
        return {"values": _picks(random, field)}
    if field["type"] == UPLOAD_BOX:
        return {}
    if field.get("value") and random.random() < 0.8:
        return {"value": inventions.retyped(random, field["value"])}
    if not field.get("required", True) and random.random() < 0.4:
        return {"value": ""}
    limit = field.get("max_length") or 4000
    return {"value": inventions.text_for(random, field["custom_id"], limit)[:limit]}
