// What one part of the page may ask of another.

import type { Written } from "#rust";
import type { Arrival } from "./waiting";

export type Adventure = "arena" | Written;
export type Made = Written | "maze";
export type Use = "play" | "edit";
export type Route = "" | Adventure | "maze" | "workshop" | "planner" | "editor";

/** Where a game came from. A link's or a shared page's is told from another's by its checksum. */
export type Source = "" | "generated" | "playtest" | `link:${string}` | `page:${string}`;

export interface Page {
  readonly element: HTMLElement;
  readonly title: string;
  /** Takes up what is stored, the first time. */
  show(): Promise<void>;
  /** Hears every key that is not for a dialog, wherever the focus is. */
  press?(event: KeyboardEvent): void;
}

/** Each asks before it replaces unsaved work, and then turns to the page. A boolean is whether it did. */
export interface App {
  play(kind: Made, text: string, source: Source, seed?: string): Promise<boolean>;
  /** The text is taken to be in a file, unless it is `unsaved` or that of a game which is in none. */
  edit(kind: Made, text: string, unsaved?: boolean): Promise<boolean>;
  /** A playtest of a story, from the save of one of its dead ends. Its warning tells the way there. */
  playDeadEnd(text: string, save: string, warning: string): Promise<boolean>;
  resume(save: string): Promise<boolean>;
  /** Asks before it makes anything. If the user is busy when that is done, it waits on the home screen. */
  generate(use: Use, kind: Made, make: () => Promise<string>, seed?: string): Promise<void>;
  /** Keeps on the home screen what would otherwise be lost. */
  keepForLater(arrival: Arrival): Promise<void>;
}
