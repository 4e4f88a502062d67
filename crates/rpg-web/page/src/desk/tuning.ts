// Tuning a monster to the odds that its author wants.

import type { Tuned, Written } from "#rust";
import { Cancelled, engine } from "../engine/remote";
import { button, field, numberInput, panel, select, toolbar } from "../ui/controls";
import { html, replace } from "../ui/dom";
import { attempt, messageOf } from "../ui/notices";
import { Work } from "../ui/work";
import { MOST_ROWS, table } from "./figures";
import type { Mistakes } from "./mistakes";
import type { Source } from "./source";

export class Tuning {
  private readonly monster = html("select", { required: true });
  private readonly varied = select(["Health", "How many"]);
  private readonly answer = html("p", { role: "status" });
  private readonly trials = html("div", { class: "side" });
  private readonly work = new Work();
  readonly element: HTMLElement;
  /** It outlasts a text that has no such monster, which may be a typo. */
  private chosen: string | undefined;
  private tuned: Tuned | undefined;
  /** The text that an answer was written into, and so is still true of. */
  private written: { text: string; mistakes: number } | undefined;

  /** `catchUp` resolves once any change to the text has had its chance to `clear` this. */
  constructor(
    private readonly kind: Written,
    private readonly source: Source,
    private readonly mistakes: Mistakes,
    private readonly catchUp: () => Promise<void>,
  ) {
    this.varied.selectedIndex = kind === "encounter" ? 1 : 0;
    this.monster.addEventListener("change", () => {
      this.chosen = this.monster.value;
    });
    const win = numberInput(80, 0.1, 100);
    win.step = "any";
    const form = html(
      "form",
      {},
      field("Monster", this.monster),
      field("Change", this.varied),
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
      "How tough can a monster be, or how many can there be, if best play is still to win this often?",
    );
    // At the top of the window, its progress would cover an encounter's verdict.
    const progress = kind === "encounter" && this.work.element;
    this.element = panel("Tune", "tuning", about, form, progress, this.answer, this.trials);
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

  /** An answer, found or on its way, is of one question only. */
  clear(): void {
    if (this.written?.text === this.source.text && this.written.mistakes === this.mistakes.share) return;
    this.work.cancel();
    this.tuned = this.written = undefined;
    this.answer.replaceChildren();
    this.trials.replaceChildren();
  }

  private async tune(monster: string, wanted: number): Promise<void> {
    this.chosen = monster;
    await this.catchUp();
    this.written = undefined;
    this.clear();
    this.answer.scrollIntoView({ block: "nearest" });
    const [{ text }, isCount] = [this.source, this.varied.selectedIndex === 1];
    try {
      await this.work.run("Tuning", async (solver) => {
        const tuned = await solver.tune(this.kind, text, monster, isCount, wanted / 100, this.mistakes.share);
        this.show(tuned, wanted, (await solver.changesFor(this.kind, text, tuned.setting)).length > 0);
      });
    } catch (error) {
      if (error instanceof Cancelled) return;
      this.answer.textContent = messageOf(error);
    }
    // Whoever has gone on to type keeps their place.
    if (!document.activeElement?.matches(".form input, .form textarea, .cm-content"))
      (this.trials.querySelector(".toolbar") ?? this.answer).scrollIntoView({ block: "nearest" });
  }

  private show(tuned: Tuned, wanted: number, isNew: boolean): void {
    const { setting, is_estimate, tried } = tuned;
    this.tuned = tuned;
    replace(this.answer, [
      `Give ${setting.monster} `,
      advice(tuned),
      is_estimate
        ? `: the most found at which careful play wins ${wanted}% of its simulated games${this.mistakes.proviso}. It is too large for exact odds.`
        : `: the most at which best play still wins at least ${wanted}%${this.mistakes.proviso}.`,
    ]);
    const write = button("Write it in the file", { icon: "pencil", class: "primary" }, () =>
      this.write(tuned),
    );
    const rows = tried.map((trial) => [String(trial.value), trial.win.percent]);
    replace(this.trials, [
      isNew && toolbar("This answer", write),
      table(
        [
          `${setting.is_count ? "Count" : "Health"} tried`,
          is_estimate ? "Careful play won" : "Best play wins",
        ],
        rows,
      ),
    ]);
  }

  /** The odds may be far out of view, so what came of it is told in the button's place. */
  private async write(tuned: Tuned): Promise<void> {
    this.trials.querySelector(".toolbar")?.remove();
    await this.catchUp();
    const [{ text }, { setting, win, is_estimate }] = [this.source, tuned];
    const changes = await engine.changesFor(this.kind, text, setting);
    if (tuned !== this.tuned || text !== this.source.text) return;
    // The table stays, or something else would come under the finger.
    const trials = [...this.trials.children];
    this.source.change(changes);
    replace(this.trials, trials);
    this.written = { text: this.source.text, mistakes: this.mistakes.share };
    const wins = is_estimate ? `Careful play wins about ${win.percent}` : `Best play wins ${win.percent}`;
    replace(this.answer, [
      `${setting.monster} now has `,
      advice(tuned),
      `. ${wins}${this.mistakes.proviso}.`,
    ]);
    this.answer.scrollIntoView({ block: "nearest" });
  }
}

function advice({ setting: { is_count, value } }: Tuned): HTMLElement {
  return html("strong", { class: "good" }, `${is_count ? "count" : "health"} = ${value}`);
}
