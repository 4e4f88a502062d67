// Asking which dungeon or encounter to play, or to start writing from.

import type { BuiltIn, Written } from "#rust";
import { engine } from "./engine/remote";
import { field, numberInput, seedInput, seedOf, select } from "./ui/controls";
import { ask, isAsking } from "./ui/dialog";
import { html } from "./ui/dom";
import { oneAtATime, patiently } from "./ui/patience";
import { Work } from "./ui/work";

/** Nothing is generated yet, since the user may have to be asked first. */
export type Chosen = { seed: string } & (
  | { origin: "own" | "built in"; text: string }
  | { origin: "generated"; make(): Promise<string> }
);

const generating = new Work();
const builtIns = {
  dungeon: oneAtATime(() => patiently<BuiltIn[]>("One moment", engine.builtIns("dungeon"))),
  encounter: oneAtATime(() => patiently<BuiltIn[]>("One moment", engine.builtIns("encounter"))),
};

/** Made once, so that they keep their values. */
const [rooms, win] = [numberInput(12, 4, 30), numberInput(80, 1, 100)];
const recipe = html("div", { class: "fields" }, field("Rooms", rooms), field("Best play wins, %", win));

/** `own` come first. A generated dungeon is made with the same seed that it is played with, as in the terminal. */
export async function chooseWritten(
  kind: Written,
  title: string,
  own: BuiltIn[],
  hasSeed = true,
): Promise<Chosen | undefined> {
  const listed = [...own, ...(await builtIns[kind]())];
  if (isAsking()) return undefined;
  const which = select([
    ...listed.map(({ title }) => title),
    ...(kind === "dungeon" ? ["A new one, made for you now"] : []),
  ]);
  const showRecipe = (): void => {
    recipe.hidden = rooms.disabled = win.disabled = which.selectedIndex < listed.length;
  };
  showRecipe();
  which.addEventListener("change", showRecipe);
  const seedField = seedInput();
  const fields = [
    field(kind === "dungeon" ? "Dungeon" : "Encounter", which),
    recipe,
    hasSeed && field("Seed", seedField),
  ];
  if (!(await ask(title, fields, ["Begin"]))) return undefined;

  const [seed, chosen] = [seedOf(seedField.value), listed[which.selectedIndex]];
  if (chosen) return { text: chosen.text, seed, origin: own.includes(chosen) ? "own" : "built in" };
  const [size, chance] = [rooms.valueAsNumber, win.valueAsNumber / 100];
  const make = (): Promise<string> =>
    generating.run("Making a dungeon", (solver) => solver.generateDungeon(size, chance, seed));
  return { make, seed, origin: "generated" };
}

export async function chooseSeed(): Promise<string | undefined> {
  const input = seedInput();
  const about = html("p", { class: "faint" }, "A seed gives the same game here as in rpg-cli.");
  return (await ask("A new game", [field("Seed", input), about], ["Begin"])) && seedOf(input.value);
}
