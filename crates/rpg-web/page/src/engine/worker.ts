// The engine's side of a worker: it holds the open games, and answers calls in order.

import { expose } from "comlink";
import * as rust from "#rust";
import type { Adventure } from "../app";

/** The stage that a job is at, and how far it has got, in words. */
export type Progress = string;

/** Something of the engine's that is made from a text. */
class Held<V extends { free(): void }> {
  private source: string | undefined;
  private held: V | undefined;

  constructor(private readonly make: new (source: string) => V) {}

  get value(): V {
    if (!this.held) throw new Error("Nothing is open here. Reload the page to go on.");
    return this.held;
  }

  /** The old one stays if the new one cannot be made ready. */
  open<R>(source: string, prepare: (value: V) => R): R {
    const value = new this.make(source);
    try {
      const result = prepare(value);
      this.held?.free();
      [this.source, this.held] = [source, value];
      return result;
    } catch (error) {
      value.free();
      throw error;
    }
  }

  /** Keeps what has been solved for as long as the text is the same. */
  of(source: string): V {
    return source === this.source ? this.value : this.open(source, (value) => value);
  }
}

const tables = {
  arena: new Held(rust.Table),
  dungeon: new Held(rust.Table),
  encounter: new Held(rust.Table),
};
const adviser = new Held(rust.Table);
const maze = new Held(rust.MazeTable);
const draft = new Held(rust.MazeDraft);

function adviserAt(save: string, commands: string[]): rust.Table {
  adviser.of(save).follow(commands);
  return adviser.value;
}

function mazeAt(text: string, route: string): rust.MazeTable {
  maze.of(text).follow(route);
  return maze.value;
}

const { initSync, default: _init, Table: _table, MazeTable: _maze, MazeDraft: _draft, ...functions } = rust;

const calls = {
  ...functions,
  start: (module: ArrayBuffer): void => void initSync({ module }),

  openGame: (game: Adventure, save: string, commands: string[]): { log: rust.Told[]; screen: rust.Screen } =>
    tables[game].open(save, (table) => {
      const log = [...table.opening(), ...table.follow(commands)];
      return { log, screen: table.screen() };
    }),
  respond(game: Adventure, line: string): { turn: rust.Turn; screen: rust.Screen | undefined } {
    const turn = tables[game].value.respond(line);
    return { turn, screen: turn.sequel.kind === "moved" ? tables[game].value.screen() : undefined };
  },
  fileOf: (save: string): string => adviser.of(save).file(),
  saveOf: (save: string, commands: string[]): string => adviserAt(save, commands).save(),
  hint: (save: string, commands: string[], line: string): rust.Hint => adviserAt(save, commands).hint(line),
  chance: (save: string, commands: string[]): string => adviserAt(save, commands).chance(),
  glance: (save: string, commands: string[]): number | undefined => adviserAt(save, commands).glance(),

  openMaze: (text: string, route: string): { board: rust.Board; walls: Int32Array; solids: Int32Array } => ({
    board: mazeAt(text, route).board(),
    walls: maze.value.walls(),
    solids: maze.value.solids(),
  }),
  respondInMaze: (line: string): rust.MazeTurn => maze.value.respond(line),
  mazeHint: (text: string, route: string): rust.MazeHint => mazeAt(text, route).hint(),
  mazeVerdict: (text: string, route: string): string => mazeAt(text, route).verdict(),
  mazeSave: (text: string, route: string): string => mazeAt(text, route).save(),

  openDraft: (text: string): void => draft.open(text, () => undefined),
  draft: (): { state: rust.DraftState; walls: Int32Array } => ({
    state: draft.value.state(),
    walls: draft.value.walls(),
  }),
  editDraft: (strokes: rust.Stroke[]): boolean => draft.value.edit(strokes),
  retraceDraft: (way: "undo" | "redo"): boolean => draft.value[way](),
  describeCell: ({ column, row }: rust.At): string => draft.value.describe(column, row),
};

export type Calls = typeof calls;

const PROGRESS_MILLISECONDS = 100;
let reportedAt = 0;

Object.assign(globalThis, {
  reportProgress(progress: Progress): void {
    if (performance.now() - reportedAt < PROGRESS_MILLISECONDS) return;
    reportedAt = performance.now();
    postMessage({ progress });
  },
});

expose(calls);
