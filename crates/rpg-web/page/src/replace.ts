// When a game or a draft may take the place of the one that is kept. Each resolves to whether it is now that one.

import type { Source } from "./app";
import type { Shape, Slot } from "./storage";
import { ask } from "./ui/dialog";
import { html } from "./ui/dom";

export interface Game {
  source: Source;
  /** Whether anything of it is in no file. */
  unsaved: boolean;
}

export interface Draft {
  text: string;
  /** Whether it has changed since it was last in a file. */
  unsaved: boolean;
}

export const GAME: Shape<Game> = { source: "string", unsaved: "boolean" };
export const DRAFT: Shape<Draft> = { text: "string", unsaved: "boolean" };

/** The same link goes on with its game, and a playtest replaces another unasked. */
export async function replaceGame<T extends Game>(
  slot: Slot<T>,
  game: T,
  mayLose: (old: T) => Promise<boolean>,
): Promise<boolean> {
  const old = slot.get();
  const isSame = old?.source === game.source;
  if (isSame && game.source.startsWith("link:")) return true;
  if (old?.unsaved && !(isSame && game.source === "playtest") && !(await mayLose(old))) return false;
  await slot.open(game);
  return true;
}

export async function replaceDraft(
  slot: Slot<Draft>,
  draft: Draft,
  download: (text: string) => void,
): Promise<boolean> {
  const old = slot.get();
  if (old?.text === draft.text) return true;
  if (old?.unsaved && !(await mayReplace(slot.what, () => download(old.text)))) return false;
  await slot.open(draft);
  return true;
}

/** Asks about work that is in no file. `download` puts it in one. */
export async function mayReplace(what: string, download: () => unknown): Promise<boolean> {
  const why = html("p", {}, `Only this browser has ${what}. It would be lost.`);
  const choice = await ask("Replace it?", [why], ["Download it first", "Replace it"], "Keep it");
  if (choice === "Download it first") await download();
  return choice !== undefined;
}
