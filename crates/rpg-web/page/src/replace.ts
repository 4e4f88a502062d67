// When a game or a draft may take the place of the one that is kept. Each resolves to whether it is now that one.

import type { Source } from "./app";
import type { Saving } from "./files";
import type { Shape, Slot } from "./storage";
import { ask } from "./ui/dialog";
import { html } from "./ui/dom";

export interface Game {
  source: Source;
  /** Whether anything of it is in no file. */
  unsaved: boolean;
  /** Whether what is being played has been put in a file here. */
  isFiled?: boolean;
}

export interface Draft {
  text: string;
  /** Whether it has changed since it was last in a file. */
  unsaved: boolean;
}

export const GAME: Shape<Game> = { source: "string", unsaved: "boolean", isFiled: "boolean?" };
export const DRAFT: Shape<Draft> = { text: "string", unsaved: "boolean" };

/** Whether replacing a game would lose the dungeon, the encounter or the maze itself. */
export function isOnlyCopy({ source, isFiled }: Game): boolean {
  return !isFiled && (source === "generated" || source.startsWith("link:"));
}

/** What was shared again goes on with its game, and a playtest replaces another unasked. */
export async function replaceGame<T extends Game>(
  slot: Slot<T>,
  game: T,
  save: (old: T) => Promise<Saving>,
): Promise<boolean> {
  const old = slot.get();
  const checksum = game.source.split(":")[1];
  if (checksum && checksum === old?.source.split(":")[1]) return true;
  const isRetest = old?.source === "playtest" && game.source === "playtest";
  if (old && (old.unsaved || isOnlyCopy(old)) && !isRetest) {
    const origin = old.source === "generated" ? ", which was generated here" : ", which came in a link";
    if (!(await mayReplace(slot.what + (isOnlyCopy(old) ? origin : ""), () => save(old)))) return false;
  }
  await slot.open(game);
  return true;
}

export async function replaceDraft(
  slot: Slot<Draft>,
  draft: Draft,
  save: (text: string) => Promise<Saving>,
): Promise<boolean> {
  const old = slot.get();
  if (old?.text === draft.text) return true;
  if (old?.unsaved && !(await mayReplace(slot.what, () => save(old.text)))) return false;
  await slot.open(draft);
  return true;
}

/** Asks about work that is in no file. `save` puts it in one. */
export async function mayReplace(what: string, save: () => Promise<Saving>): Promise<boolean> {
  const why = html("p", {}, `Only this browser has ${what}. It would be lost.`);
  const choice = await ask("Replace it?", [why], ["Download it first", "Replace it"], "Keep it");
  if (choice !== "Download it first") return choice !== undefined;
  const saving = await save();
  if (saving !== "sent") return saving === "saved";
  const doubt = html(
    "p",
    {},
    "This browser does not say whether a download went through. Look for the file first.",
  );
  return (await ask("Is it in a file now?", [doubt], ["Replace it"], "Keep it")) !== undefined;
}
