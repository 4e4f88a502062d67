// Planning an encounter: the two sides in a form, and how the fight will go.

import { render, type VNode } from "preact";
import type { Catalogue, Depth, EncounterFigures, Form } from "#rust";
import type { App } from "../app";
import { Desk, type Version } from "../desk/desk";
import { type Engine, engine, Refused } from "../engine/remote";
import { Button, panel } from "../ui/controls";
import { ask } from "../ui/dialog";
import { html } from "../ui/dom";
import { dismissAll } from "./edits";
import { Field } from "./field";
import { entries, fighters, top } from "./fighter";
import { edited, Plan, PlanContext } from "./plan";
import { Report, type Stage, Verdict } from "./report";
import { Foes, Party } from "./sides";
import starter from "./starter.toml?raw";
import { inline } from "./tree";
import { reworded } from "./words";

/** The keys that only tell a story. */
const TELLING = ["title", "victory", "defeat"];

export class PlannerPage extends Desk {
  readonly title = "Encounter planner";
  private readonly plan = new Plan(this.source, () => this.drawForm());
  private readonly form = html("div", { class: "plan" });
  private readonly report = html("div");
  private catalogue: Catalogue = { classes: [], monsters: [] };
  private figures: EncounterFigures | undefined;

  constructor(app: App) {
    super(app, "encounter", starter);
    const odds = panel("How it goes", "odds", this.mistakes.element, this.report, this.solving.element);
    this.element.className = "page desk planner";
    this.element.append(
      this.header(),
      html("div", { class: "side written" }, this.form, this.filePanel()),
      html("div", { class: "side results" }, this.headline, this.tuning.element, odds),
    );
    this.drawOdds({ is: "waiting" });
  }

  protected override settled(): Promise<void> {
    return this.plan.refresh();
  }

  protected override async substance(): Promise<string> {
    if (this.catalogue.classes.length === 0) {
      this.catalogue = await engine.catalogue();
      this.drawForm();
    }
    await this.plan.refresh();
    const bearing = this.plan.form?.root.children.filter(({ key }) => !TELLING.includes(key));
    return bearing?.map((each) => `${each.key} = ${inline(each)}`).join("\n") ?? "";
  }

  protected override awaitOdds(fault: string | undefined): void {
    const { form } = this.plan;
    const why = fault && ((form && firstFault(form)) ?? reworded(fault));
    this.drawOdds(why ? { is: "faulty", why } : { is: "waiting" });
  }

  protected override stopped(again: () => void): void {
    this.drawOdds({ is: "stopped", again });
  }

  protected async solve({ text, mistakes, isCurrent }: Version, solver: Engine): Promise<void> {
    const find = async (depth: Depth, by: Engine, stage: Stage): Promise<void> => {
      const figures = await by.solveEncounter(text, mistakes, depth);
      if (!isCurrent()) return;
      this.figures = figures;
      this.drawOdds(stage);
    };
    // It solves the fight several times more, so it waits to be asked for.
    const compare = async (): Promise<void> => {
      this.drawOdds({ is: "final" });
      try {
        await this.solving.run("Comparing", (again) => find("compared", again, { is: "final" }));
      } catch (error) {
        if (isCurrent()) this.drawOdds({ is: "final", compare });
        throw error;
      }
    };
    await find("rough", solver, { is: "rough" });
    if (isCurrent()) await find("final", solver, { is: "final", compare });
  }

  protected override async askForAnother(): Promise<void> {
    const choice = await ask("A new fight", [], ["Keep this party", "Start from an example"]);
    if (choice === "Start from an example") return super.askForAnother();
    await this.settled();
    const { form, text } = this.plan;
    if (!choice) return;
    if (!form || text === undefined) throw new Refused("Mend the file first, or its party cannot be kept.");
    const unwanted = ["victory", "defeat", "ambush"].map((key) => ({ path: [key] }));
    const title = { path: ["title"], toml: '"A New Fight"' };
    await this.start(await edited(text, [...dismissAll(form, "foes"), ...unwanted, title]), true);
  }

  private drawForm(): void {
    const { plan, catalogue, source } = this;
    const retrace = (way: "undo" | "redo", label: string): VNode => (
      <Button
        label={label}
        icon={way}
        bare
        class="quiet"
        onPress={() =>
          plan
            .refresh()
            .then(() => source.retrace(way))
            .then(() => plan.refresh())
        }
      />
    );
    const { form } = plan;
    render(
      <PlanContext.Provider value={plan}>
        <div class="side form">
          <div class="titled">
            <div class="inputs">
              {form ? (
                <Field keys={["title"]} figure={{ ...top(form, "title"), usual: "", isNeeded: true }} />
              ) : (
                <p class="bad">
                  The form comes back when the file below is mended, or the last change is undone.
                </p>
              )}
            </div>
            {retrace("undo", "Undo")}
            {retrace("redo", "Redo")}
          </div>
          {form && <Party form={form} catalogue={catalogue} />}
          {form && <Foes form={form} catalogue={catalogue} />}
        </div>
      </PlanContext.Provider>,
      this.form,
    );
  }

  private drawOdds(stage: Stage): void {
    const props = { stage, figures: this.figures, mistakes: this.mistakes.share };
    render(<Verdict {...props} />, this.headline);
    render(<Report {...props} />, this.report);
  }
}

/** With the name of the fighter that it is in, since that may be out of view. */
function firstFault(form: Form): string | undefined {
  if (entries(form, "party").length === 0) return "Add a member.";
  if (entries(form, "foes").length === 0) return "Add a monster.";
  const fault = form.faults.find(({ is_warning }) => !is_warning);
  const all = [...fighters(form, "party"), ...fighters(form, "foes")];
  const owner = fault && all.find(({ faults }) => faults.includes(fault));
  return owner && `${owner.name}: ${reworded(fault.message)}`;
}
