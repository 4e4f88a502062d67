"""Careful play in encounters: its strength beside exact odds, and its time beside the Abbey's."""

import random
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from dungeons import ABBEY, ROOT, hints
from large import odds

SOLVED: int = 20
SHIPPED: list[str] = ["crates/rpg-core/src/encounter/toll-bridge.toml", "examples/encounters/owlbears.toml"]
SKILLS: list[str] = [
    'name = "Mend", heal = "1d4+2", ally = true, revive = true, uses = 1',
    'name = "Blast", damage = "1d4", hit = 0.5, half_on_miss = true, targets = "all", uses = 1',
    'name = "Twice", combo = ["attack", "attack"], uses = 1',
    'name = "Guard", damage = 1, block = 4',
    'name = "Daze", stun = 0.7, damage = 1, uses = 2',
    'name = "Lunge", damage = "attack", times = 2, exposed = 2',
]
MOVES: list[str] = [
    '{ damage = "attack" }',
    '{ damage = "attack" }, { name = "rear", then = "slam" }, { name = "slam", damage = 7, weight = 0 }',
    '{ damage = "attack", weight = 2 }, { heal = 3, ally = true }',
    '{ damage = "attack", poison = 2 }',
]


def encounter(dice: random.Random) -> str:
    """Two members, each with a skill, against a leader and one or two followers."""

    def fighter(least: int, most: int, attack: str) -> str:
        return (
            f"health = {dice.randint(least, most)}, armor = {dice.randint(11, 15)}, "
            f'to_hit = {dice.randint(3, 6)}, attack = "{attack}"'
        )

    party = [
        f'{{ name = "{name}", {fighter(8, 13, "1d4+1")}, skills = [{{ {skill} }}] }}'
        for name, skill in zip("AB", dice.sample(SKILLS, 2), strict=True)
    ]
    picks = dice.choice(["random", "weakest", "first"])
    return (
        f'title = "Trial"\nparty = [{", ".join(party)}]\n'
        f'foes = [{{ kind = "rat", count = {dice.randint(1, 2)} }}, "chief"]\n'
        f'monsters.rat = {{ {fighter(4, 6, "1d4")}, picks = "{picks}" }}\n'
        f"monsters.chief = {{ {fighter(10, 15, '1d4+1')}, moves = [{dice.choice(MOVES)}] }}\n"
    )


def beside_exact(file: Path) -> None:
    dice = random.Random(1)
    gaps: list[float] = []
    while len(gaps) < SOLVED:
        file.write_text(encounter(dice))
        exact = odds("encounter", file)[0]["win"]
        if exact is not None and 0.2 < exact < 0.95:
            # With so little memory, careful play cannot simply solve it.
            gaps.append(exact - odds("encounter", file, "--estimate --memory 1")[0]["estimate"]["win"])
    print(
        f"Learnt play, in {len(gaps)} encounters: {mean(gaps):.2%} below best, and at worst {max(gaps):.2%}"
    )


def main() -> None:
    abbey = hints(ABBEY, 1).cpu_seconds
    for name in SHIPPED:
        answer, cost = odds("encounter", ROOT / name)
        print(
            f"{name}: {answer['estimate']['win']:.1%}; {cost.cpu_seconds:.1f} s, "
            f"{cost.cpu_seconds / abbey:.1f} Abbeys, {cost.mebibytes:.0f} MiB"
        )
    with TemporaryDirectory() as folder:
        beside_exact(Path(folder, "trial.toml"))


if __name__ == "__main__":
    main()
