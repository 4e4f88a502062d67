// What the form calls the file's keys.

import type { Path } from "./tree";

/** Any other key goes by its own name. */
const LABELS: Record<string, string> = {
  attack: "Damage",
  picks: "Goes for",
  tactics: "Picks its moves",
  starting_health: "Starts with",
  regenerate: "Regains a round",
  resist: "Resists",
  immune: "Immune to",
  vulnerable: "Vulnerable to",
  slots: "Spell slots",
  block: "Blocks",
  srd: "Monster",
  combo: "Makes in one turn",
  plain: "Is the usual attack",
  hit: "Chance to land",
  half_on_miss: "Half on a miss or save",
  heal: "Heals",
  ally: "For an ally",
  stun: "Chance to stun",
  recharge: "Recharges on",
  slot: "Slot level",
  higher: "Each higher slot",
  inflicts: "Leaves them",
  on_hit: "If it lands",
  on_miss: "If it fails",
  text: "What is told",
  weight: "Lots in the draw",
};

/** An example, for a field that is empty. */
export const EXAMPLES: Record<string, string> = {
  save: "as dex 13",
  recharge: "as 5-6",
  slots: "as 4, 3, 2",
  uses: "any",
  targets: "1",
  takes: "action",
  initiative: "none",
  starting_health: "full health",
  saves: "0",
};

/** Those that a move can be given, beside what it has. */
export const MOVE_KEYS = words(
  "damage to_hit save half_on_miss targets repeat uses recharge slot takes inflicts combo heal ally temporary",
);
export const TRAIT_KEYS = words("armor to_hit saves extra heal advantage disadvantage resist when uses");
export const ABILITIES = words("str dex con int wis cha");

export const NUMBERS = new Set(words("health starting_health regenerate uses weight repeat slot size"));
export const FLAGS = new Set(words("half_on_miss ally"));
export const LISTS = new Set(words("combo when slots tags resist immune vulnerable cures until"));
/** Even a number is text in these. */
export const TEXTS = new Set(words("title name text description then combo kind"));
export const WIDE = new Set([...TEXTS, ...LISTS, ...words("picks tactics")]);

export const CHOICES: Record<string, Record<string, string>> = {
  picks: { random: "Anyone", weakest: "The weakest", first: "The first" },
  tactics: { true: "The strongest that is ready", false: "By drawing lots" },
};

function words(all: string): string[] {
  return all.split(" ");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function label(key: string): string {
  return Object.hasOwn(LABELS, key) ? String(LABELS[key]) : capitalised(key.replaceAll("_", " "));
}

/** The first entry of a list needs no number. */
export function labelOf(keys: Path): string {
  const step = (key: string): string => (/^\d+$/.test(key) ? String(Number(key) + 1) : label(key));
  return keys
    .filter((key) => key !== "0")
    .map(step)
    .join(": ");
}

/** A move's summary, with its owner's roll where it says only "attack". */
export function withRoll(summary: string, roll: string): string {
  return summary.replace(/(^|, |\[)attack\b(?! \+)/g, (_, before) => before + roll);
}

/** A sentence about the file, as one about the form. */
export function reworded(message: string): string {
  const named = (whole: string, key: string): string =>
    Object.hasOwn(LABELS, key) ||
    /_|^(health|armor|damage|level|count|name|save|uses|targets|ambush)$/.test(key)
      ? label(key)
      : whole;
  const plain = message
    .replace(/\b[a-z_]+ = /g, "")
    .replace(/`([a-z_]+)`/g, named)
    .replace(/`("?)([^`]*)\1`/g, "“$2”");
  return capitalised(/[.?]$/.test(plain) ? plain : `${plain}.`);
}
