"""Peak memory beside release 2.0.0's, as a bot goes on to use more of itself."""

from pathlib import Path

from tools.bench.release import RELEASE, released_rig
from tools.bench.rig import CHECKS_IN_A_TURN, GUILDS, Rig, grown, rig, side_by_side
from tools.bench.targets import report
from tools.loopback.limits import BUTTON, parts_of

CHECKS = 1000


async def memory(seeded: Path) -> None:
    bots = {
        "floor": rig(seeded.with_name("floor"), "tools.loopback.floor"),
        "ours": rig(grown(seeded, "memory", {}), guilds=3),
    }
    async with side_by_side(bots | released_rig(seeded, "memory", guilds=3)) as rigs:
        floor = rigs.pop("floor")
        await _checks(floor)
        print(f"Peak memory of the floor: {floor.bot.peak_megabytes():.0f} MB")
        for when, use in (
            (f"after {CHECKS:,} checks", _checks),
            ("and a step of an episode", _step),
            ("and a picture and a chronicle", _picture_and_chronicle),
        ):
            for r in rigs.values():
                await use(r)
            report_memory(when, rigs)
        await _begin(rigs["ours"], "The Ten Thousand", GUILDS[2])
        print(f"Peak memory and The Ten Thousand: {rigs['ours'].bot.peak_megabytes():.0f} MB")


def report_memory(when: str, rigs: dict[str, Rig]) -> None:
    peak = rigs["ours"].bot.peak_megabytes()
    figure = f"Peak memory {when}: {peak:.1f} MB"
    if RELEASE in rigs:
        before = rigs[RELEASE].bot.peak_megabytes()
        report(figure, f"under {RELEASE}'s {before:.1f}", is_met=peak < before)
    else:
        print(figure)


async def _checks(r: Rig) -> None:
    for _ in range(CHECKS // CHECKS_IN_A_TURN):
        await r.cost_of_a_check("HP")


async def _step(r: Rig) -> None:
    await _begin(r, "The runner", GUILDS[1])


async def _begin(r: Rig, title: str, guild: int) -> None:
    """Play the first step of a shipped episode, in a server of its own."""
    lobby = await r.ask(r.command("episode start", {"name": title}, guild=guild), "Play alone")
    scene = await r.ask(r.click(lobby, "Play alone"), "scene.", messages=2)
    buttons = [part for part in parts_of(scene.messages[-1]) if part["type"] == BUTTON]
    await r.ask(r.click(scene, buttons[0]["label"]), "embeds")


async def _picture_and_chronicle(r: Rig) -> None:
    sheet = await r.ask(r.command("sheet"), "Picture")
    await r.ask(r.click(sheet, "Picture"), "sheet.png")
    await r.ask(r.command("chronicle"), "hronicle")
