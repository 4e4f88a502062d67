// The file's text, as the form reads and changes it. The text is the one truth.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Edit, Form } from "#rust";
import type { Source } from "../desk/source";
import { engine } from "../engine/remote";
import { Queue } from "../ui/queue";
import { type Fighter, fighters } from "./fighter";
import { rememberParty } from "./party";

export async function edited(text: string, edits: Edit[]): Promise<string> {
  let result = text;
  for (const edit of edits) result = await engine.editForm(result, edit);
  return result;
}

export class Plan {
  /** There is none while the text is not TOML. */
  form: Form | undefined;
  /** What the form was read from. */
  text: string | undefined;
  private readonly jobs = new Queue();

  constructor(
    private readonly source: Source,
    private readonly onRead: () => void,
  ) {}

  /** Resolves when every change so far is in the text, and that has been read. */
  refresh(): Promise<void> {
    return this.jobs.add(() => this.read());
  }

  /** Each change is worked out from what the one before it left, so that quick taps add up. */
  change(edits: (form: Form) => Edit[], isTyping = false): Promise<void> {
    return this.jobs.add(async () => {
      const { form, text } = this;
      // What was tapped may be elsewhere in a text that the form has not seen.
      if (!form || text !== this.source.text) return this.read();
      const made = edits(form);
      const changed = await edited(text, made);
      if (text === this.source.text) this.source.rewrite(changed, isTyping);
      await this.read();
      if (this.form && made.some(({ path }) => path[0] === "party")) rememberParty(this.form);
    });
  }

  /** Nothing is done if another may have taken its place since it was drawn. */
  changeFighter({ form, side, at }: Fighter, edits: (fighter: Fighter) => Edit[]): Promise<void> {
    return this.change((now) => {
      const all = fighters(now, side);
      return all[at] && all.length >= fighters(form, side).length ? edits(all[at]) : [];
    });
  }

  private async read(): Promise<void> {
    const { text } = this.source;
    if (text === this.text) return;
    const [old, form] = [this.form, await engine.readForm(text)];
    // While a figure is half typed, the words around its field stay, and so it does not move.
    for (const side of ["party", "foes"] as const) {
      const sources = (of: Form): string => JSON.stringify(fighters(of, side).map(({ source }) => source));
      if (old && form?.[side].length === 0 && sources(old) === sources(form)) form[side] = old[side];
    }
    [this.form, this.text] = [form, text];
    this.onRead();
  }
}

export const PlanContext = createContext<Plan | undefined>(undefined);

export function usePlan(): Plan {
  const plan = useContext(PlanContext);
  if (!plan) throw new Error("The form has no plan.");
  return plan;
}
