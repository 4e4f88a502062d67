// A button for each thing that can ever be done in this game. None moves or goes: it is only disabled.

import type { Action } from "#rust";
import { ask, closeDialogs } from "../ui/dialog";
import { html, replace } from "../ui/dom";
import { icon } from "../ui/icons";
import { attempt } from "../ui/notices";
import { type Aim, canDo } from "./aim";

/** Up to so many have room for wider buttons. */
const FEW = 4;

export class Actions {
  readonly element = html("div", { class: "actions", role: "group", "aria-label": "Your move" });
  private actions: Action[] = [];
  private buttons: HTMLButtonElement[] = [];
  private advised: string | null = null;

  /** `play` asks for the line when its turn comes, so that each of several quick taps means what the button then does. */
  constructor(
    private readonly aim: Aim,
    private readonly play: (line: () => string | undefined) => Promise<void>,
  ) {}

  offer(actions: Action[]): void {
    [this.actions, this.advised] = [actions, null];
    if (actions.length !== this.buttons.length) {
      this.buttons = actions.map((_, at) => pressable(() => this.press(at)));
      replace(this.element, this.buttons);
      this.element.classList.toggle("few", actions.length <= FEW);
    }
    this.relabel();
  }

  /** Marks a command's button, and aims it so that it plays that command. */
  advise(command: string | null): void {
    this.advised = command;
    const all = this.actions
      .flatMap((action) => [action, ...action.menu])
      .flatMap(({ commands }) => commands);
    const target = all.find((each) => each.command === command)?.target;
    if (target) this.aim.choose(target);
  }

  relabel(): void {
    for (const [at, action] of this.actions.entries()) this.label(this.buttons[at], action);
  }

  async press(at: number): Promise<void> {
    const action = this.actions[at];
    if (action?.menu.some(canDo)) return this.openMenu(action);
    await this.play(() => this.actions[at] && this.aim.of(this.actions[at])?.command);
  }

  private async openMenu({ label, menu }: Action): Promise<void> {
    const entry = (action: Action): HTMLButtonElement => {
      const button = pressable(async () => {
        if (!canDo(action)) return;
        closeDialogs();
        await this.play(() => this.aim.of(action)?.command);
      });
      this.label(button, action);
      return button;
    };
    await ask(label, [html("div", { class: "menu" }, ...menu.map(entry))], []);
  }

  private label(button: HTMLButtonElement | undefined, action: Action): void {
    if (!button) return;
    const { label, emblem, key } = action;
    const note = [this.aim.nameFor(action), action.note].filter(Boolean).join(": ");
    const commands = [action, ...action.menu].map((each) => this.aim.of(each)?.command);
    replace(button, [
      icon(emblem),
      html("span", {}, html("b", {}, label), html("small", { class: "faint" }, note)),
      key && html("kbd", { "aria-hidden": "true" }, key),
    ]);
    button.title = note && `${label}: ${note}`;
    button.ariaKeyShortcuts = key;
    // Not `disabled`, which would drop the focus of whoever plays by Tab and Enter.
    button.ariaDisabled = String(!canDo(action));
    button.dataset.command = commands[0] ?? "";
    button.classList.toggle("advised", this.advised !== null && commands.includes(this.advised));
  }
}

function pressable(press: () => Promise<void>): HTMLButtonElement {
  const button = html("button", { type: "button", class: "action" });
  button.addEventListener("click", () => attempt(press));
  return button;
}
