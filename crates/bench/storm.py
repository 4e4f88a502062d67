"""The solver beside the Storm model checker, in CPU time and peak memory."""

import json
import math
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile
from time import process_time

from programs import BINARIES, run, typical

HERE: Path = Path(__file__).resolve().parent
# Storm's default, which is relative.
PRECISION: float = 1e-6
# Storm is run again until it has taken this long.
STORM_SECONDS: float = 15
BEST_CHANCE: str = 'Pmax=? [F "won"]'
FEWEST_TURNS: str = 'Rmin=? [F "won"]'


def last_word(output: str) -> float:
    return float(output.splitlines()[0].split()[-1])


@dataclass
class Work:
    title: str
    query: str
    command: str
    read_answer: Callable[[str], float] = last_word
    binaries: Path = BINARIES


# By the name of the model in prism/.
WORK: dict[str, Work] = {
    "arena": Work(
        "The arena, best play", BEST_CHANCE, "rpg-cli odds arena --json", lambda text: json.loads(text)["win"]
    ),
    "long-fight": Work(
        "500 health against a Dragon of 720",
        BEST_CHANCE,
        "bench long-fight",
        binaries=HERE / "target" / "release",
    ),
    "encounter": Work(
        "Two members of 20 health against three foes of 10",
        BEST_CHANCE,
        "bench encounter",
        binaries=HERE / "target" / "release",
    ),
    "pig": Work("Pig to 2500", FEWEST_TURNS, "known-games pig 2500"),
}


@dataclass
class Checked:
    answer: float
    states: int
    cpu_seconds: float
    mebibytes: float


def memory(field: str) -> float:
    """In MiB. Unlike `getrusage`, this does not start from the parent's peak."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[field].split()[0]) / 1024


def check(name: str) -> Checked:
    """Builds and checks a model. The time and memory of Python and the import are left out."""
    import stormpy

    idle, began = memory("VmRSS"), process_time()
    program = stormpy.parse_prism_program(HERE / "prism" / f"{name}.prism")
    query = stormpy.parse_property(WORK[name].query, program)
    model = stormpy.build_model(program, query, engine=stormpy.Engine.SPARSE)
    sound = stormpy.environments.sound()
    result = stormpy.model_checking(model, query, only_initial_states=True, environment=sound)
    answer = float(result[model.initial_states[0]])
    return Checked(answer, model.nr_states, process_time() - began, memory("VmHWM") - idle)


def compare(name: str) -> None:
    work = WORK[name]
    with TemporaryFile() as output:
        runs = [run(work.command, output=output, binaries=work.binaries)]
        output.seek(0)
        answer = work.read_answer(output.read().decode())
    checks: list[Checked] = []
    while sum(each.cpu_seconds for each in checks) < STORM_SECONDS:
        # A new process, so that the peak is this model's alone.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            checks.append(process.submit(check, name).result())
        runs += [run(work.command, binaries=work.binaries) for _ in range(4)]
    ours, theirs = typical(runs), checks[0]
    if not math.isclose(answer, theirs.answer, rel_tol=PRECISION):
        sys.exit(f"{work.title}: {answer} here, but {theirs.answer} from Storm")
    print(f"{work.title}: {answer:.12f}, and {theirs.answer:.12f} from Storm's {theirs.states:,} states")
    # A shared machine only ever adds time, so the least of each is shown too.
    for label, pick in (("median", median), ("least", min)):
        here, there = pick([each.cpu_seconds for each in runs]), pick([each.cpu_seconds for each in checks])
        print(f"  CPU time, {label}: {here:.3f} s against {there:.3f} s for Storm: {there / here:.1f}x")
    print(
        f"  Peak memory: {ours.mebibytes:.0f} MiB against {theirs.mebibytes:.0f} MiB for Storm: "
        f"{theirs.mebibytes / ours.mebibytes:.1f}x",
        flush=True,
    )


def main(names: list[str]) -> None:
    if not set(names) <= WORK.keys():
        sys.exit(f"usage: storm.py [{' | '.join(WORK)}]...")
    for name in names or WORK:
        compare(name)


if __name__ == "__main__":
    main(sys.argv[1:])
