// When a game or a draft may take the place of the one that is kept.

import type { Adventure, Made, Source } from "./app";
import { engine } from "./engine/remote";
import type { Saving } from "./files";
import { type Shape, Slot } from "./storage";
import { ask } from "./ui/dialog";
import { html } from "./ui/dom";
import { patiently } from "./ui/patience";

export interface Game {
  /** Its file as the author wrote it, unless it came as a save. */
  text?: string | undefined;
  source: Source;
  /** Whether anything of it is in no file. */
  unsaved: boolean;
  /** Whether what is being played has been put in a file here. */
  isFiled?: boolean;
  isOver?: boolean;
  /** Whether it began in a dead end, and so is no game of the whole file. */
  isDeadEnd?: boolean;
}

export interface Draft {
  text: string;
  /** Whether it has changed since it was last in a file. */
  unsaved: boolean;
}

export const GAME: Shape<Game> = {
  text: "string?",
  source: "string",
  unsaved: "boolean",
  isFiled: "boolean?",
  isOver: "boolean?",
  isDeadEnd: "boolean?",
};
const DRAFT: Shape<Draft> = { text: "string", unsaved: "boolean" };
const LONGEST_TITLE = 60;

/** Whether replacing a game would lose the dungeon, the encounter or the maze itself. */
export function isOnlyCopy({ source, isFiled }: Game): boolean {
  return !isFiled && (source === "generated" || source.startsWith("link:"));
}

/** For a sentence. Even what is damaged has a name, or it could never be replaced. */
export async function nameOf(kind: Made, text: string | Promise<string>): Promise<string> {
  const untitled = `an untitled ${kind}`;
  try {
    if (kind === "maze") return await engine.mazeName(await text);
    const title = [...((await engine.titleOf(await text)) ?? "")];
    if (title.length === 0) return untitled;
    return `“${title.slice(0, LONGEST_TITLE).join("")}${title.length > LONGEST_TITLE ? "…" : ""}”`;
  } catch {
    return untitled;
  }
}

/** The editor writes a maze in its own form, whichever it came in. */
async function isSame(
  kind: Adventure | Made,
  one: string | undefined,
  other: string | undefined,
): Promise<boolean> {
  if (one === undefined || other === undefined) return false;
  return one === other || (kind === "maze" && patiently("Reading the maze", engine.isSameMaze(one, other)));
}

/** A slot that asks before work that is in no file is lost. */
abstract class GuardedSlot<T extends { unsaved: boolean }> extends Slot<T> {
  /** What the user has agreed to lose, while its successor is being made. */
  private forfeit: T | undefined;

  protected abstract readonly noun: "game" | "draft";

  /** Resolves to whether the slot now holds this, or goes on with the same. */
  abstract replace(value: T): Promise<boolean>;

  /** For a sentence: "your draft of…". */
  protected abstract describe(old: T): Promise<string>;

  protected abstract save(old: T): Promise<Saving>;

  /** Whether it can be replaced with no question. */
  isFree(): boolean {
    const old = this.get();
    return !old?.unsaved || old === this.forfeit;
  }

  /** Asks before a slow job, and not again unless the work here changes while it runs. */
  async makeWayFor(newcomer: string, job: () => Promise<void>): Promise<void> {
    if (!(await this.mayGiveWay(async () => newcomer))) return;
    this.forfeit = this.get();
    try {
      await job();
    } finally {
      this.forfeit = undefined;
    }
  }

