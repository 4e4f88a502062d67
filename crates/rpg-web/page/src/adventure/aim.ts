// Whom the buttons are aimed at.

import type { Action, Aimed, Card, Scene } from "#rust";

type Side = "party" | "foes";

function unfolded(action: Action): Action[] {
  return [action, ...[...action.menu, ...action.levels].flatMap(unfolded)];
}

/** Those in menus too. */
export function everyAction({ actions, skills, lying, story }: Scene): Action[] {
  return [...actions, ...skills, ...lying, ...(story?.choices ?? [])].flatMap(unfolded);
}

export function canDo(action: Action): boolean {
  return unfolded(action).some(({ commands }) => commands.length > 0);
}

export class Aim {
  private chosen: Partial<Record<Side, string | undefined>>;
  /** The keys of the cards that a tap aims at. */
  private readonly open: Set<string>;
  /** The command that a hint has named. */
  private advised: string | null = null;

  /** A foe stays chosen until it falls. A member is chosen for one move. */
  constructor(
    private readonly scene: Scene,
    before?: Aim,
  ) {
    const targets = new Set(
      everyAction(scene).flatMap(({ commands }) => commands.map(({ target }) => target)),
    );
    const reached = (side: Side): Card[] => scene[side].filter(({ key }) => targets.has(key));
    // Any member can be chosen, so that a heal which would not reach them says so.
    const sides = [reached("party").length > 0 ? scene.party : [], reached("foes")];
    this.open = new Set(sides.flatMap((cards) => (cards.length > 1 ? cards.map(({ key }) => key) : [])));
    this.chosen = { foes: before?.chosen.foes };
  }

  /** A second tap on a member lets go of them. */
  tap(key: string): void {
    if (this.chosen.party === key) this.chosen.party = undefined;
    else this.chosen[this.sideOf(key)] = key;
  }

  /** Marks a command's button, and aims it so that it plays that command. */
  advise(command: string | null): void {
    this.advised = command;
    const all = everyAction(this.scene).flatMap(({ commands }) => commands);
    const target = all.find((each) => each.command === command)?.target;
    if (target) this.chosen[this.sideOf(target)] = target;
  }

  /** Its own command, or one in its menu. */
  isAdvised(action: Action): boolean {
    return [action, ...action.menu.flatMap(unfolded)].some((each) => this.of(each)?.command === this.advised);
  }

  /** What an action would play now. Nothing, if it cannot reach whoever is chosen. */
  of({ commands }: Action): Aimed | undefined {
    const at = (key: string | undefined): Aimed | undefined => commands.find(({ target }) => target === key);
    const chosen = commands[0]?.target && this.chosenOn(this.sideOf(commands[0].target));
    return chosen ? at(chosen) : (at(this.scene.foes.find((card) => card.is_active)?.key) ?? commands[0]);
  }

  /** The name of whoever an action is aimed at, in reach or not, if there is a choice. */
  nameFor(action: Action): string | undefined {
    const usual = action.commands[0]?.target;
    if (!usual) return undefined;
    const side = this.sideOf(usual);
    const key = this.chosenOn(side) ?? this.of(action)?.target;
    return this.scene[side].find((card) => card.key === key && this.open.has(key))?.name;
  }

  /** Whether a card is aimed at. Nothing for one that cannot be. */
  isAt(key: string): boolean | undefined {
    if (!this.open.has(key)) return undefined;
    const side = this.sideOf(key);
    const attack = side === "foes" ? this.scene.actions.find(({ id }) => id === "Attack") : undefined;
    return key === (this.chosenOn(side) ?? (attack && this.of(attack)?.target));
  }

  get hasChoice(): boolean {
    return this.open.size > 0;
  }

  private chosenOn(side: Side): string | undefined {
    const key = this.chosen[side];
    return key && this.open.has(key) ? key : undefined;
  }

  private sideOf(key: string): Side {
    return this.scene.party.some((card) => card.key === key) ? "party" : "foes";
  }
}
