"""Yahtzee from its rules, beside a solver that was written for that game alone."""

from pathlib import Path
from tempfile import TemporaryFile

from programs import BINARIES, Cost, run, typical

RUNS: int = 3


def solve(command: str, binaries: Path) -> Cost:
    with TemporaryFile() as output:
        cost = run(command, output=output, binaries=binaries)
        output.seek(0)
        assert abs(float(output.read().split()[-1]) - 254.589609482) < 1e-8
        return cost


def main() -> None:
    own = Path(__file__).resolve().parent / "target" / "release"
    runs = [(solve("known-games yahtzee", BINARIES), solve("bench yahtzee", own)) for _ in range(RUNS)]
    ours, theirs = (typical(list(costs)) for costs in zip(*runs, strict=True))
    print(
        f"Yahtzee: {ours.cpu_seconds:.1f} s and {ours.mebibytes:.0f} MiB, against {theirs.cpu_seconds:.1f} s "
        f"and {theirs.mebibytes:.0f} MiB: {ours.cpu_seconds / theirs.cpu_seconds:.1f} times as long"
    )


if __name__ == "__main__":
    main()
