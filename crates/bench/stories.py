"""Checking and solving stories, beside one solve of the Drowned Abbey; and careful play beside best."""

import sys
from itertools import count
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory, TemporaryFile

from dungeons import ABBEY, RUNS, hints
from large import odds
from programs import Cost, run, typical
from sagas import book, levers, saga

SMALL: int = 5
# With so little memory, careful play cannot simply solve the story.
UNSOLVED: str = "--estimate --memory 1"
# The rooms, boss, quests and hero's health of each large saga.
LARGE: list[tuple[int, int, int, int]] = [(15, 110, 6, 40), (40, 260, 15, 80)]


def told(what: str, cost: Cost, abbey: float) -> str:
    return (
        f"{what}: {cost.cpu_seconds:.2f} s, {cost.cpu_seconds / abbey:.2f} Abbeys, {cost.mebibytes:.0f} MiB"
    )


def check(file: Path) -> tuple[str, Cost]:
    with TemporaryFile() as output:
        cost = run(f"rpg-cli check {file}", output=output)
        output.seek(0)
        return output.read().decode().strip().rsplit(": ", 1)[-1], cost


def sizes(file: Path) -> None:
    abbey = typical([hints(ABBEY, 1) for _ in range(RUNS)]).cpu_seconds
    print(f"An Abbey: {abbey:.2f} s")
    for chapters in [120, 1200]:
        file.write_text(book(chapters))
        answers = [(check(file), odds("dungeon", file)) for _ in range(RUNS)]
        (verdict, _), (answer, _) = answers[0]
        print(
            told(f"{3 * chapters} passages, check ({verdict})", typical([it[0][1] for it in answers]), abbey)
        )
        print(told(f"Their odds ({answer['win']})", typical([it[1][1] for it in answers]), abbey))
    large = [(f"A saga of {size[0]} rooms", saga(size[0], *size)) for size in LARGE]
    for name, text in [("30 levers", levers(30)), *large]:
        file.write_text(text)
        (verdict, checking), (answer, cost) = check(file), odds("dungeon", file, "--estimate")
        print(told(f"{name}, check ({verdict})", checking, abbey))
        print(told(f"The estimate ({answer['estimate']['win']:.1%})", cost, abbey))


def beside_exact(file: Path) -> None:
    gaps: list[float] = []
    for seed in count():
        file.write_text(saga(seed, 4 + seed % 3, 60 + 10 * (seed % 4), 1 + seed % 2))
        win = odds("dungeon", file, "--effort 0.5")[0]["win"]
        if win is not None and 0.2 < win < 0.97:
            gaps.append(win - odds("dungeon", file, UNSOLVED)[0]["estimate"]["win"])
            print(f"Saga {seed}: {win:.1%}, and careful play {win - gaps[-1]:.1%}", file=sys.stderr)
        if len(gaps) == SMALL:
            break
    print(f"Careful play, in {len(gaps)} sagas: {mean(gaps):.2%} below, and at worst {max(gaps):.2%}")


def main() -> None:
    with TemporaryDirectory() as folder:
        sizes(Path(folder, "story.toml"))
        beside_exact(Path(folder, "story.toml"))


if __name__ == "__main__":
    main()
