// The party that was last changed in the form, which is kept for other fights.

import type { Edit, Form } from "#rust";
import { prefer, preference } from "../preference";
import { append, dismissAll } from "./edits";
import { fighters, letters } from "./fighter";
import { inline } from "./tree";

/** Its name and its entry, then the name and the table of its kind, or two empty texts. */
type Member = [string, string, string, string];

function members(form: Form): Member[] {
  return fighters(form, "party").map(({ name, entry, kind }) => [
    name,
    entry.branch ? inline(entry.branch) : "",
    kind?.branch?.step ?? "",
    kind?.branch ? inline(kind.branch) : "",
  ]);
}

export function rememberParty(form: Form): void {
  const party = fighters(form, "party");
  const isSound = party.every(({ faults }) => faults.every(({ is_warning }) => is_warning));
  if (party.length > 0 && isSound) prefer("party", JSON.stringify(members(form)));
}

/** There is none if it is this form's party. */
export function otherParty(form: Form): Member[] | undefined {
  const isMember = (each: unknown): each is Member =>
    Array.isArray(each) && each.length === 4 && each.every((part) => typeof part === "string");
  const entries = (party: Member[]): string => party.map(([, entry]) => entry).join();
  try {
    const party: unknown = JSON.parse(preference("party"));
    const isParty = Array.isArray(party) && party.every(isMember);
    return isParty && entries(party) !== entries(members(form)) ? party : undefined;
  } catch {
    return undefined;
  }
}

/** A kind that the foes have stays theirs. */
export function bringBack(form: Form, party: Member[]): Edit[] {
  const theirs = fighters(form, "foes").map(({ kind }) => letters(kind?.branch?.step ?? ""));
  const kinds = new Map(party.map(([, , kind, toml]) => [kind, toml]));
  const needed = [...kinds].filter(([kind]) => kind && !theirs.includes(letters(kind)));
  return [
    ...dismissAll(form, "party"),
    ...needed.map(([kind, toml]) => ({ path: ["monsters", kind], toml })),
    ...party.map(([, entry]) => append(["party"], entry)),
  ];
}
