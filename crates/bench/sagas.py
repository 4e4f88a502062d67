"""Stories of three shapes: a long book, an open map of levers, and a warren with a shop and quests."""

import random
import re

from warrens import warren


def book(chapters: int) -> str:
    """Each chapter has three passages, and two flags that matter only there."""
    dice = random.Random(chapters)
    text = (
        f'title = "Book"\nstart = "a0"\ngoal = "a{chapters}"\nrooms.a{chapters} = {{}}\n'
        'hero = { health = 16, attack = "1d4", defense = 0, heals = 0 }\n'
        'monsters.hound = { health = 6, attack = "1d3" }\n'
    )
    for at in range(chapters):
        text += f"""variables.rope{at} = false
variables.word{at} = false
rooms.a{at}.choices = [
  {{ label = "Fetch rope", effect = "-1d{dice.randint(2, 5)}", set.rope{at} = true, go = "b{at}" }},
  {{ label = "Listen", test = 0.{dice.randint(3, 8)}, set.word{at} = true, go = "b{at}",
    otherwise.go = "b{at}" }}]
rooms.b{at}.on_entry = [{{ when = "not rope{at}", test = 0.4, effect = "-1d{dice.randint(4, 9)}" }}]
rooms.b{at}.choices = [{{ label = "Descend", go = "c{at}" }}]
rooms.c{at}.monsters = [{{ kind = "hound", health = {dice.randint(5, 8)} }}]
rooms.c{at}.choices = [
  {{ label = "Say the word", parley = true, when = "word{at}", dismiss = true }},
  {{ label = "Rest", effect = 50, go = "a{at + 1}" }}]
"""
    return text


def levers(count: int) -> str:
    """A grid of rooms, each with a stiff lever that goes both ways. The gate asks for all of them."""
    dice = random.Random(count)
    wanted = " and ".join(f"{dice.choice(['', '', 'not '])}up{at}" for at in range(count))
    text = (
        'title = "Levers"\nstart = "r0"\ngoal = "vault"\nrooms.vault.monsters = ["troll"]\n'
        f'rooms.r0.exits.down = {{ to = "vault", when = "{wanted}" }}\n'
    )
    for at in range(count):
        text += f"""variables.up{at} = {dice.choice(["false", "false", "true"])}
rooms.r{at}.choices = [
  {{ label = "Raise", when = "not up{at}", test = 0.7, set.up{at} = true, otherwise.effect = "-1d4" }},
  {{ label = "Lower", when = "up{at}", set.up{at} = false }}]
"""
        text += f'rooms.r{at}.exits.west = "r{at - 1}"\n' if at % 6 else ""
        text += f'rooms.r{at}.exits.north = "r{at - 6}"\n' if at >= 6 else ""
    return text


def saga(seed: int, rooms: int, boss: int, quests: int, health: int = 40) -> str:
    """A warren with a shop, an inn, bribes, bounties, tests of luck, and quests for a reward."""
    dice, text = random.Random(seed), warren(seed, rooms, boss, health=health)
    choices: list[list[str]] = [[] for _ in range(rooms)]
    extras: list[str] = ["" for _ in range(rooms)]
    flags = ""
    choices[dice.randrange(2)] += [
        'label = "Buy a salve", cost.gold = 2, give = [{ name = "Salve", use.heal = 12 }]',
        'label = "Buy a blade", once = true, cost.gold = 5, give = [{ name = "Blade", attack = 2 }]',
    ]
    choices[dice.randrange(rooms - 1)].append('label = "Sleep", cost.gold = 3, effect = "3d8"')
    for at in range(1, rooms - 1):
        if re.search(rf"rooms\.r{at} = {{ (together|monsters)", text):
            if dice.random() < 0.4:
                choices[at].append(
                    'label = "Bribe", parley = true, cost.gold = 2, test = 0.7, dismiss = true'
                )
            else:
                extras[at] = f"on_clear = [{{ add.gold = {dice.randint(1, 3)} }}], "
    rewards = [
        "add.gold = 4",
        'give = [{ name = "Charm", defense = 1 }]',
        'give = [{ name = "Boon", health = 8 }]',
    ]
    for at in range(quests):
        flags += f"variables.quest{at} = false\n"
        choices[dice.randrange(rooms - 1)].append(
            f'label = "Seek {at}", when = "not quest{at}", test = "1d6 >= {dice.randint(2, 5)}", '
            f'set.quest{at} = true, otherwise.effect = "-1d6"'
        )
        choices[dice.randrange(rooms - 1)].append(
            f'label = "Claim {at}", when = "quest{at}", once = true, {dice.choice(rewards)}'
        )
    for at in range(rooms):
        listed = ", ".join("{ " + choice + " }" for choice in choices[at])
        text = text.replace(f"rooms.r{at} = {{ ", f"rooms.r{at} = {{ choices = [{listed}], {extras[at]}")
    return text + "variables.gold = { start = 4, max = 12 }\n" + flags
