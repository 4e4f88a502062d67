// A dungeon's odds, in words and by room.

import type { DungeonFigures, EndingFigures } from "#rust";
import { figure, MOST_ROWS, table } from "../desk/figures";
import { type Child, html } from "../ui/dom";

export function headline({ headline: { win, method } }: DungeonFigures, proviso: string): Child[] {
  const exactly = method ? "" : ` (${win.value.toFixed(9)})`;
  const play = method ? "careful" : "best";
  return [...figure(win, !method), ` of games are won with ${play} play${exactly}${proviso}.`];
}

export function byEnding(endings: EndingFigures[]): HTMLElement {
  const rows = endings.map(({ name, wins, best, chance }) => [
    `${name} (${wins ? "win" : "loss"})`,
    best,
    chance,
  ]);
  return table(["Ending", "Playing for it", "Playing for a win"], rows);
}

export function byRoom({ headline, rooms, route, note }: DungeonFigures): Child[] {
  const hasHealth = rooms.some(({ health }) => health !== null);
  const rows = rooms.map(({ name, visit, health, lost }) => [
    name,
    visit.percent,
    ...(hasHealth ? [health?.toFixed(0) ?? "–"] : []),
    lost.value > 0 ? lost.percent : "–",
  ]);
  const names = new Map(rooms.map(({ id, name }) => [id, name]));
  const walked = route.slice(0, MOST_ROWS).map((id) => names.get(id));
  return [
    (headline.method || note) &&
      html("p", { class: "faint" }, [headline.method, note].filter(Boolean).join(" ")),
    route.length > 0 && html("p", { class: "faint" }, `The likeliest route: ${walked.join(" › ")}.`),
    rows.length > 0 && table(["Room", "Visited", ...(hasHealth ? ["HP on arrival"] : []), "Lost here"], rows),
    rows.length > MOST_ROWS && html("p", { class: "faint" }, "rpg-cli odds dungeon lists the other rooms."),
  ];
}
