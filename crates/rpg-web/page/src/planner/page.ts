// Planning an encounter: the two sides in a form, and how the fight will go.

import type { EncounterFigures, MemberFigures } from "#rust";
import type { App } from "../app";
import { Desk, type Version } from "../desk/desk";
import { figure } from "../desk/figures";
import type { Engine } from "../engine/remote";
import { panel, toolbar } from "../ui/controls";
import { html, replace } from "../ui/dom";
import { FormView } from "./form";
import starter from "./starter.toml?raw";

export class PlannerPage extends Desk {
  readonly title = "Encounter planner";
  private readonly form = new FormView(this.source, toolbar("Changes", ...this.historyButtons()));
  private readonly risks = html("div", { class: "side figures" });

  constructor(app: App) {
    super(app, "encounter", starter);
    const odds = panel("Who falls", "odds", this.mistakes.element, this.risks, this.solving.element);
    this.element.className = "page desk planner";
    this.element.append(
      this.header(),
      html("div", { class: "side written" }, this.form.element, this.filePanel()),
      html("div", { class: "side results" }, this.headline, odds, this.tuning.element),
    );
  }

  /** The old bars stay while new ones are found, but blank, so that nothing below them moves. */
  protected async sketch(): Promise<void> {
    this.risks.classList.add("blank");
    await this.form.refresh();
  }

  protected async solve({ text, mistakes, isCurrent }: Version, solver: Engine): Promise<void> {
    for (const isRough of [true, false]) {
      const figures = await solver.solveEncounter(text, mistakes, isRough);
      if (!isCurrent()) return;
      this.present(figures, isRough);
    }
  }

  private present(figures: EncounterFigures, isRough: boolean): void {
    const { headline, flawless, first, verdict, death, left_out, rounds, party } = figures;
    const { win, method } = headline;
    const chance = (share: typeof win, words: string): HTMLElement =>
      html(
        "span",
        {},
        html("span", {}, ...figure(share, !isRough && !method)),
        " ",
        html("span", { class: "faint" }, words),
      );
    replace(this.headline, [chance(win, "a win"), " ", flawless && chance(flawless, "nobody down")]);
    const length =
      rounds === null ? "The battle may never end." : `It lasts ${rounds.toFixed(1)} rounds on average.`;
    const how = isRough
      ? "This is a first look."
      : (method ?? `The chances are exact, for best play${this.mistakes.proviso}.`);
    replace(this.risks, [
      html("ul", { class: "risks" }, ...party.map(risk)),
      html("p", {}, `${verdict}: somebody dies in ${death.percent} of games.`),
      html("p", { class: "faint" }, `${first} ${length} ${how}`),
      ...left_out.map((words) => html("p", { class: "faint" }, `Left out of ${words}.`)),
    ]);
    this.risks.classList.remove("blank");
  }
}

function risk({ name, falls, health }: MemberFigures): HTMLElement {
  const meter = {
    role: "meter",
    "aria-label": `${name} falls`,
    "aria-valuenow": (100 * falls.value).toFixed(1),
    "aria-valuemin": 0,
    "aria-valuemax": 100,
  };
  return html(
    "li",
    health === null ? {} : { title: `${health.toFixed(1)} health at the end, on average` },
    html("span", {}, name),
    html(
      "div",
      { class: "bar", ...meter },
      html("div", { class: "bad", style: `width: ${100 * falls.value}%` }),
    ),
    html("b", {}, falls.percent),
  );
}
