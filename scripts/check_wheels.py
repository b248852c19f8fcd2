"""Checks that `./check` finds a wheel of every library on each kind of computer.

Run it after changing a pin: .venv/bin/python scripts/check_wheels.py [COMPUTER...]
It downloads them all, for the oldest and the newest Python, which takes some minutes.
"""

import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement

from launch import FEWER_VERSIONS, ROOT, VERSIONS


class Computer(NamedTuple):
    sys_platform: str
    machine: str
    tags: list[str]
    """Its wheels' platform tags. For macOS, pip adds the older ones."""


def _linux(machine: str) -> Computer:
    tags = [f"manylinux_2_{glibc}_{machine}" for glibc in range(17, 32)]
    return Computer("linux", machine, [*tags, f"manylinux2014_{machine}"])


COMPUTERS = {
    "linux-x86_64": _linux("x86_64"),
    "linux-aarch64": _linux("aarch64"),
    "macos-x86_64": Computer("darwin", "x86_64", ["macosx_13_0_x86_64"]),
    "macos-arm64": Computer("darwin", "arm64", ["macosx_13_0_arm64"]),
    "win-amd64": Computer("win32", "AMD64", ["win_amd64"]),
    "win-arm64": Computer("win32", "ARM64", ["win_arm64"]),
}
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PINS = (ROOT / "constraints.txt").read_text("utf-8").splitlines()


def applying_to(computer: Computer, lines: Iterable[str]) -> Iterator[str]:
    """Keep the requirements that hold on a computer. pip would judge their markers by this one."""
    facts = {"sys_platform": computer.sys_platform, "platform_machine": computer.machine}
    for each in (Requirement(line) for line in lines if line and not line.startswith("#")):
        if each.name == PROJECT["name"]:
            for extra in each.extras:
                yield from applying_to(computer, PROJECT["optional-dependencies"][extra])
        elif each.marker is None or each.marker.evaluate(facts):
            yield f"{each.name}{each.specifier}"


def trouble_with(computer: Computer, version: str, wanted: list[str], pins: list[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        (constraints := Path(folder, "pins")).write_text("\n".join(applying_to(computer, pins)))
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"]
        command += [f"--dest={folder}", f"--constraint={constraints}"]
        command += [f"--python-version={version}", *(f"--platform={tag}" for tag in computer.tags)]
        command += applying_to(computer, wanted)
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.stderr if done.returncode else ""


def main(names: list[str]) -> bool:
    """Report on some computers, and return whether all is well."""
    is_well = True
    for name in names:
        computer, versions = COMPUTERS[name], FEWER_VERSIONS.get(name, VERSIONS)
        for version in sorted({versions[0], versions[-1]}):
            needed = [*PROJECT["dependencies"], "ghosthouse[test]"]
            trouble = trouble_with(computer, version, needed, PINS)
            trouble += trouble_with(computer, version, ["ghosthouse[video]"], [])
            print(f"{name}, Python {version}: {trouble or 'all there'}", flush=True)
            is_well &= not trouble
    return is_well


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:] or list(COMPUTERS)))
