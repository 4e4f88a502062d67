// Showing odds.

import type { Share } from "#rust";
import { type Child, html } from "../ui/dom";

export const MOST_ROWS = 300;

export function table(headings: string[], rows: string[][]): HTMLElement {
  const row = ([name = "", ...cells]: string[]): HTMLElement =>
    html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((cell) => html("td", {}, cell)));
  const head = html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)));
  return html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows.slice(0, MOST_ROWS).map(row)));
}

/** A large figure. Unless it is exact, it is a sample's rate. */
export function figure({ percent }: Share, isExact: boolean): Child[] {
  return [!isExact && "about ", html("strong", {}, percent)];
}
