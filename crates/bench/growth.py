"""What ten times the input costs in time and memory."""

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


def compare(what: str, measure: Callable[[int], Cost]) -> None:
    small, large = (typical([measure(scale) for _ in range(RUNS)]) for scale in (1, 10))
    print(
        f"{what}: {small.seconds * 1000:.0f} ms to {large.seconds * 1000:.0f} ms "
        f"({large.seconds / small.seconds:.1f}x), "
        f"{small.mebibytes:.0f} MiB to {large.mebibytes:.0f} MiB ({large.mebibytes / small.mebibytes:.1f}x)"
    )


def main(folder: str) -> None:
    sides = {1: 316, 10: 1000}
    for scale in sides:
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

    compare(
        "generate and write, 100,000 to 1,000,000 cells",
        lambda n: run(f"maze-cli generate --size {sides[n]}x{sides[n]} --seed 1 -o m{n}", folder=folder),
    )
    compare(
        "read maze.txt and write a drawing",
        lambda n: run(f"maze-cli convert m{n} --to ascii -o a{n}", folder=folder),
    )
    compare("read the drawing and solve", lambda n: run(f"maze-cli solve a{n} --json", folder=folder))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(scratch)
