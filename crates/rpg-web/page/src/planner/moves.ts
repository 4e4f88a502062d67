// What adding, renaming and removing a move come to in the file.

import type { Edit } from "#rust";
import { append, freeName } from "./edits";
import type { Fighter } from "./fighter";
import { column, items, listed, type Place, quoted, textAt, typed, within } from "./tree";

export function isSameName(one: string, other: string): boolean {
  return one.trim().toLowerCase() === other.trim().toLowerCase();
}

/** The names in a move's combo. */
export function partsOf(move: Place): string[] {
  return items(within(move, "combo")).map(({ branch }) => typed(branch));
}

export function isAction(move: Place): boolean {
  return ["", "action"].includes(textAt(move, "takes"));
}

/** A fighter's list in force, at the place where it is or would be written. */
export function inForce(fighter: Fighter, key: "moves" | "traits" | "pools"): Place {
  const { path, branch, original } = fighter.parts(key);
  return { path, branch: branch ?? original };
}

/** Puts its source's list in the file, where it can be changed. */
export function adopt(fighter: Fighter, key: "moves" | "traits" | "pools"): Edit[] {
  const { path, branch, original } = fighter.parts(key);
  return original && !branch ? [{ path, toml: column(original) }] : [];
}

/** Gives a move's mentions a new name, or takes them away. */
function mentions(list: Place, old: string, name: string | undefined): Edit[] {
  const follow = (move: Place): Edit[] => {
    const parts = partsOf(move);
    const renamed = parts.flatMap((part) => (isSameName(part, old) ? (name ?? []) : part));
    const edits: Edit[] = [];
    if (parts.some((part) => isSameName(part, old)))
      edits.push({
        path: within(move, "combo").path,
        toml: listed("combo", renamed.length > 0 ? renamed : ["attack"]),
      });
    if (isSameName(textAt(move, "then"), old))
      edits.push({ path: within(move, "then").path, toml: name && quoted(name) });
    return edits;
  };
  return old ? items(list).flatMap(follow) : [];
}

export function rename(list: Place, move: Place, name: string): Edit[] {
  const own = { path: within(move, "name").path, toml: quoted(name) };
  return [own, ...mentions(list, textAt(move, "name"), name)];
}

export function removeMove(list: Place, move: Place): Edit[] {
  return [...mentions(list, textAt(move, "name"), undefined), { path: move.path }];
}

interface Offer {
  label: string;
  name: string;
  /** Its other keys. A move with none for its roll to hit takes its owner's. */
  keys(save: string, isFoe: boolean): string;
  isAlongside?: true;
  isForParty?: true;
}

export const OFFERS: Offer[] = [
  {
    label: "Another attack in the same turn",
    name: "Claw",
    keys: () => 'damage = "1d6+2"',
    isAlongside: true,
  },
  { label: "An attack in place of the usual one", name: "Heavy Blow", keys: () => 'damage = "2d8+2"' },
  {
    label: "A spell that rolls to hit",
    name: "Bolt",
    keys: () => 'damage = "4d6 fire", uses = 2, tags = ["spell", "ranged"]',
  },
  {
    label: "An area, with a save for half",
    name: "Blast",
    keys: (dc, isFoe) =>
      `damage = "4d6 fire", save = "dex ${dc}", half_on_miss = true, targets = 3, ${isFoe ? "recharge = 5" : "uses = 1"}`,
  },
  {
    label: "A blow that leaves a condition",
    name: "Trip",
    keys: (dc) => `damage = "attack", on_hit = [{ save = "str ${dc}", inflicts = "prone" }]`,
  },
  {
    label: "Healing an ally",
    name: "Mend",
    keys: () => 'heal = "1d8+3", ally = true, revive = true, uses = 2',
    isForParty: true,
  },
];

export function addMove(fighter: Fighter, offer: Offer): Edit[] {
  const list = inForce(fighter, "moves");
  const moves = items(list);
  const names = moves.map((move) => textAt(move, "name"));
  const [name, isFoe] = [freeName(offer.name, names), fighter.side === "foes"];
  const dc = 8 + (Number.parseInt(fighter.value("to_hit"), 10) || 4);
  const edits = adopt(fighter, "moves");
  // A foe makes nothing but its moves, once it has any.
  const needsStrike = isFoe && moves.length === 0;
  if (needsStrike) edits.push(append(list.path, '{ name = "Strike", damage = "attack" }'));
  edits.push(append(list.path, `{ name = ${quoted(name)}, ${offer.keys(String(dc), isFoe)} }`));
  if (!offer.isAlongside) return edits;

  const isPlain = (move: Place): boolean => textAt(move, "plain") === "true";
  const isBlow = (move: Place): boolean => isFoe && isAction(move) && textAt(move, "damage") !== "";
  const usual =
    moves.find(isPlain) ??
    moves.find((move) => isAction(move) && partsOf(move).length > 0) ??
    moves.find(isBlow);
  if (usual && partsOf(usual).length > 0)
    return [
      ...edits,
      { path: within(usual, "combo").path, toml: listed("combo", [...partsOf(usual), name]) },
    ];
  if (usual && isPlain(usual)) edits.push({ path: within(usual, "plain").path });
  // A part of a combo may not be repeated by a key of its own.
  const repeat = within(usual ?? { path: [], branch: undefined }, "repeat");
  if (repeat.branch) edits.push({ path: repeat.path });
  const first = needsStrike ? "Strike" : (usual && textAt(usual, "name")) || "attack";
  const combo = listed("combo", [...Array(Math.min(Number(typed(repeat.branch)) || 1, 8)).fill(first), name]);
  const both = `{ name = ${quoted(freeName("Multiattack", names))}, plain = true, combo = ${combo} }`;
  return [...edits, append(list.path, both)];
}
