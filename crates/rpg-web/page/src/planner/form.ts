// The party and its foes as a form. It is drawn from the file's text, and all that it does is an edit to that text.

import type { Field, Fighter, Form, FormEdit, Part, Step } from "#rust";
import type { Source } from "../desk/source";
import { engine } from "../engine/remote";
import { button, field, panel } from "../ui/controls";
import { ask } from "../ui/dialog";
import { type Child, html, replace } from "../ui/dom";
import { attempt } from "../ui/notices";
import { Queue } from "../ui/queue";
import { LABELS, MOVES, NUMBERS, PICKS, WIDE } from "./words";

type Control = HTMLInputElement | HTMLSelectElement;

export class FormView {
  readonly element = html("div", { class: "side form" });
  private readonly edits = new Queue();
  private readonly controls = new Map<string, { control: Control; fault: HTMLElement }>();
  /** The text that the fields show. While it is the file's, they are not drawn again under whoever is typing. */
  private shown: string | undefined;

  /** `tools` go beside the title. */
  constructor(
    private readonly source: Source,
    private readonly tools: HTMLElement,
  ) {}

  refresh(): Promise<void> {
    return this.edits.add(() => this.read());
  }

  private async read(): Promise<void> {
    const { text } = this.source;
    const form = await engine.readForm(text);
    if (text !== this.source.text) return;
    if (text !== this.shown) this.draw(form);
    this.shown = text;
    const fighters = [...(form?.party ?? []), ...(form?.foes ?? [])];
    const fields = fighters.flatMap((fighter) => [fighter, ...fighter.moves]).flatMap(({ fields }) => fields);
    const faults = new Map(
      [...fields, ...(form ? [form.title] : [])].map(({ path, fault }) => [idOf(path), fault]),
    );
    for (const [id, { control, fault }] of this.controls) {
      fault.textContent = faults.get(id) ?? "";
      control.ariaInvalid = String(fault.textContent !== "");
    }
  }

  private edit(edit: FormEdit): Promise<void> {
    return this.edits.add(async () => {
      // Its path may be of another text.
      if (this.shown !== this.source.text) return this.read();
      const known = new Set(this.controls.keys());
      const text = await engine.editForm(this.source.text, edit);
      this.source.rewrite(text, edit.type === "set");
      if (edit.type === "set") this.shown = this.source.text;
      await this.read();
      const added = edit.type.startsWith("add") && [...this.controls].find(([id]) => !known.has(id));
      if (added) added[1].control.closest("li")?.scrollIntoView({ block: "nearest" });
    });
  }

  private draw(form: Form | undefined): void {
    const focused = document.activeElement instanceof HTMLElement && document.activeElement.dataset.place;
    this.controls.clear();
    const side = (title: string, fighters: Fighter[], isParty: boolean): HTMLElement => {
      const add = button(isParty ? "Add a member" : "Add a monster", { icon: "plus" }, () =>
        this.edit({ type: isParty ? "add_member" : "add_foe" }),
      );
      add.dataset.place = title;
      return panel(
        title,
        isParty ? "party" : "foes",
        html("ul", {}, ...fighters.map((each) => this.fighter(each, isParty))),
        add,
      );
    };
    const broken = html(
      "p",
      { class: "bad" },
      "The form comes back when the file below is mended, or the last change is undone.",
    );
    replace(this.element, [
      html("div", { class: "titled" }, form ? this.field(form.title) : broken, this.tools),
      form && side("The party", form.party, true),
      form && side("The monsters", form.foes, false),
    ]);
    const places = [...this.element.querySelectorAll<HTMLElement>("[data-place]")];
    if (focused) places.find(({ dataset }) => dataset.place === focused)?.focus({ preventScroll: true });
  }

  private fighter(fighter: Fighter, isMember: boolean): HTMLElement {
    const { moves, moves_path, ability } = fighter;
    return this.part(
      fighter,
      "stats",
      moves.length > 0 && html("ul", {}, ...moves.map((move) => this.part(move, "move"))),
      ability && html("p", { class: "faint" }, ability),
      moves_path && this.moveAdder(moves_path, isMember),
    );
  }

  private part({ path, fields }: Part, kind: "stats" | "move", ...more: Child[]): HTMLElement {
    const name = fields[0]?.value || fields[0]?.usual || "this";
    // The next one comes under the pointer.
    const remove = button(
      `Remove ${name}`,
      { icon: "close", bare: true, class: "quiet remove" },
      ({ detail }) => detail > 1 || this.edit({ type: "remove", path }),
    );
    const inputs = html(
      "div",
      { class: "inputs", role: "group", "aria-label": name },
      ...fields.map((each) => this.field(each)),
      remove,
    );
    return html("li", { class: kind }, inputs, ...more);
  }

  private field(described: Field): HTMLElement {
    const [{ key, path }, control] = [described, controlFor(described)];
    const fault = html("small", { class: "bad" });
    control.dataset.place = idOf(path);
    control.addEventListener("input", () => {
      const isFlag = control instanceof HTMLInputElement && control.type === "checkbox";
      attempt(() =>
        this.edit({ type: "set", path, typed: isFlag ? String(control.checked) : control.value }),
      );
    });
    this.controls.set(idOf(path), { control, fault });
    const labelled = field(LABELS[key] ?? key, control);
    labelled.classList.toggle("switch", control.type === "checkbox");
    return html(
      "div",
      { class: WIDE.has(key) ? "wide" : NUMBERS.has(key) || key === "to_hit" ? "" : "roomy" },
      labelled,
      fault,
    );
  }

  private moveAdder(path: Step[], isMember: boolean): HTMLElement {
    const add = button("Add a move", { icon: "plus", class: "quiet" }, async () => {
      const choice = await ask(
        "Add a move",
        [],
        MOVES.map(({ label }) => label),
      );
      const move = MOVES.find(({ label }) => label === choice);
      if (move)
        await this.edit({
          type: "add_move",
          path,
          toml: `{ ${move.toml}${isMember && move.isLimited ? ", uses = 1" : ""} }`,
        });
    });
    add.dataset.place = idOf(path);
    return add;
  }
}

function idOf(path: Step[]): string {
  return JSON.stringify(path);
}

function controlFor({ key, value, usual }: Field): Control {
  if (key === "picks") {
    const chosen = (value || usual).toLowerCase();
    return html(
      "select",
      {},
      ...Object.entries(PICKS).map(([word, label]) =>
        html("option", { value: word, selected: word === chosen }, label),
      ),
    );
  }
  if (!WIDE.has(key) && (value === "true" || value === "false"))
    return html("input", { type: "checkbox", checked: value === "true" });
  return html("input", {
    value,
    placeholder: usual,
    inputmode: NUMBERS.has(key) ? "numeric" : undefined,
    autocomplete: "off",
    spellcheck: "false",
    autocapitalize: key === "name" ? "words" : "none",
  });
}
