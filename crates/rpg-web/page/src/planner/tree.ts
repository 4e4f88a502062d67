// Finding values in a file's tree, and writing them as TOML.

import type { Branch, Located } from "#rust";
import { LISTS, TEXTS } from "./words";

export type Path = string[];

/** A value, which may not be there yet, and the way to it as the file spells that. */
export interface Place {
  path: Path;
  branch: Branch | undefined;
}

export function child(branch: Branch | null | undefined, key: string): Branch | undefined {
  return branch?.children.find((each) => each.key === key);
}

export function within(place: Place, ...keys: string[]): Place {
  return keys.reduce(({ path, branch }, key) => {
    const next = child(branch, key);
    return { path: [...path, next?.step ?? key], branch: next };
  }, place);
}

export function items(list: Place): Place[] {
  return (list.branch?.children ?? []).map((branch) => ({ path: [...list.path, branch.step], branch }));
}

/** As a person would type it in a field. */
export function typed(branch: Branch | undefined): string {
  return branch?.text ?? branch?.children.map(typed).join(", ") ?? "";
}

export function textAt(place: Place, ...keys: string[]): string {
  return typed(within(place, ...keys).branch);
}

export function startsWith(path: Path, start: Path): boolean {
  return start.every((step, at) => step === path[at]);
}

export function faultsIn(faults: Located[], ...paths: Path[]): Located[] {
  return faults.filter(({ path }) => paths.some((start) => startsWith(path, start)));
}

/** The keys that lead to each value that fits one field. */
export function leaves(branch: Branch): Path[] {
  const fits = branch.text !== null || (branch.is_list && branch.children.every(({ text }) => text !== null));
  return fits ? [[]] : branch.children.flatMap((each) => leaves(each).map((keys) => [each.key, ...keys]));
}

/** A text of several lines keeps them. */
export function quoted(text: string): string {
  const escaped = (line: string): string =>
    JSON.stringify(line.replace(/[\x7f\p{Surrogate}]/gu, "")).slice(1, -1);
  const lines = text.split("\n").map(escaped);
  return lines.length > 1 ? `"""\n${lines.join("\n")}"""` : `"${lines[0]}"`;
}

function single(key: string, text: string): string {
  const isBare = /^([+-]?(0|[1-9]\d{0,8})(\.\d{1,9})?|true|false)$/.test(text) && !TEXTS.has(key);
  return isBare ? text : quoted(text);
}

export function listed(key: string, texts: string[]): string {
  return `[${texts.map((text) => single(key, text)).join(", ")}]`;
}

/** What was typed in a key's field. */
export function literal(key: string, text: string): string {
  const parts = text.split(",").map((part) => part.trim());
  return LISTS.has(key) ? listed(key, parts.filter(Boolean)) : single(key, text.trim());
}

export function inline({ key, text, children, is_list }: Branch, owner = key): string {
  if (text !== null) return single(owner, text);
  if (is_list) return `[${children.map((each) => inline(each, owner)).join(", ")}]`;
  const pair = (each: Branch): string =>
    `${/^[\w-]+$/.test(each.step) ? each.step : quoted(each.step)} = ${inline(each)}`;
  return `{ ${children.map(pair).join(", ")} }`;
}

/** With a line for each entry. */
export function column({ children }: Branch): string {
  return `[\n${children.map((each) => `    ${inline(each)},\n`).join("")}  ]`;
}
