"""Running the release programs under a stopwatch."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter

BINARIES: Path = Path(__file__).resolve().parents[2] / "target" / "release"


@dataclass
class Cost:
    seconds: float
    mebibytes: float


def run(command: str, lines: str = "", folder: str | None = None) -> Cost:
    """The wall time and peak memory of one run, which must succeed."""
    program, *arguments = command.split()
    with tempfile.TemporaryFile() as given, tempfile.NamedTemporaryFile("r") as peak:
        given.write(lines.encode())
        given.seek(0)
        # Through `time`, because a child of Python would start out with Python's own peak.
        timed = ["/usr/bin/time", "-f", "%M", "-o", peak.name, os.fspath(BINARIES / program), *arguments]
        began = perf_counter()
        subprocess.run(
            timed, stdin=given, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, cwd=folder, check=True
        )
        return Cost(perf_counter() - began, int(peak.read()) / 1024)


def typical(costs: list[Cost]) -> Cost:
    return Cost(median(cost.seconds for cost in costs), max(cost.mebibytes for cost in costs))
