// A game as the browser keeps it, and its files.

import type { Adventure } from "../app";
import { engine } from "../engine/remote";
import { download, fileName, type Saving } from "../files";
import { GAME, type Game, isOnlyCopy } from "../replace";
import type { Shape } from "../storage";

export interface Kept extends Game {
  /** The save that the game began from, and the commands since. */
  save: string;
  commands: string[];
  /** Its file as the author wrote it, unless it came as a save. */
  text?: string | undefined;
}

export const KEPT: Shape<Kept> = { ...GAME, save: "string", commands: "strings", text: "string?" };

export async function fileOf({ text, save }: Kept): Promise<string> {
  return text ?? engine.fileOf(save);
}

export async function newSave(kind: Adventure, text: string | undefined, seed: string): Promise<string> {
  if (kind === "arena") return engine.newArena(seed);
  return engine.newGame(kind, text ?? (await engine.builtIns(kind))[0]?.text ?? "", seed);
}

export async function downloadSave({ save, commands }: Kept, name: string): Promise<Saving> {
  return download(name, await engine.saveOf(save, commands));
}

/** Before any move there is only the file to lose, and a save would not keep its comments. */
export async function rescue(kind: Adventure, game: Kept): Promise<Saving> {
  if (game.commands.length > 0 || !isOnlyCopy(game)) return downloadSave(game, `${kind}-save.json`);
  const text = await fileOf(game);
  return download(fileName(await engine.titleOf(text), "toml"), text);
}
