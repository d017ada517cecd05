"""Release 2.0.0, taken from git, to be measured in the same run and on the same packages."""

import compileall
import io
import subprocess
import tarfile
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any

from tools.bench.rig import ROOT, Rig, grown, rig, seed

RELEASE = "release 2.0.0"
_COMMIT = "f6b5888"


def compile_code(code: Path) -> None:
    """As pip does when it installs. A bot that compiles itself as it starts takes more memory."""
    for package in ("bot", "rules", "migrations", "tools"):
        compileall.compile_dir(code / package, quiet=1)


async def check_out(seeded: Path) -> None:
    """Put its code beside the seeded database, and have it seed one of its own."""
    try:
        archive = subprocess.check_output(
            ["git", "archive", _COMMIT], cwd=ROOT, stderr=subprocess.DEVNULL
        )
    except (OSError, subprocess.CalledProcessError):
        print(f"There is no git history with {RELEASE} here, so its comparisons are skipped.")
        return
    code = seeded.with_name("release")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(code, filter="data")
    compile_code(code)
    await seed(seeded.with_name("release-seeded"), code)


def released_code(seeded: Path) -> Path | None:
    code = seeded.with_name("release")
    return code if code.exists() else None


def released_rig(
    seeded: Path, name: str, **options: Any
) -> dict[str, AbstractAsyncContextManager[Rig]]:
    """For `side_by_side`. It is empty where there is no history."""
    code = released_code(seeded)
    if code is None:
        return {}
    folder = grown(seeded.with_name("release-seeded"), f"release-{name}", {})
    return {RELEASE: rig(folder, code=code, **options)}
