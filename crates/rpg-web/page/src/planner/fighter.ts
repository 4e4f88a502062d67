// A fighter's figures lie in layers: its entry, its kind in the file, and its class, block or bestiary.

import type { Account, Branch, Form, Located } from "#rust";
import { child, faultsIn, items, type Path, type Place, textAt, typed, within } from "./tree";

export type Side = "party" | "foes";

/** A value that the form can change. */
export interface Figure extends Place {
  /** What holds if it is left empty. */
  usual: string;
  isNeeded?: boolean;
}

/** A fighter's moves, traits or pools. Until they are copied into the file, they are those of its source. */
export interface Parts extends Place {
  original: Branch | undefined;
}

/** In a kind's name, letter case, spaces, `-` and `_` do not matter. */
export function letters(kind: string): string {
  return kind.toLowerCase().replace(/[\s_-]/g, "");
}

export function top(form: Form, ...keys: string[]): Place {
  return within({ path: [], branch: form.root }, ...keys);
}

export function entries(form: Form, side: Side): Place[] {
  return items(top(form, side));
}

export function kindName(entry: Place): string {
  return entry.branch?.text ?? textAt(entry, "kind");
}

export function fighters(form: Form, side: Side): Fighter[] {
  return entries(form, side).map((entry, at) => new Fighter(form, side, at, entry));
}

export class Fighter {
  readonly kind: Place | undefined;
  readonly account: Account | undefined;
  readonly source: Branch | undefined;

  constructor(
    readonly form: Form,
    readonly side: Side,
    readonly at: number,
    readonly entry: Place,
  ) {
    const name = letters(kindName(entry));
    this.kind = items(top(form, "monsters")).find(({ branch }) => letters(branch?.step ?? "") === name);
    this.source = (this.kind ?? entry).branch?.source ?? undefined;
    this.account = form[side][at];
  }

  get name(): string {
    // The game numbers members who are named alike.
    const [own, numbered] = [this.value("name"), this.account?.name];
    return numbered?.replace(/ \d+$/, "") === own ? numbered : own;
  }

  /** Whether its kind is no other entry's. */
  get ownsKind(): boolean {
    const all = [...entries(this.form, "party"), ...entries(this.form, "foes")].map(kindName).map(letters);
    return this.kind !== undefined && all.filter((name) => name === letters(kindName(this.entry))).length < 2;
  }

  /** Whether it is one of the game's own, whose moves are code. */
  get isStandard(): boolean {
    return !this.kind && kindName(this.entry) !== "";
  }

  get faults(): Located[] {
    return faultsIn(this.form.faults, ...[this.entry, this.kind].flatMap((it) => (it ? [it.path] : [])));
  }

  /** Where one of `class`, `level` and `block` is written, if it is. */
  origin(key: string): Place | undefined {
    return [this.entry, this.kind].map((place) => place && within(place, key)).find((it) => it?.branch);
  }

  /** A value goes in its kind, unless the entry has it already or the kind is not this entry's alone. */
  figure(...keys: Path): Figure {
    const [own, ofKind] = [within(this.entry, ...keys), this.kind && within(this.kind, ...keys)];
    const [key = ""] = keys;
    const usual =
      textAt({ path: [], branch: this.source }, ...keys) ||
      (key === "name" ? kindName(this.entry) : this.form.usual.find(([each]) => each === key)?.[1]) ||
      "";
    const isOfKind = key === "regenerate" || (this.ownsKind && !["count", "starting_health"].includes(key));
    const figure =
      ofKind && isOfKind && !own.branch
        ? { ...ofKind, usual }
        : { ...own, usual: typed(ofKind?.branch) || usual };
    return { ...figure, isNeeded: !figure.usual && ["name", "health", "attack"].includes(key) };
  }

  value(...keys: Path): string {
    const { branch, usual } = this.figure(...keys);
    return typed(branch) || usual;
  }

  parts(key: "moves" | "traits" | "pools"): Parts {
    const own = within(this.entry, key === "moves" && this.side === "party" ? "skills" : key);
    return {
      ...(this.kind && !own.branch ? within(this.kind, key) : own),
      original: child(this.source, key),
    };
  }
}
