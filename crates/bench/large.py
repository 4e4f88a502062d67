"""Careful play where exact odds end: its strength beside what is proven, and its time beside the Abbey's."""

import json
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory, TemporaryFile
from time import perf_counter
from typing import Any

from dungeons import ABBEY, ADVENTURE, ROOT, hints
from programs import BINARIES, Cost, run

GENERATED: int = 50
OFFICE: str = "examples/dungeons/dead-letter-office.toml"
KINDS: str = """
monsters.rat = { health = 8, attack = "1d4" }
monsters.adder = { health = 13, attack = "1d3", moves = [{ damage = "attack", poison = 2, hit = 0.6 }] }
monsters.brute = { health = 28, attack = "1d6", moves = [
  { damage = "attack", weight = 3 }, { name = "roar", then = "slam" },
  { name = "slam", damage = "3d6+4", weight = 0 },
] }
"""


@dataclass
class Gallery:
    """A corridor to a boss, with a side room off each step."""

    boss: int
    length: int = 6
    is_one_way: bool = False
    items: str = ""
    skills: str = ""
    loot: float = 0

    def __str__(self) -> str:
        dice = random.Random(1)
        text = (
            f'title = "Gallery"\nstart = "h0"\ngoal = "h{self.length}"\n{KINDS}'
            'loot = [{ name = "Bun", use.heal = 4 }, { name = "Pin", use.damage = 8 }, '
            '{ name = "Charm", health = 1 }]\n'
            'hero = { health = 40, attack = "1d6+2", defense = 0, heals = 0, '
            f'skills = [{{ name = "Guard", block = 11 }}, {self.skills}] }}\n'
            f'rooms.h{self.length}.monsters = [{{ kind = "brute", health = {self.boss} }}]\n'
            f"rooms.h0.items = [{self.items}]\n"
        )
        for at in range(self.length):
            monster = dice.choice(["rat", "adder", "brute"])
            prize = dice.choice(
                ['"Hone", attack = 1', '"Vest", health = 5', '"Salve", use.heal = 12', '"Dust"']
            )
            text += (
                f'rooms.h{at}.exits = {{ north = "s{at}", '
                f'east = {{ to = "h{at + 1}", one_way = {json.dumps(self.is_one_way)} }} }}\n'
                f'rooms.s{at} = {{ monsters = ["{monster}"], items = [{{ name = {prize} }}], '
                f"loot = {self.loot} }}\n"
            )
        return text


def listed(count: int, each: Callable[[int], str]) -> str:
    return ", ".join("{ " + each(at) + " }" for at in range(1, count + 1))


def pairs(boss: int) -> dict[str, list[Gallery]]:
    """A small dungeon, and a large one in which every way of playing the small one does at least as well."""
    return {
        "20 side rooms": [Gallery(boss, 20, is_one_way=True), Gallery(boss, 20)],
        "12 useless darts": [
            Gallery(boss),
            Gallery(
                boss, items=listed(12, lambda at: f'name = "D{at}", use = {{ damage = 1, hit = {at / 15} }}')
            ),
        ],
        "12 different potions": [
            Gallery(boss, items=listed(12, lambda _: 'name = "P", use.heal = 5')),
            Gallery(boss, items=listed(12, lambda at: f'name = "P{at}", use.heal = "{at + 1}d2kl1+4"')),
        ],
        "6 counted skills": [
            Gallery(boss, skills='{ name = "S", damage = 12, uses = 18 }'),
            Gallery(
                boss, skills=listed(6, lambda at: f'name = "S{at}", damage = "{at + 1}d2kl1+11", uses = 3')
            ),
        ],
        "Loot in 10 side rooms": [Gallery(boss, 10, is_one_way=True), Gallery(boss, 10, loot=0.5)],
    }


def odds(game: str, file: Path, options: str = "") -> tuple[dict[str, Any], Cost]:
    with TemporaryFile() as output:
        cost = run(f"rpg-cli odds {game} {file} --json {options}", output=output)
        output.seek(0)
        return json.load(output), cost


def past_the_budget(file: Path, abbey: float) -> None:
    for name in pairs(1):
        boss, floor = 20, 1.0
        while floor > 0.8:
            boss += boss // 6
            file.write_text(str(pairs(boss)[name][0]))
            floor = odds("dungeon", file)[0]["win"]
        file.write_text(str(pairs(boss)[name][1]))
        answer, cost = odds("dungeon", file)
        low, high = answer["estimate"]["interval"]
        print(
            f"{name}: {answer['estimate']['win']:.1%} ({low:.1%} to {high:.1%}); floor {floor:.1%}; "
            f"{cost.cpu_seconds:.1f} s, {cost.cpu_seconds / abbey:.1f} Abbeys, {cost.mebibytes:.0f} MiB"
        )


def beside_exact(folder: Path) -> None:
    files = [ROOT / ABBEY, ROOT / ADVENTURE, ROOT / "examples/dungeons/dark-light.toml"]
    files.append((ROOT / ADVENTURE).with_name("classic.toml"))
    for seed in range(GENERATED):
        files.append(folder / f"{seed}.toml")
        run(f"rpg-cli generate --rooms {6 + seed % 12} --win 0.{5 + seed % 5} --seed {seed} -o {files[-1]}")
    gaps = [
        odds("dungeon", file)[0]["win"] - odds("dungeon", file, "--estimate")[0]["estimate"]["win"]
        for file in files
    ]
    print(f"--estimate, in {len(gaps)} dungeons: {mean(gaps):.2%} below, and at worst {max(gaps):.2%}")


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
        past_the_budget(Path(folder, "gallery.toml"), hints(ABBEY, 1).cpu_seconds)
        beside_exact(Path(folder))


if __name__ == "__main__":
    main()
