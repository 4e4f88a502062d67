"""Running the release programs under a stopwatch."""

import os
import resource
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import IO

BINARIES: Path = Path(__file__).resolve().parents[2] / "target" / "release"


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    mebibytes: float


def children_cpu_seconds() -> float:
    """Finer than `time`, which rounds to hundredths."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(
    command: str,
    lines: str = "",
    folder: str | None = None,
    output: IO[bytes] | int = subprocess.DEVNULL,
    binaries: Path = BINARIES,
) -> Cost:
    """The wall time, CPU time and peak memory of one run, which must succeed."""
    program, *arguments = command.split()
    with tempfile.TemporaryFile() as given, tempfile.NamedTemporaryFile("r") as peak:
        given.write(lines.encode())
        given.seek(0)
        # Through `time`, because a child of Python would start out with Python's own peak.
        timed = ["/usr/bin/time", "-f", "%M", "-o", peak.name, os.fspath(binaries / program), *arguments]
        spent, began = children_cpu_seconds(), perf_counter()
        subprocess.run(timed, stdin=given, stdout=output, stderr=subprocess.DEVNULL, cwd=folder, check=True)
        return Cost(perf_counter() - began, children_cpu_seconds() - spent, int(peak.read()) / 1024)


def typical(costs: list[Cost]) -> Cost:
    return Cost(
        median(cost.seconds for cost in costs),
        median(cost.cpu_seconds for cost in costs),
        max(cost.mebibytes for cost in costs),
    )
