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
  return words || !win
    ? [words]
    : [html("strong", {}, win.percent), ` of games are won with best play (${win.value.toFixed(9)}).`];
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
