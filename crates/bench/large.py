"""Careful play where exact odds end: its strength beside what is proven, and its time beside the Abbey's."""

import json
import re
from itertools import count
from pathlib import Path
from statistics import mean, median
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory, TemporaryFile
from time import perf_counter
from typing import Any

from dungeons import ABBEY, ROOT, hints
from programs import BINARIES, Cost, run
from warrens import warren

SMALL: int = 50
# The rooms of each large warren, with the health of its hero and of its boss.
LARGE: list[tuple[int, int, int]] = [(10, 40, 90), (30, 100, 200), (100, 150, 600)]
OFFICE: str = "examples/dungeons/dead-letter-office.toml"


def odds(game: str, file: Path, options: str = "") -> tuple[dict[str, Any], Cost]:
    with TemporaryFile() as output:
        cost = run(f"rpg-cli odds {game} {file} --json {options}", output=output)
        output.seek(0)
        return json.load(output), cost


def contested(file: Path, seed: int) -> tuple[int, float] | None:
    """A boss that makes a small warren neither easy nor hopeless, and its exact chance."""
    boss = 45
    for _ in range(3):
        file.write_text(warren(seed, 5 + seed % 4, boss))
        win = odds("dungeon", file)[0]["win"]
        if win is None or 0.25 < win < 0.93:
            return None if win is None else (boss, win)
        boss = int(boss * (1.9 if win > 0.999 else 1.4 if win > 0.9 else 0.6))
    return None


def beside_exact(file: Path) -> None:
    """With darts, careful play cannot simply solve the dungeon, and best play wins at least as much."""
    gaps: list[float] = []
    for seed in count():
        if found := contested(file, seed):
            file.write_text(warren(seed, 5 + seed % 4, found[0], darts=30))
            gaps.append(found[1] - odds("dungeon", file, "--estimate")[0]["estimate"]["win"])
        if len(gaps) == SMALL:
            break
    print(f"--estimate, in {len(gaps)} warrens: {mean(gaps):.2%} below, and at worst {max(gaps):.2%}")


def past_the_budget(file: Path, abbey: float) -> None:
    for rooms, health, boss in LARGE:
        file.write_text(warren(rooms, rooms, boss, health=health))
        answer, cost = odds("dungeon", file, "--estimate")
        low, high = answer["estimate"]["interval"]
        print(
            f"{rooms} rooms: {answer['estimate']['win']:.1%} ({low:.1%} to {high:.1%}); "
            f"{cost.cpu_seconds:.1f} s, {cost.cpu_seconds / abbey:.1f} Abbeys, {cost.mebibytes:.0f} MiB"
        )


def by_hints(seed: int) -> None:
    """Plays the dungeon of sixty rooms as a player would, and times each hint."""
    command = [str(BINARIES / "rpg-cli"), "dungeon", str(ROOT / OFFICE), "--seed", str(seed)]
    waits: list[float] = []
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True, bufsize=1) as game:
        assert game.stdin and game.stdout
        advice = "look"
        while advice:
            began, told = perf_counter(), ""
            game.stdin.write(f"{advice}\nhint\n")
            while not (said := re.search(r"says:\s(.+)\.", told, re.DOTALL)) and (
                line := game.stdout.readline()
            ):
                told += line
            waits.append(perf_counter() - began)
            advice = " ".join(said[1].split()) if said else ""
    print(
        f"{len(waits)} hints: the first {waits[0]:.1f} s, the median {1000 * median(waits[1:]):.1f} ms, "
        f"and at most {max(waits[1:]):.2f} s"
    )


def main() -> None:
    for seed in range(3):
        by_hints(seed)
    with TemporaryDirectory() as folder:
        past_the_budget(Path(folder, "warren.toml"), hints(ABBEY, 1).cpu_seconds)
        beside_exact(Path(folder, "warren.toml"))


if __name__ == "__main__":
    main()
