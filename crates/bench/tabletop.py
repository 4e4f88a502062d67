"""The tabletop: the report's time and `import`'s beside the Abbey's."""

from pathlib import Path
from tempfile import TemporaryDirectory

from dungeons import ABBEY, hints
from programs import run

FOUR: list[str] = ["fighter", "rogue", "cleric", "wizard"]
SIXES: list[dict[str, int]] = [{"troll": 2, "owlbear": 4}, {"ogre": 5, "mage": 1}, {"wight": 6}]
BLOCK: str = """Fen Stalker {number}
Large monstrosity, unaligned
Armor Class 14 (natural armor)
Hit Points 59 (7d10 + 21)
Speed 40 ft.
STR DEX CON INT WIS CHA
18 (+4) 12 (+1) 17 (+3) 3 (-4) 12 (+1) 7 (-2)
Damage Resistances cold
Senses passive Perception 13
Challenge 3 (700 XP)
Magic Resistance. The stalker has advantage on saving throws against spells and other magical effects.
Actions
Multiattack. The stalker makes two attacks: one with its bite and one with its tail.
Bite. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 9 (1d10 + 4) piercing damage.
Tail. Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 11 (2d6 + 4) bludgeoning damage. If the
target is a creature, it must succeed on a DC 14 Strength saving throw or be knocked prone.
Mire Breath (Recharge 5-6). The stalker exhales mud in a 30-foot cone. Each creature in that area must make a
DC 13 Dexterity saving throw, taking 14 (4d6) acid damage on a failed save, or half as much damage on a
successful one.

"""


def encounter(classes: list[str], level: int, foes: dict[str, int]) -> str:
    party = ", ".join(f'{{ class = "{name}", level = {level} }}' for name in classes)
    listed = ", ".join(f'{{ srd = "{name}", count = {count} }}' for name, count in foes.items())
    return f'title = "Trial"\nparty = [{party}]\nfoes = [{listed}]\n'


def main() -> None:
    abbey = hints(ABBEY, 1).cpu_seconds
    with TemporaryDirectory() as folder:
        file = Path(folder, "trial.toml")
        for foes in SIXES:
            file.write_text(encounter(FOUR, 5, foes))
            cost = run(f"rpg-cli odds encounter {file}")
            print(
                f"The report against {foes}: {cost.cpu_seconds / abbey:.1f} Abbeys of CPU time, "
                f"{cost.seconds / abbey:.1f} by the clock, {cost.mebibytes:.0f} MiB"
            )
        blocks = Path(folder, "blocks.txt")
        for count in (300, 3000):
            blocks.write_text("".join(BLOCK.format(number=number) for number in range(count)))
            cost = run(f"rpg-cli import {blocks}")
            print(f"Importing {count} blocks: {cost.cpu_seconds / abbey:.3f} Abbeys")


if __name__ == "__main__":
    main()
