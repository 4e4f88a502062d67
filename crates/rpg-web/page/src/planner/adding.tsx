// The questions that add a fighter to either side.

import { render, type VNode } from "preact";
import type { Catalogue } from "#rust";
import { engine } from "../engine/remote";
import { ask } from "../ui/dialog";
import { html } from "../ui/dom";
import { Paste } from "./block";
import { addBlank, addBlock, addClass, addMonster } from "./edits";
import type { Side } from "./fighter";
import type { Plan } from "./plan";
import { Search } from "./search";

/** Resolves to one of the choices, or to what the content picks. */
async function askWith(
  title: string,
  content: (pick: (answer: string) => void) => VNode,
  choices: string[] = [],
): Promise<string | undefined> {
  const holder = html("div", { class: "adding" });
  let picked: string | undefined;
  const pick = (answer: string): void => {
    picked = answer;
    holder.closest("dialog")?.close();
  };
  render(content(pick), holder);
  const asked = ask(title, [holder], choices);
  holder.querySelector<HTMLElement>("input, textarea")?.focus();
  const choice = await asked;
  render(null, holder);
  return choice ?? picked;
}

export async function findMonster(plan: Plan, side: Side, { monsters }: Catalogue): Promise<void> {
  const name = await askWith("Find a monster", (pick) => <Search monsters={monsters} onPick={pick} />);
  if (name) await plan.change((form) => addMonster(form, side, name));
}

export async function pasteBlocks(plan: Plan, side: Side): Promise<void> {
  let text = "";
  const onInput = (latest: string): void => {
    text = latest;
  };
  if (!(await askWith("Paste a stat block", () => <Paste onInput={onInput} />, ["Add"]))) return;
  const [blocks, lines] = [await engine.readBlocks(text), text.split("\n")];
  for (const [at, { line, account }] of blocks.entries()) {
    const own = lines.slice(at === 0 ? 0 : line - 1, (blocks[at + 1]?.line ?? Infinity) - 1).join("\n");
    await plan.change((form) => addBlock(form, side, account.name, own));
  }
}

/** Resolves to whether the new member has figures yet to be filled in. */
export async function addMember(plan: Plan, catalogue: Catalogue): Promise<boolean> {
  const others = {
    "A monster": () => findMonster(plan, "party", catalogue),
    "A stat block": () => pasteBlocks(plan, "party"),
    "From nothing": () => plan.change((form) => addBlank(form, "party")),
  };
  const choice = await askWith("Add a member", (pick) => (
    <div class="classes">
      {[...catalogue.classes, ...Object.keys(others)].map((name) => (
        <button key={name} type="button" onClick={() => pick(name)}>
          {name}
        </button>
      ))}
    </div>
  ));
  const other = Object.entries(others).find(([name]) => name === choice)?.[1];
  if (choice) await (other?.() ?? plan.change((form) => addClass(form, choice)));
  return choice === "From nothing";
}
