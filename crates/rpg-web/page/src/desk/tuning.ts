// Tuning a monster to the odds that its author wants.

import type { Tuned, Written } from "#rust";
import { Cancelled } from "../engine/remote";
import { button, field, numberInput, panel, toolbar } from "../ui/controls";
import { html, replace } from "../ui/dom";
import { attempt, messageOf } from "../ui/notices";
import { Work } from "../ui/work";
import { MOST_ROWS, table } from "./figures";
import type { Mistakes } from "./mistakes";
import type { Source } from "./source";

export class Tuning {
  private readonly monster = html("select", { required: true });
  private readonly answer = html("p", { role: "status" });
  private readonly trials = html("div", { class: "side" });
  private readonly work = new Work();
  readonly element: HTMLElement;
  /** It outlasts a text that has no such monster, which may be a typo. */
  private chosen: string | undefined;

  constructor(
    private readonly kind: Written,
    private readonly source: Source,
    private readonly mistakes: Mistakes,
  ) {
    this.monster.addEventListener("change", () => {
      this.chosen = this.monster.value;
    });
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
    this.element = panel("Tune", "tuning", about, form, this.answer, this.trials);
  }

  offer(monsters: string[], last: string | null): void {
    const shown = new Set([
      ...monsters.slice(0, MOST_ROWS),
      ...monsters.filter((name) => name === last || name === this.chosen),
    ]);
    replace(
      this.monster,
      [...shown].map((value) => html("option", { value }, value)),
    );
    this.suggest(last);
    this.element.hidden = monsters.length === 0;
  }

  /** Unless the author has chosen one. */
  suggest(last: string | null): void {
    const options = [...this.monster.options].map(({ value }) => value);
    this.monster.value =
      [this.chosen, last].find((name) => options.includes(name ?? "")) ?? this.monster.value;
  }

  /** An answer, found or on its way, is of one text only. */
  clear(): void {
    this.work.cancel();
    this.answer.replaceChildren();
    this.trials.replaceChildren();
  }

  private async tune(monster: string, wanted: number): Promise<void> {
    const { text } = this.source;
    this.chosen = monster;
    this.clear();
    try {
      const tuned = await this.work.run("Tuning", (solver) =>
        solver.tune(this.kind, text, monster, wanted / 100, this.mistakes.share),
      );
      if (text === this.source.text) this.show(monster, wanted, tuned);
    } catch (error) {
      if (error instanceof Cancelled) return;
      this.answer.textContent = messageOf(error);
    }
    (this.trials.firstElementChild ?? this.answer).scrollIntoView({ block: "nearest" });
  }

  private show(monster: string, wanted: number, { health, is_estimate, tried, changes }: Tuned): void {
    const advice = html("strong", { class: "good" }, `health = ${health}`);
    replace(this.answer, [
      `Give ${monster} `,
      advice,
      is_estimate
        ? `: the most found at which careful play wins ${wanted}% of its simulated games${this.mistakes.proviso}. It is too large for exact odds.`
        : `: the most at which best play still wins at least ${wanted}%${this.mistakes.proviso}.`,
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