  protected async mayGiveWay(
    newcomer: () => Promise<string>,
    describe = (old: T): Promise<string> => this.describe(old),
  ): Promise<boolean> {
    const old = this.get();
    if (!old || this.isFree()) return true;
    const [loss, gain] = await patiently("One moment", Promise.all([describe(old), newcomer()]));
    const why = [`Only this browser has ${loss}.`, `It would be lost, to make way for ${gain}.`];
    const choice = await ask(
      `Replace your ${this.noun}?`,
      why.map((sentence) => html("p", {}, sentence)),
      ["Download it first", "Replace it"],
      "Keep it",
    );
    if (choice !== "Download it first") return choice !== undefined;
    const saving = await patiently("Saving", this.save(old));
    if (saving !== "sent") return saving === "saved";
    const doubt = "This browser does not say whether a download went through. Look for the file first.";
    return (
      (await ask("Is it in a file now?", [html("p", {}, doubt)], ["Replace it"], "Keep it")) !== undefined
    );
  }
}

interface GameKeeper<T> {
  open(game: T): unknown;
  /** Puts a game in a file. */
  save(game: T): Promise<Saving>;
  fileOf(game: T): string | Promise<string>;
}

export class GameSlot<T extends Game> extends GuardedSlot<T> {
  protected readonly noun = "game";

  constructor(
    private readonly kind: Adventure | "maze",
    shape: Shape<T>,
    private readonly keeper: GameKeeper<T>,
  ) {
    super(kind, `your game in the ${kind}`, shape, keeper.open);
  }

  /** What was shared again goes on with its game. So does a playtest of the same file; one of another replaces it. */
  async replace(game: T): Promise<boolean> {
    const old = this.get();
    const checksum = game.source.split(":")[1];
    if (checksum && checksum === old?.source.split(":")[1]) return true;
    const isPlaytest = game.source === "playtest";
    if (
      old &&
      isPlaytest &&
      !old.isDeadEnd &&
      !game.isDeadEnd &&
      (await isSame(this.kind, old.text, game.text))
    ) {
      if (old.isOver) await this.open({ ...game, source: old.source, isFiled: old.isFiled });
      return true;
    }
    const isRetest = isPlaytest && old?.source === "playtest";
    if (!isRetest && !(await this.mayGiveWay(async () => `another game in ${await this.place(game)}`)))
      return false;
    await this.open(game);
    return true;
  }

  /** For the same game from its start, which can lose only progress. */
  mayRestart(): Promise<boolean> {
    return this.mayGiveWay(
      async () => "a new game there",
      async (old) => `your game in ${await this.place(old)}`,
    );
  }

  /** Whether a text is that of the game, and may be in no file. */
  isUnfiled(text: string): boolean {
    const game = this.get();
    return game?.text === text && (isOnlyCopy(game) || (game.source === "playtest" && !game.isFiled));
  }

  protected async describe(old: T): Promise<string> {
    const origin = old.source === "generated" ? ", which was generated here" : ", which came in a link";
    return `your game in ${await this.place(old)}${isOnlyCopy(old) ? origin : ""}`;
  }

  protected save(old: T): Promise<Saving> {
    return this.keeper.save(old);
  }

  private async place(game: T): Promise<string> {
    return this.kind === "arena" ? "the arena" : nameOf(this.kind, this.keeper.fileOf(game));
  }
}

interface DraftKeeper {
  open(draft: Draft): unknown;
  /** Puts a text in a file. */
  save(text: string): Promise<Saving>;
}

export class DraftSlot extends GuardedSlot<Draft> {
  protected readonly noun = "draft";

  constructor(
    private readonly kind: Made,
    private readonly keeper: DraftKeeper,
  ) {
    super(
      `${kind}-draft`,
      `the ${kind} that you are ${kind === "maze" ? "drawing" : "writing"}`,
      DRAFT,
      keeper.open,
    );
  }

  async replace(draft: Draft): Promise<boolean> {
    if (await isSame(this.kind, this.get()?.text, draft.text)) return true;
    if (!(await this.mayGiveWay(() => nameOf(this.kind, draft.text)))) return false;
    await this.open(draft);
    return true;
  }

  protected async describe({ text }: Draft): Promise<string> {
    return `your draft of ${await nameOf(this.kind, text)}`;
  }

  protected save({ text }: Draft): Promise<Saving> {
    return this.keeper.save(text);
  }
}
