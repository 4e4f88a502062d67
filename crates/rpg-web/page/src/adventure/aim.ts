// Whom the buttons are aimed at.

import type { Action, Aimed, Scene } from "#rust";

export function canDo({ commands, menu }: Action): boolean {
  return commands.length > 0 || menu.some(canDo);
}

export class Aim {
  private scene: Scene | undefined;
  private foe: string | undefined;
  private member: string | undefined;

  /** A foe stays chosen until it falls. A member is chosen for one move. */
  follow(scene: Scene): void {
    this.scene = scene;
    this.member = undefined;
    if (!this.choices().has(this.foe ?? "")) this.foe = scene.foes.find((card) => card.is_active)?.key;
  }

  choose(key: string): void {
    if (this.scene?.party.some((card) => card.key === key)) this.member = key;
    else this.foe = key;
  }

  /** What an action would play now. */
  of({ commands }: Action): Aimed | undefined {
    return commands.find(({ target }) => target === this.foe || target === this.member) ?? commands[0];
  }

  /** The name of an action's target, if it has a choice of them. */
  nameFor(action: Action): string | undefined {
    const target = action.commands.length > 1 ? this.of(action)?.target : undefined;
    return [...(this.scene?.party ?? []), ...(this.scene?.foes ?? [])].find(({ key }) => key === target)
      ?.name;
  }

  /** The keys of the cards that can be aimed at, and whether each is. */
  choices(): Map<string, boolean> {
    const actions = this.scene?.actions.flatMap((action) => [action, ...action.menu]) ?? [];
    const choosing = actions.filter(({ commands }) => commands.length > 1);
    const aimed = new Set(choosing.map((action) => this.of(action)?.target));
    const targets = choosing.flatMap(({ commands }) => commands.flatMap(({ target }) => target ?? []));
    return new Map(targets.map((target) => [target, aimed.has(target)]));
  }
}
