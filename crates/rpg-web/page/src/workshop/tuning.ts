// Tuning a monster to the odds that its author wants.

import { Cancelled } from "../engine/remote";
import type { Tuned } from "../engine/types";
import { button, field, numberInput, panel, toolbar } from "../ui/controls";
import { html, replace } from "../ui/dom";
import { attempt, messageOf } from "../ui/notices";
import { Work } from "../ui/work";
import { MOST_ROWS, table } from "./odds";
import type { Source } from "./source";

export class Tuning {
  private readonly monster = html("select", { required: true });
  private readonly answer = html("p", { role: "status" });
  private readonly trials = html("div", { class: "side" });
  private readonly work = new Work();
  readonly element: HTMLElement;

  constructor(private readonly source: Source) {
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
      attempt(() => this.tune(this.monster.value, win.valueAsNumber));
    });
    const about = html(
      "p",
      { class: "faint" },
      "How much health can a monster have, if best play is still to win this often?",
    );
    this.element = panel("Tune", "tuning", about, form, this.work.element, this.answer, this.trials);
  }

  offer(monsters: string[]): void {
    const chosen = this.monster.value;
    const option = (value: string): HTMLElement =>
      html("option", { value, selected: value === chosen }, value);
    replace(this.monster, monsters.slice(0, MOST_ROWS).map(option));
    this.element.hidden = monsters.length === 0;
  }

  /** An answer, found or on its way, is of one text only. */
  clear(): void {
    this.work.cancel();
    this.answer.replaceChildren();
    this.trials.replaceChildren();
  }

  private async tune(monster: string, wanted: number): Promise<void> {
    const { text } = this.source;
    this.clear();
    try {
      const tuned = await this.work.run("Tuning", (solver) =>
        solver.tuneDungeon(text, monster, wanted / 100),
      );
      if (text === this.source.text) this.show(monster, wanted, tuned);
    } catch (error) {
      if (!(error instanceof Cancelled)) this.answer.textContent = messageOf(error);
    }
  }

  private show(monster: string, wanted: number, { health, is_estimate, tried, changes }: Tuned): void {
    const advice = html("strong", { class: "good" }, `health = ${health}`);
    replace(this.answer, [
      `Give ${monster} `,
      advice,
      is_estimate
        ? `: the most found at which careful play wins ${wanted}% of its simulated games. The dungeon is too large for exact odds.`
        : `: the most at which best play still wins at least ${wanted}%.`,
    ]);
    const write = button("Write it in the file", { icon: "pencil", class: "primary" }, () =>
      this.source.change(changes),
    );
    const rows = tried.map((trial) => [String(trial.health), trial.win.percent]);
    replace(this.trials, [
      changes.length > 0 && toolbar("This health", write),
      table(["Health tried", is_estimate ? "Careful play won" : "Best play wins"], rows),
    ]);
  }
}
