// A dungeon's odds, in words and by room.

import type { Odds } from "../engine/types";
import { type Child, html } from "../ui/dom";

export const MOST_ROWS = 300;

export function table(headings: string[], rows: string[][]): HTMLElement {
  const row = ([name = "", ...cells]: string[]): HTMLElement =>
    html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((cell) => html("td", {}, cell)));
  const head = html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)));
  return html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows.slice(0, MOST_ROWS).map(row)));
}

export function headline({ win, words }: Odds): Child[] {
  if (words || !win) return [words];
  // Only a certain win is rounded to 1.
  const exactly = (win.value < 1 ? Math.min(win.value, 1 - 1e-9) : 1).toFixed(9);
  return [html("strong", {}, win.percent), ` of games are won with best play (${exactly}).`];
}

export function byRoom({ rooms, route }: Odds): Child[] {
  const rows = rooms.map(({ name, visit, health, lost }) => [
    name,
    visit.percent,
    health === null ? "–" : health.toFixed(0),
    lost.value > 0 ? lost.percent : "–",
  ]);
  return [
    route.length > 0 &&
      html("p", { class: "faint" }, `The likeliest route: ${route.slice(0, MOST_ROWS).join(" › ")}.`),
    rows.length > 0 && table(["Room", "Visited", "HP on arrival", "Lost here"], rows),
    rows.length > MOST_ROWS && html("p", { class: "faint" }, "rpg-cli odds dungeon lists the other rooms."),
  ];
}
