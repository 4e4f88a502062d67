// What one part of the page may ask of another.

export type Route = "" | "arena" | "dungeon" | "maze" | "workshop" | "editor";
export type Made = "dungeon" | "maze";

/** Where a game came from. */
export type Source = "" | "generated" | "playtest" | `link:${string}`;

export interface Page {
  readonly element: HTMLElement;
  readonly title: string;
  /** Takes up what is stored, the first time. */
  show(): Promise<void>;
}

/** Each asks before it replaces unsaved work, and then turns to the page. */
export interface App {
  play(kind: Made, text: string, source: Source): Promise<void>;
  edit(kind: Made, text: string): Promise<void>;
  resume(save: string): Promise<void>;
}
