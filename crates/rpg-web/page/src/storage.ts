// Keeping a game or a draft across reloads, and saying so when that cannot be done.

import { Refused } from "./engine/remote";
import { checksumOf } from "./share/link";
import { builtIn } from "./share/page";
import { attempt, messageOf, notify } from "./ui/notices";

/** Pages on one disk or one server have one storage between them, so each shared page takes a part of its own. */
const PREFIX = builtIn ? `rpg-web.1.${checksumOf(builtIn)}` : "rpg-web.1";

/** The slots whose latest value the browser does not hold. */
const atRisk = new Set<string>();

let hasAskedToPersist = false;

/** A browser may otherwise clear the storage whenever it is short of room. */
function askToPersist(): void {
  if (!hasAskedToPersist) navigator.storage?.persist().catch(() => undefined);
  hasAskedToPersist = true;
}

addEventListener("beforeunload", (event) => {
  if (atRisk.size > 0) event.preventDefault();
});

type Kind = `${"string" | "boolean"}${"" | "?"}` | "strings" | [object];

/** The kind of each key's value. A list of objects is `[their shape]`. */
export type Shape<T> = { [K in keyof T]-?: Kind };

function fits<T>(value: unknown, shape: Shape<T>): value is T {
  return Object.entries<Kind>(shape).every(([key, kind]) => isOfKind(Object(value)[key], kind));
}

function isOfKind(part: unknown, kind: Kind): boolean {
  if (Array.isArray(kind)) return Array.isArray(part) && part.every((each) => fits(each, kind[0]));
  if (kind === "strings") return Array.isArray(part) && part.every((each) => typeof each === "string");
  return kind.replace("?", "") === typeof part || (part === undefined && kind.endsWith("?"));
}

export class Slot<T extends { unsaved: boolean }> {
  private readonly key: string;
  private held: T | undefined;
  /** Storing what another tab stored would undo whatever it has stored since. */
  private reopening = 0;

  /** `what` names it in a sentence: "your maze". `open` takes up a value: a new one, or one stored by any tab. */
  constructor(
    name: string,
    readonly what: string,
    private readonly shape: Shape<T>,
    readonly open: (value: T) => unknown,
  ) {
    this.key = `${PREFIX}.${name}`;
    addEventListener("storage", (event) => {
      if (event.key !== this.key || event.newValue === null || !(this.held || this.reopening)) return;
      // Work that storage held has been carried on or replaced there knowingly. Anything else is only here.
      if (atRisk.has(this.key)) return;
      this.held = undefined;
      this.reopening++;
      attempt(() => this.restore().finally(() => this.reopening--));
    });
  }

  /** What this tab is working on, or else what is stored. */
  get(): T | undefined {
    return this.held ?? this.read();
  }

  set(value: T): void {
    this.held = value;
    if (this.reopening > 0) return;
    if (value.unsaved) askToPersist();
    try {
      localStorage.setItem(this.key, JSON.stringify(value));
      atRisk.delete(this.key);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      if (value.unsaved) this.warn(isFull ? "The browser's storage is full" : "The browser refuses storage");
      else atRisk.delete(this.key);
    }
  }

  update(change: Partial<T>): void {
    const value = this.get();
    if (value) this.set({ ...value, ...change });
  }

  /** Opens what is stored, if anything is. Only what the engine refuses is given up. */
  async restore(): Promise<void> {
    const stored = this.get();
    try {
      if (stored) await this.open(stored);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.setAside(messageOf(error));
    }
  }

  /** Moves what is stored out of the way, where nothing will write over it. */
  private setAside(why: string): void {
    this.held = undefined;
    try {
      localStorage.setItem(`${this.key}.damaged`, localStorage.getItem(this.key) ?? "");
      localStorage.removeItem(this.key);
    } catch {
      // With no room for a copy it stays where it is, until something new is stored.
    }
    notify(`What the browser stored of ${this.what} cannot be opened: ${why}`, "fault");
  }

  private read(): T | undefined {
    let value: unknown;
    try {
      value = JSON.parse(localStorage.getItem(this.key) ?? "null");
    } catch (error) {
      if (!(error instanceof SyntaxError)) return undefined;
    }
    if (fits(value, this.shape)) return value;
    if (value !== null) this.setAside("it is damaged.");
    return undefined;
  }

  private warn(why: string): void {
    if (!atRisk.has(this.key)) {
      notify(`${why}, so ${this.what} will not survive a reload. Download it to keep it.`, "fault");
    }
    atRisk.add(this.key);
  }
}
