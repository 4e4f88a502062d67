// What the form calls the file's keys, and the moves that it offers.

/** Any other key goes by its own name. */
export const LABELS: Record<string, string> = {
  title: "Title",
  name: "Name",
  count: "Count",
  health: "Health",
  armor: "Armour",
  to_hit: "To hit",
  attack: "Damage",
  picks: "Goes for",
  damage: "Damage",
  combo: "One after another",
  hit: "Hit chance",
  half_on_miss: "Half on miss",
  targets: "Targets",
  heal: "Heals",
  ally: "A friend",
  revive: "Revives",
  stun: "Stun chance",
  poison: "Poison",
  block: "Blocks",
  exposed: "Takes, times",
  times: "Damage, times",
  text: "What is told",
  uses: "Uses",
  weight: "Weight",
};

export const NUMBERS = new Set(["count", "health", "armor", "poison", "block", "uses", "weight"]);
export const WIDE = new Set(["title", "name", "combo", "text", "picks"]);
export const PICKS = { random: "Anyone", weakest: "The weakest", first: "The first" };

/** Each is one move, as an inline table. A member's has a limit on its uses, where a monster's has only its weight. */
export const MOVES: { label: string; toml: string; isLimited?: true }[] = [
  { label: "Two attacks a turn", toml: 'name = "Multiattack", combo = ["attack", "attack"]' },
  { label: "A spell or a heavy blow", toml: 'name = "Bolt", damage = "3d6", to_hit = 5', isLimited: true },
  {
    label: "An area, with a save for half",
    toml: 'name = "Blast", damage = "3d6", hit = 0.55, half_on_miss = true, targets = 3',
    isLimited: true,
  },
  {
    label: "Healing a friend",
    toml: 'name = "Mend", heal = "1d8+3", ally = true, revive = true',
    isLimited: true,
  },
  { label: "A stunning blow", toml: 'name = "Bash", damage = "attack", stun = 0.4', isLimited: true },
  { label: "A poisoned blow", toml: 'name = "Sting", damage = "attack", poison = 2', isLimited: true },
];
