// A button for each command that the game would accept.

import type { Button, DungeonView, Exit, Screen } from "../engine/types";
import { button } from "../ui/controls";
import { html, replace } from "../ui/dom";
import type { Icon } from "../ui/icons";
import { notify } from "../ui/notices";
import { STAIR_KEYS } from "./keys";
import { worthOf } from "./scenery";

const MOST_OF_A_VERB = 12;
const MOST_CHOICES = 24;
const ICONS: Record<string, Icon> = {
  north: "up",
  south: "down",
  west: "left",
  east: "right",
  up: "upstairs",
  down: "downstairs",
  attack: "sword",
  berserk: "flame",
  magic: "spark",
  use: "spark",
  heal: "heart",
  run: "run",
  flee: "run",
  take: "bag",
  search: "search",
};

/** How far a hand that means to stay still may move the pointer. */
const STILL_PIXELS = 12;

interface Click {
  command: string;
  x: number;
  y: number;
}

export class Actions {
  readonly element = html("div", { class: "actions", role: "group", "aria-label": "Your move" });
  private clicked: Click | undefined;
  private isFighting = false;
  private hasJustWon = false;

  constructor(private readonly send: (line: string) => Promise<void>) {}

  offer(screen: Screen): void {
    const view = screen.view.game === "dungeon" ? screen.view : undefined;
    const isFighting = (view?.room.monsters.length ?? 0) > 0;
    this.hasJustWon = this.isFighting && !isFighting;
    this.isFighting = isFighting;
    // Taking the only item is taking all.
    const buttons = screen.buttons.filter(
      ({ command }) => view?.room.items.length !== 1 || !isTakingOne(command),
    );
    // A heap of items must not crowd out the attacks.
    const counts = new Map<string, number>();
    const shown = buttons.filter(({ command }) => {
      const count = (counts.get(verbOf(command)) ?? 0) + 1;
      counts.set(verbOf(command), count);
      return count <= MOST_OF_A_VERB;
    });
    shown.sort((one, other) => lateness(one) - lateness(other));
    const legal = shown.map((each) => this.button(each, view && detail(each, view, screen)));
    const isAtDoors = screen.status === "playing" && view?.room.monsters.length === 0;
    const locked = isAtDoors ? view.room.exits.filter(({ locked }) => locked).map(lockedDoor) : [];
    const more = buttons.length - shown.length;
    this.show([
      ...legal,
      ...locked,
      ...(more > 0 ? [html("p", { class: "faint" }, `Type any of ${more} more.`)] : []),
    ]);
  }

  /** The answers to "Which one?". */
  ask(choices: string[]): void {
    const choice = (command: string, at: number): HTMLElement =>
      this.button({ command, words: command, key: at < 9 ? String(at + 1) : null });
    this.show(choices.slice(0, MOST_CHOICES).map(choice));
  }

  advise(command: string | null | undefined): void {
    for (const each of this.element.querySelectorAll("button")) {
      each.classList.toggle("advised", each.dataset.command === command);
    }
  }

  private button({ command, words, key }: Button, note?: string): HTMLElement {
    const look = { icon: ICONS[verbOf(command)], key: key ?? STAIR_KEYS[command] };
    const element = button(words, look, () => this.send(command));
    element.addEventListener("click", (event) => this.guard(event, command, words), { capture: true });
    if (note) element.querySelector("span")?.append(html("small", { class: "faint" }, note));
    element.dataset.command = command;
    return element;
  }

  /** Another button may come under the pointer. Quick clicks are for one command, and a blow too many is no walk. */
  private guard(click: MouseEvent, command: string, words: string): void {
    const [last, { clientX: x, clientY: y }] = [this.clicked, click];
    if (click.detail > 1 && command !== last?.command) {
      click.stopImmediatePropagation();
      return;
    }
    this.clicked = { command, x, y };
    const isStill = last && click.detail > 0 && Math.hypot(x - last.x, y - last.y) < STILL_PIXELS;
    if (isStill && this.hasJustWon && /^(north|south|east|west|up|down)$/.test(command)) {
      click.stopImmediatePropagation();
      this.hasJustWon = false;
      notify(`The battle is over, so this now means ${words}. Press it again to go.`);
    }
  }

  /** The focus stays with its command. If that is gone it goes to no other button, where one press too many would land. */
  private show(buttons: HTMLElement[]): void {
    const focused = this.element.querySelector<HTMLElement>(":focus");
    replace(this.element, buttons);
    if (!focused) return;
    const same = buttons.find((each) => each.dataset.command === focused.dataset.command);
    (same ?? this.element.closest<HTMLElement>(".page"))?.focus({ preventScroll: true });
  }
}

function verbOf(command: string): string {
  return command.split(" ")[0] ?? "";
}

/** Single items follow the attacks. Fleeing is last, so that a tap too many on an exit does not spend an escape. */
function lateness({ command }: Button): number {
  return command === "flee" ? 2 : Number(isTakingOne(command));
}

function isTakingOne(command: string): boolean {
  return verbOf(command) === "take" && command !== "take all";
}

function lockedDoor({ direction, name, key }: Exit): HTMLElement {
  const door = button(name ?? direction, { icon: "lock" }, () => undefined);
  door.querySelector("span")?.append(html("small", {}, `needs the ${key}`));
  door.disabled = true;
  return door;
}

/** What the view says of the exit, the item or the move that a command names. */
function detail({ command }: Button, { room, hero }: DungeonView, { map }: Screen): string | undefined {
  const exit = room.exits.find(({ direction }) => direction === command);
  if (exit) {
    const beyond = map?.sheets.flatMap(({ rooms }) => rooms).find(({ id }) => id === exit.to);
    return `${beyond?.name ?? "unexplored"}${exit.one_way ? ", one way" : ""}`;
  }
  const names = (verb: string, label: string): boolean =>
    `${command} on `.startsWith(`${verb} ${label.toLowerCase()} on `);
  const isOnly = command === "take all" && room.items.length === 1;
  const item = room.items.find(({ label }) => isOnly || names("take", label));
  if (item) return [isOnly && item.label, worthOf(item)].filter(Boolean).join(": ");
  const move = hero.moves.find(({ label }) => names("use", label));
  return move && `${move.summary}${move.uses === null ? "" : `; ${move.uses} left`}`;
}
