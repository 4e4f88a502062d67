// A game as the browser keeps it, and its files.

import type { Adventure } from "../app";
import { engine } from "../engine/remote";
import { download, fileNameOf, type Saving } from "../files";
import { GAME, type Game, isOnlyCopy } from "../replace";
import type { Shape } from "../storage";

export interface Kept extends Game {
  /** The save that the game began from, and the commands since. */
  save: string;
  commands: string[];
}

export const KEPT: Shape<Kept> = { ...GAME, save: "string", commands: "strings" };

export async function fileOf({ text, save }: Kept): Promise<string> {
  return text ?? engine.fileOf(save);
}

export async function newSave(kind: Adventure, text: string | undefined, seed: string): Promise<string> {
  if (kind === "arena") return engine.newArena(seed);
  return engine.newGame(kind, text ?? (await engine.builtIns(kind))[0]?.text ?? "", seed);
}

export async function downloadSave({ save, commands }: Kept, name: string): Promise<Saving> {
  return download(name, (solver) => solver.saveOf(save, commands));
}

/** Before any move there is only the file to lose, and a save would not keep its comments. */
export async function rescue(kind: Adventure, game: Kept): Promise<Saving> {
  if (game.commands.length > 0 || !isOnlyCopy(game)) return downloadSave(game, `${kind}-save.json`);
  const text = await fileOf(game);
  return download(await fileNameOf(text, "toml"), text);
}
