import type { MazeOrder } from "../engine/types";
import { field, numberInput, seedInput, seedOf, select } from "../ui/controls";
import { ask } from "../ui/dialog";
import { html } from "../ui/dom";

/** Only for the form's arrows: the engine has the last word. */
export const LONGEST_SIDE = 2048;

/** Resolves to an order for a new maze, to `other` if that is chosen, or to nothing. */
export async function askForMaze(other: string): Promise<MazeOrder | "other" | undefined> {
  const [columns, rows] = [numberInput(16, 1, LONGEST_SIDE), numberInput(11, 1, LONGEST_SIDE)];
  const [treasures, loops] = [numberInput(8, 0, 100_000), numberInput(10, 0, 100)];
  const [style, seed] = [select(["Long corridors", "Many forks"]), seedInput()];
  const fields = [
    field("Columns", columns),
    field("Rows", rows),
    field("Treasures", treasures),
    field("Loops, %", loops),
    field("Style", style),
    field("Seed", seed),
  ];
  const choice = await ask("A new maze", [html("div", { class: "fields" }, ...fields)], ["Generate", other]);
  if (choice !== "Generate") return choice === undefined ? undefined : "other";
  return {
    columns: columns.valueAsNumber,
    rows: rows.valueAsNumber,
    treasures: treasures.valueAsNumber,
    loops: loops.valueAsNumber,
    wilson: style.selectedIndex === 1,
    seed: seedOf(seed.value),
  };
}
