"""What ten times the input costs in time and memory."""

import math
import random
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from programs import Cost, run, typical

RUNS: int = 5


def dungeon(rooms: int) -> str:
    """A corridor in which every room has a monster, and the key to the next."""
    head = (
        f'title = "Long"\nstart = "r0"\ngoal = "r{rooms - 1}"\nhero = {{ health = 1000000, attack = 10 }}\n'
    )
    room = (
        '[rooms.r{0}]\nitems = ["Key {0}"]\nmonsters = ["goblin"]\n'
        'exits.north = {{ to = "r{1}", key = "Key {0}" }}\n'
    )
    return head + "".join(room.format(at, at + 1) for at in range(rooms - 1)) + f"[rooms.r{rooms - 1}]\n"


def rooms_of(bodies: list[str]) -> str:
    head = f'title = "Large"\nstart = "r0"\ngoal = "r{len(bodies) - 1}"\nhero.health = 1000000\n'
    return head + "".join(f"[rooms.r{at}]\n{body}\n" for at, body in enumerate(bodies))


def grid(rooms: int) -> str:
    """Three rooms in ten have a trap, and one in ten an item that is worth a side trip."""
    side, dice = math.isqrt(rooms), random.Random(1)
    return rooms_of(
        [
            "effect = -1\n" * (dice.random() < 0.3)
            + 'items = [{ name = "Tea", health = 3 }]\n' * (dice.random() < 0.1)
            + f'exits.east = "r{at + 1}"\n' * (at % side < side - 1)
            + f'exits.south = "r{at + side}"' * (at + side < side * side)
            for at in range(side * side)
        ]
    )


def heap(rooms: int) -> str:
    """Every key of a corridor lies in its first room, among as many other items."""
    items = ", ".join(f'"junk {at}", "key {at}"' for at in range(rooms - 1))
    doors = [f'exits.north = {{ to = "r{at + 1}", key = "key {at}" }}' for at in range(rooms - 1)]
    return rooms_of([f"items = [{items}]\n{doors[0]}", *doors[1:], ""])


def corridors(rooms: int) -> str:
    """Each key lies at the far end of the other corridor."""

    def door(to: int) -> str:
        return f'exits.{"east" if to % 2 else "west"} = {{ to = "r{to}", key = "key {to}" }}\n' * (to < rooms)

    return rooms_of(
        [f'items = ["key {at + 1}"]\n' + door(1) * (at == 0) + door(at + 2) for at in range(rooms)]
    )


def compare(what: str, measure: Callable[[int], Cost]) -> None:
    small, large = (typical([measure(scale) for _ in range(RUNS)]) for scale in (1, 10))
    print(
        f"{what}: {small.seconds * 1000:.0f} ms to {large.seconds * 1000:.0f} ms "
        f"({large.seconds / small.seconds:.1f}x), "
        f"{small.mebibytes:.0f} MiB to {large.mebibytes:.0f} MiB ({large.mebibytes / small.mebibytes:.1f}x)"
    )


def policies(folder: str) -> None:
    def simulate(what: str, shape: Callable[[int], str], policy: str) -> None:
        for scale in (1, 10):
            Path(folder, f"p{scale}").write_text(shape(2000 * scale))
        command = f"--policy {policy} --games 10 --threads 1 --seed 1"
        compare(f"{policy}, {what}", lambda n: run(f"rpg-cli simulate dungeon p{n} {command}", folder=folder))

    simulate("10 games on a grid with traps", grid, "careful")
    simulate("with every key in one room", heap, "rush")
    simulate("with each key down the other corridor", corridors, "rush")


def dungeons(folder: str) -> None:
    for scale in (1, 10):
        Path(folder, f"d{scale}").write_text(dungeon(2000 * scale))
    compare("check, 2,000 to 20,000 rooms", lambda n: run(f"rpg-cli check d{n}", folder=folder))
    compare(
        "simulate 10 games in them",
        lambda n: run(f"rpg-cli simulate dungeon d{n} --games 10 --threads 1", folder=folder),
    )
    compare(
        "walk through them with --json",
        lambda n: run(f"rpg-cli dungeon d{n} --json", "5\n6\n1\n" * 2000 * n, folder),
    )
    compare(
        "and undo once in every room",
        lambda n: run(f"rpg-cli dungeon d{n} --json", "5\n6\n1\nundo\n1\n" * (2000 * n - 2), folder),
    )

    def paced(scale: int) -> str:
        return "5\n6\n1\n6\n" + "s\nn\n" * 5000 * scale

    compare(
        "play and save, 10,000 to 100,000 commands",
        lambda n: run("rpg-cli dungeon d1", f"{paced(n)}save s{n}\n", folder),
    )
    compare("resume them", lambda n: run(f"rpg-cli resume s{n}", folder=folder))
    compare("replay them", lambda n: run(f"rpg-cli replay s{n}", folder=folder))
    compare(
        "play and undo them all",
        lambda n: run("rpg-cli dungeon d1", paced(n) + "undo\n" * 10_000 * n, folder),
    )


def mazes(folder: str) -> None:
    sides = {1: 316, 10: 1000}
    compare(
        "generate and write, 100,000 to 1,000,000 cells",
        lambda n: run(f"maze-cli generate --size {sides[n]}x{sides[n]} --seed 1 -o m{n}", folder=folder),
    )
    compare(
        "read maze.txt and write a drawing",
        lambda n: run(f"maze-cli convert m{n} --to ascii -o a{n}", folder=folder),
    )
    compare("read the drawing and solve", lambda n: run(f"maze-cli solve a{n} --json", folder=folder))
    compare(
        "ask for 1,000 to 10,000 hints, with a step between",
        lambda n: run(
            f"maze-cli play m{n} --plain", "hint\nr\nhint\nd\nhint\nl\nhint\nu\n" * 250 * n, folder
        ),
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        dungeons(scratch)
        policies(scratch)
        mazes(scratch)
