"""The solver beside icepool, hints, and simulation on two threads."""

import subprocess
import sys
from collections.abc import Callable
from functools import cache
from statistics import median
from time import perf_counter

from icepool import Die, d

from programs import run, typical

RUNS: int = 7


def state_by_state() -> float:
    """The duel as our solver sees it: each pair of healths, remembered, with a round in two steps."""
    ours, theirs = 3 * d(15), 2 * d(20)

    @cache
    def struck(hero: int, dragon: int) -> Die:
        return theirs.map(lambda blow: blow < hero and (dragon == 0 or wins(hero - blow, dragon)))

    @cache
    def wins(hero: int, dragon: int) -> Die:
        return ours.map(lambda blow: struck(hero, max(dragon - blow, 0)))

    return float(wins(100, 100).probability(True))


def time_to_sum() -> float:
    """icepool's own method for a race of two totals."""
    return float(((3 * d(15)).time_to_sum(100) < (2 * d(20)).time_to_sum(100)).probability(True))


def by_hand() -> float:
    """A formula for this duel alone, which has no choices and two independent totals."""
    dealt, taken, chance = Die([0]), Die([0]), 0.0
    while dealt.min_outcome() < 100:
        before = dealt.probability(">=", 100)
        dealt, taken = (dealt + 3 * d(15)).clip(None, 100), (taken + 2 * d(20)).clip(None, 100)
        chance += float((dealt.probability(">=", 100) - before) * taken.probability("<", 100))
    return chance


METHODS: dict[str, Callable[[], float]] = {
    method.__name__: method for method in (state_by_state, time_to_sum, by_hand)
}


def time_one(name: str) -> None:
    began = perf_counter()
    chance = METHODS[name]()
    print(perf_counter() - began)
    assert abs(chance - 0.504278727463) < 1e-12


def main() -> None:
    for name in METHODS:
        # A process each time, so that icepool's caches are cold. Its start-up is not counted, and ours is.
        pairs = [
            (
                run("rpg-cli odds arena --json"),
                float(subprocess.check_output([sys.executable, "-B", __file__, name])),
            )
            for _ in range(RUNS)
        ]
        ours, theirs = typical([pair[0] for pair in pairs]), median(pair[1] for pair in pairs)
        print(
            f"The whole arena: {ours.seconds * 1000:.0f} ms and {ours.mebibytes:.0f} MiB "
            f"against {theirs * 1000:.0f} ms for one duel in icepool, {name}: "
            f"{theirs / ours.seconds:.2f}x"
        )
    duel = typical([run("rpg-cli odds arena --policy berserk --monster dragon --json") for _ in range(RUNS)])
    print(f"That duel's position here, with every action weighed: {duel.seconds * 1000:.0f} ms")

    one, many = (
        typical([run("rpg-cli arena --seed 1", "hint\nattack\nundo\n" * count) for _ in range(RUNS)])
        for count in (1, 10_001)
    )
    print(
        f"The first hint: {one.seconds * 1000:.0f} ms; "
        f"each later one: {(many.seconds - one.seconds) / 10:.3f} ms"
    )

    for game in ("arena --games 4000000", "arena --policy random --games 1000000", "dungeon --games 100000"):
        times = [
            [run(f"rpg-cli simulate {game} --seed 1 --threads {threads}").seconds for threads in (1, 2)]
            for _ in range(RUNS)
        ]
        # The best of each, because a shared machine does not always give two whole cores.
        single, double = (min(column) for column in zip(*times, strict=True))
        usual = median(pair[0] for pair in times) / median(pair[1] for pair in times)
        print(
            f"simulate {game}: {single:.2f} s on one thread, {double:.2f} s on two: "
            f"{single / double:.2f}x, median {usual:.2f}x"
        )


if __name__ == "__main__":
    time_one(sys.argv[1]) if sys.argv[1:] else main()
