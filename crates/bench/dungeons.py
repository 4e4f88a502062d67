"""Solving whole dungeons, beside simulating 100,000 games of the built-in one. All on one thread."""

from collections.abc import Callable
from pathlib import Path
from statistics import median

from programs import Cost, run, typical

RUNS: int = 3
ROOT: Path = Path(__file__).resolve().parents[2]
ABBEY: str = "crates/rpg-core/tests/fixtures/v1/dungeons/drowned-abbey.toml"
ADVENTURE: str = "crates/rpg-core/src/dungeon/file/late-checkout.toml"


def hints(file: str, count: int) -> Cost:
    """The first hint solves the dungeon and no more."""
    return run(f"rpg-cli dungeon {file} --seed 1", "hint\n" * count, str(ROOT))


def main() -> None:
    works: dict[str, Callable[[int], Cost]] = {
        "Simulating": lambda _: run("rpg-cli simulate dungeon --games 100000 --seed 1 --threads 1"),
        "Solving the built-in dungeon": lambda _: hints("", 1),
        "The same with its table by room": lambda _: run("rpg-cli odds dungeon --json"),
        "Solving the Drowned Abbey": lambda _: hints(ABBEY, 1),
        "The Abbey with its table by room": lambda _: run(f"rpg-cli odds dungeon {ABBEY}", folder=str(ROOT)),
        "Solving Late Checkout": lambda _: hints(ADVENTURE, 1),
        "Generating 12 rooms": lambda seed: run(f"rpg-cli generate --rooms 12 --seed {seed}"),
        "Generating 30 rooms": lambda seed: run(f"rpg-cli generate --rooms 30 --seed {seed}"),
    }
    # In turn, so that whatever else the machine is doing falls on all of them.
    rounds = [{name: work(seed) for name, work in works.items()} for seed in range(RUNS)]
    costs = {name: typical([each[name] for each in rounds]) for name in works}
    for name, cost in costs.items():
        ratio = cost.cpu_seconds / costs["Simulating"].cpu_seconds
        print(f"{name}: {cost.cpu_seconds:.2f} s and {cost.mebibytes:.0f} MiB: {ratio:.2f} simulations")

    def battle(count: int) -> float:
        return run("rpg-cli dungeon --seed 1", "hint\ntake all\nn\nattack\n" + "hint\n" * count).seconds

    later = median(battle(20_001) - battle(1) for _ in range(RUNS)) / 20_000
    print(f"Each later hint in a battle: {later * 1000:.3f} ms")


if __name__ == "__main__":
    main()
