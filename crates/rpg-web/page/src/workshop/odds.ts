// A dungeon's odds, and tuning a monster to the odds that its author wants.

import type { Odds, Tuned } from "../engine/types";
import { field, numberInput, panel } from "../ui/controls";
import { type Child, html, replace } from "../ui/dom";
import { attempt, messageOf } from "../ui/notices";

const MOST_ROWS = 300;

function table(headings: string[], rows: string[][]): HTMLElement {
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

export class Tuning {
  private readonly monster = html("select", { required: true });
  private readonly answer = html("p", { role: "status" });
  private readonly trials = html("div");
  readonly element: HTMLElement;

  /** `tune` gives nothing if it was cancelled. */
  constructor(tune: (monster: string, win: number) => Promise<Tuned | undefined>) {
    const win = numberInput(80, 0.1, 100);
    win.step = "any";
    const form = html(
      "form",
      {},
      field("Monster", this.monster),
      field("Wins, %", win),
      html("button", {}, "Tune"),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const [monster, wanted] = [this.monster.value, win.valueAsNumber];
      this.clear();
      attempt(async () => {
        const tuned = await tune(monster, wanted / 100).catch((error: unknown) => {
          this.answer.textContent = messageOf(error);
        });
        if (tuned) this.show(monster, wanted, tuned);
      });
    });
    const about = html(
      "p",
      { class: "faint" },
      "How much health can a monster have, if best play is still to win this often?",
    );
    this.element = panel("Tune", "tuning", about, form, this.answer, this.trials);
  }

  offer(monsters: string[]): void {
    const chosen = this.monster.value;
    this.clear();
    const option = (value: string): HTMLElement =>
      html("option", { value, selected: value === chosen }, value);
    replace(this.monster, monsters.slice(0, MOST_ROWS).map(option));
    this.element.hidden = monsters.length === 0;
  }

  private clear(): void {
    this.answer.replaceChildren();
    this.trials.replaceChildren();
  }

  private show(monster: string, wanted: number, { health, tried }: Tuned): void {
    const advice = html("strong", { class: "good" }, `health = ${health}`);
    this.answer.append(
      `Give ${monster} `,
      advice,
      `: the most at which best play still wins at least ${wanted}%.`,
    );
    const rows = tried.map((trial) => [String(trial.health), trial.win.percent]);
    this.trials.append(table(["Health tried", "Best play wins"], rows));
  }
}
