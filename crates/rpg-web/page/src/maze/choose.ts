// Asking which maze to play or to start drawing from.

import type { App, Use } from "../app";
import { field, numberInput, seedInput, seedOf, select } from "../ui/controls";
import { ask } from "../ui/dialog";
import { html } from "../ui/dom";
import { Work } from "../ui/work";
import type { Size } from "./area";

export const USUAL_SIZE: Size = { columns: 16, rows: 11 };

/** Only for the form's arrows: the engine has the last word. */
const LONGEST_SIDE = 2048;

function sizeFields(size: Size): { fields: HTMLElement[]; read(): Size } {
  const [columns, rows] = [
    numberInput(size.columns, 1, LONGEST_SIDE),
    numberInput(size.rows, 1, LONGEST_SIDE),
  ];
  return {
    fields: [field("Columns", columns), field("Rows", rows)],
    read: () => ({ columns: columns.valueAsNumber, rows: rows.valueAsNumber }),
  };
}

export async function chooseSize(now: Size): Promise<Size | undefined> {
  const { fields, read } = sizeFields(now);
  return (await ask("Resize the board", [html("div", { class: "fields" }, ...fields)], ["Resize"])) && read();
}

/** Made once, so that they keep their values. */
const size = sizeFields(USUAL_SIZE);
const [treasures, loops] = [numberInput(8, 0, 100_000), numberInput(10, 0, 100)];
const [style, seed] = [select(["Long corridors", "Many forks"]), seedInput()];
const recipe = html(
  "div",
  { class: "fields" },
  ...size.fields,
  field("Treasures", treasures),
  field("Loops, %", loops),
  field("Style", style),
  field("Seed", seed),
);

const generating = new Work();

/** Asks for a maze, and opens it. `other` names the one choice besides generating, and `openOther` sees to that. */
export async function chooseMaze(
  app: App,
  use: Use,
  other: string,
  openOther: (size: Size) => Promise<unknown>,
): Promise<void> {
  const choice = await ask("A new maze", [recipe], ["Generate", other]);
  if (choice === other) await openOther(size.read());
  if (choice !== "Generate") return;
  const order = {
    ...size.read(),
    treasures: treasures.valueAsNumber,
    loops: loops.valueAsNumber,
    wilson: style.selectedIndex === 1,
    seed: seedOf(seed.value),
  };
  await app.generate(use, "maze", () => generating.run("Generating", (solver) => solver.generateMaze(order)));
}
