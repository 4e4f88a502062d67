"""Dungeons of no particular shape: loops, keys, traps, springs, packs, and things to spend."""

import random

KINDS: str = """
monsters.rat = { health = 6, attack = "1d3" }
monsters.wolf = { health = 12, attack = "1d4+1" }
monsters.priest = { health = 8, attack = "1d3", moves = [{ damage = "attack" }, { heal = 4, ally = true }] }
monsters.adder = { health = 13, attack = "1d3", moves = [{ damage = "attack", poison = 2, hit = 0.6 }] }
monsters.ooze = { health = 14, attack = "1d4", regenerate = 1 }
monsters.brute = { health = 22, attack = "1d6", moves = [
  { damage = "attack", weight = 3 }, { name = "roar", then = "slam" },
  { name = "slam", damage = "2d6+4", weight = 0 },
] }
"""
SKILLS: list[str] = [
    'name = "Sweep", damage = "attack", targets = 3, uses = 2',
    'name = "Lunge", damage = "attack", times = 2, uses = 3',
    'name = "Guard", block = 9',
    'name = "Daze", damage = "1d4", stun = 0.75, uses = 2',
    'name = "Sip", damage = "1d6+2", drain = true, uses = 2',
    'name = "Frenzy", damage = "attack", times = 2, exposed = 2',
]
FINDS: list[str] = [
    'name = "Flask", use = { damage = "2d4", targets = "all" }',
    'name = "Salve", use.heal = 12',
    'name = "Venom", use.poison = 4',
    'name = "Hone", attack = 1',
    'name = "Vest", health = 5',
    'name = "Plate", defense = 1',
]
PACKS: list[str] = [
    'together = true, monsters = [{ kind = "rat", count = 4 }]',
    'together = true, monsters = ["wolf", "priest"]',
    'together = true, monsters = ["wolf", "rat", "rat"]',
]
OTHERS: list[str] = [
    'monsters = ["adder"]',
    'monsters = ["brute"]',
    'monsters = ["ooze", "rat"]',
    'effect = "-1d4"',
    "effect = 10, once = true",
]
STEPS: dict[str, tuple[int, int]] = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}


def warren(seed: int, rooms: int, boss: int, darts: int = 0, health: int = 40) -> str:
    """The last room holds the boss. Darts are useless, but each kind doubles the cost of exact odds."""
    dice = random.Random(seed)
    places, exits = {(0, 0): 0}, [dict[str, str]() for _ in range(rooms)]
    joined = set[frozenset[int]]()
    items = [[dice.choice(FINDS)] if dice.random() < 0.6 else [] for _ in range(rooms)]
    while len(places) < rooms:
        (x, y), side = dice.choice(list(places)[-3:] + [dice.choice(list(places))]), dice.choice(list(STEPS))
        here, count = places[x, y], len(places)
        there = places.setdefault((x + STEPS[side][0], y + STEPS[side][1]), count)
        if frozenset((here, there)) not in joined:
            joined.add(frozenset((here, there)))
            exits[here][side] = f'"r{there}"'
            if there == count > 2 and dice.random() < 0.15:
                exits[here][side] = f'{{ to = "r{there}", key = "Key {there}" }}'
                items[dice.randrange(there)].append(f'name = "Key {there}"')
    items[0] += [f'name = "Dart {at}", use = {{ damage = 1, hit = 0.{at:03} }}' for at in range(1, darts + 1)]
    contents = [dice.choice(PACKS if at == 1 or dice.random() < 0.35 else OTHERS) for at in range(rooms)]
    contents[0] = 'name = "Door"'
    contents[-1] = (
        f'monsters = [{{ kind = "{dice.choice(["wolf", "brute"])}", health = {boss}, attack = "1d8" }}]'
    )
    text = (
        f'title = "Warren"\nstart = "r0"\ngoal = "r{rooms - 1}"\n{KINDS}'
        f'hero = {{ health = {health}, attack = "1d6+2", defense = 0, heals = {dice.randrange(2)}, '
        f"escapes = {int(dice.random() < 0.2)}, skills = {tables(dice.sample(SKILLS, 2))} }}\n"
    )
    for at in range(rooms):
        ways = ", ".join(f"{side} = {to}" for side, to in exits[at].items())
        text += f"rooms.r{at} = {{ {contents[at]}, items = {tables(items[at])}, exits = {{ {ways} }} }}\n"
    return text


def tables(each: list[str]) -> str:
    return "[" + ", ".join("{ " + one + " }" for one in each) + "]"
