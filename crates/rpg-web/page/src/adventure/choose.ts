// Asking which dungeon to play or to start writing from.

import { engine } from "../engine/remote";
import { field, numberInput, seedInput, seedOf, select } from "../ui/controls";
import { ask } from "../ui/dialog";
import { html } from "../ui/dom";
import type { Work } from "../ui/work";

export interface Chosen {
  text: string;
  seed: string;
  isGenerated: boolean;
}

/** A generated dungeon is made with the same seed that it is played with, as in the terminal. */
export async function chooseDungeon(title: string, work: Work, inPlay?: string): Promise<Chosen | undefined> {
  const again = inPlay === undefined ? [] : [`${inPlay} again`];
  const titles = [...again, ...(await engine.builtInTitles())];
  const which = select([...titles, "A new one, made for you now"]);
  const [rooms, win, seedField] = [numberInput(12, 4, 30), numberInput(80, 1, 100), seedInput()];
  const recipe = html(
    "div",
    { class: "fields", hidden: true },
    field("Rooms", rooms),
    field("Best play wins, %", win),
  );
  which.addEventListener("change", () => {
    recipe.hidden = rooms.disabled = win.disabled = which.selectedIndex < titles.length;
  });
  if (!(await ask(title, [field("Dungeon", which), recipe, field("Seed", seedField)], ["Begin"])))
    return undefined;

  const seed = seedOf(seedField.value);
  if (which.selectedIndex < titles.length) {
    const place = which.selectedIndex - again.length;
    return {
      text: await (place < 0 ? engine.dungeonInPlay() : engine.builtInDungeon(place)),
      seed,
      isGenerated: false,
    };
  }
  const text = await work.run("Making a dungeon", (solver) =>
    solver.generateDungeon(rooms.valueAsNumber, win.valueAsNumber / 100, seed),
  );
  return { text, seed, isGenerated: true };
}

export async function chooseSeed(): Promise<string | undefined> {
  const input = seedInput();
  const about = html("p", { class: "faint" }, "A seed gives the same game here as in rpg-cli.");
  return (await ask("A new game", [field("Seed", input), about], ["Begin"])) && seedOf(input.value);
}
