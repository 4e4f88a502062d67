// What one part of the page may ask of another.

import type { Written } from "#rust";

export type Adventure = "arena" | Written;
export type Made = Written | "maze";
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

/** Each asks before it replaces unsaved work, and then turns to the page. */
export interface App {
  play(kind: Made, text: string, source: Source): Promise<void>;
  edit(kind: Made, text: string): Promise<void>;
  resume(save: string): Promise<void>;
}
