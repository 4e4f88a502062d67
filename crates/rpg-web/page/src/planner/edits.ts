// What adding and removing a fighter come to in the file.

import type { Edit, Form } from "#rust";
import { entries, type Fighter, fighters, kindName, letters, type Side, top } from "./fighter";
import { items, quoted, textAt, within } from "./tree";

const FIGURES = 'health = 20, armor = 13, to_hit = 4, attack = "1d8+2", initiative = 1';

export function append(path: string[], toml: string): Edit {
  return { path, toml, is_entry: true };
}

/** The last of a fighter's saves takes their table with it. */
export function removal(form: Form, path: string[]): Edit {
  const owner = path.slice(0, -1);
  const keys = items(top(form, ...owner)).map(({ branch }) => branch?.step);
  return { path: owner.at(-1) === "saves" && keys.join() === path.at(-1) ? owner : path };
}

/** `name`, or else `name 2` and so on. */
export function freeName(name: string, taken: string[]): string {
  const all = new Set(taken.map(letters));
  for (let number = 1; ; number++) {
    const numbered = number > 1 ? `${name} ${number}` : name;
    if (!all.has(letters(numbered))) return numbered;
  }
}

/** The level of the last member who has one. */
export function partyLevel(form: Form): string {
  const levels = entries(form, "party").map((member) => textAt(member, "level"));
  return levels.findLast((level) => /^([1-9]|10)$/.test(level)) ?? "1";
}

export function addClass(form: Form, name: string): Edit[] {
  return [append(["party"], `{ class = ${quoted(name.toLowerCase())}, level = ${partyLevel(form)} }`)];
}

export function addMonster(form: Form, side: Side, name: string): Edit[] {
  const isSame = ({ entry }: Fighter): boolean =>
    letters(textAt(entry, "srd")) === letters(name) &&
    items(entry).every(({ branch }) => branch?.key === "srd" || branch?.key === "count");
  const same = side === "foes" && fighters(form, side).find(isSame);
  return same ? recount(same, 1) : [append([side], `{ srd = ${quoted(name.toLowerCase())} }`)];
}

/** A foe of its own gets a table under `monsters`. */
function addOwn(form: Form, side: Side, name: string, keys: string): Edit[] {
  if (side === "party") return [append([side], `{ ${keys} }`)];
  const kinds = items(top(form, "monsters")).map(({ branch }) => branch?.step ?? "");
  const id =
    name
      .toLowerCase()
      .replace(/[^a-z\d]+/g, " ")
      .slice(0, 40)
      .trim() || "monster";
  const kind = freeName(id, [...kinds, ...entries(form, side).map(kindName)]).replaceAll(" ", "-");
  return [{ path: ["monsters", kind], toml: `{ ${keys} }` }, append([side], `{ kind = "${kind}" }`)];
}

export function addBlock(form: Form, side: Side, name: string, block: string): Edit[] {
  return addOwn(form, side, name, `block = ${quoted(`${block.trim()}\n`)}`);
}

export function addBlank(form: Form, side: Side): Edit[] {
  const taken = fighters(form, side).map((fighter) => fighter.name);
  const name = freeName(side === "party" ? "Hero" : "Monster", taken);
  const manner = side === "party" ? "death_saves" : "tactics";
  return addOwn(form, side, name, `name = "${name}", ${FIGURES}, ${manner} = true`);
}

export function countOf(foe: Fighter): number {
  return Number.parseInt(foe.value("count"), 10) || 1;
}

export function recount(foe: Fighter, by: number): Edit[] {
  const count = Math.min(Math.max(countOf(foe) + by, 1), 100);
  return [{ path: within(foe.entry, "count").path, toml: String(count) }];
}

/** A kind goes with the last entry that names it. */
export function dismiss({ entry, kind, ownsKind }: Fighter): Edit[] {
  return [{ path: entry.path }, ...(kind && ownsKind ? [{ path: kind.path }] : [])];
}

/** With the kinds that the other side has no use for. */
export function dismissAll(form: Form, side: Side): Edit[] {
  const kindsOf = (each: Side): Set<string | undefined> =>
    new Set(fighters(form, each).map(({ kind }) => kind?.branch?.step));
  const kept = kindsOf(side === "party" ? "foes" : "party");
  const kinds = [...kindsOf(side)].flatMap((kind) => (kind && !kept.has(kind) ? [["monsters", kind]] : []));
  const gone = entries(form, side).map(({ path }) => path);
  return [...gone.reverse(), ...kinds].map((path) => ({ path }));
}
