// What came in a link or was generated, and could not be opened then. It waits on the home screen.

import { render, type VNode } from "preact";
import type { App, Made, Source, Use } from "./app";
import { nameOf } from "./replace";
import { type Shape, Slot } from "./storage";
import { Button } from "./ui/controls";
import { ask } from "./ui/dialog";
import { focusPage, html } from "./ui/dom";

export interface Arrival {
  kind: Made;
  text: string;
  source: Source;
  /** What it was meant for. */
  use: Use;
  seed?: string | undefined;
}

interface Named extends Arrival {
  name: string;
}

interface Stored {
  arrivals: Named[];
  unsaved: boolean;
}

const NAMED: Shape<Named> = {
  kind: "string",
  text: "string",
  source: "string",
  use: "string",
  seed: "string?",
  name: "string",
};

export function begin(app: App, { kind, text, source, use, seed }: Arrival): Promise<boolean> {
  return use === "play" ? app.play(kind, text, source, seed) : app.edit(kind, text, true);
}

export class Waiting {
  /** For the home screen. */
  readonly list = html("div", { class: "waiting" });
  /** Tells of the latest, wherever the user is. It takes no focus, and stays until it is dismissed. */
  readonly notice = html("div", { class: "notices", "aria-live": "polite" });
  private readonly slot = new Slot<Stored>(
    "waiting",
    "what waits on the home screen",
    { arrivals: [NAMED], unsaved: "boolean" },
    ({ arrivals }) => this.keep(arrivals),
  );
  private latest: Named | undefined;
  private isOpening = false;

  constructor(private readonly app: App) {}

  async add(arrival: Arrival): Promise<void> {
    const name = await nameOf(arrival.kind, arrival.text);
    this.latest = { ...arrival, name: name.replace(/^a/, "A") };
    this.keep([...this.others(arrival.text), this.latest]);
  }

  remove(text: string): void {
    if (this.others(text).length < this.all().length) this.keep(this.others(text));
  }

  /** The list says all that the notice does. */
  dismiss(): void {
    this.latest = undefined;
    this.draw();
  }

  private all(): Named[] {
    return this.slot.get()?.arrivals ?? [];
  }

  private others(text: string): Named[] {
    return this.all().filter((each) => each.text !== text);
  }

  private keep(arrivals: Named[]): void {
    this.slot.set({ arrivals, unsaved: arrivals.length > 0 });
    this.draw();
  }

  /** Once for a double tap, or the second would ask about replacing the first. */
  private async open(arrival: Arrival): Promise<void> {
    if (this.isOpening) return;
    this.isOpening = true;
    try {
      await begin(this.app, arrival);
    } finally {
      this.isOpening = false;
    }
  }

  private async discard({ name, text }: Named): Promise<void> {
    if (!(await ask("Discard it?", [html("p", {}, `${name} would be lost.`)], ["Discard it"], "Keep it")))
      return;
    this.remove(text);
    focusPage();
  }

  private draw(): void {
    const all = this.all();
    const latest = all.find(({ text }) => text === this.latest?.text);
    render(latest && this.announcement(latest), this.notice);
    this.list.hidden = all.length === 0;
    render(
      <section class="panel">
        <h2>Waiting for you</h2>
        <ul>{all.map((each) => this.row(each))}</ul>
      </section>,
      this.list,
    );
  }

  private announcement(arrival: Named): VNode {
    const dismiss = (): void => {
      this.dismiss();
      focusPage();
    };
    return (
      <div class="notice arrival">
        <p>{arrival.name} waits on the home screen.</p>
        <Button label={arrival.use === "play" ? "Play it" : "Edit it"} onPress={() => this.open(arrival)} />
        <Button label="Later" icon="close" class="quiet" bare onPress={dismiss} />
      </div>
    );
  }

  private row(arrival: Named): VNode {
    const as = (use: Use) => (): Promise<void> => this.open({ ...arrival, use });
    return (
      <li key={arrival.text}>
        <p>
          <b>{arrival.name}</b>{" "}
          <span class="faint">
            {arrival.source === "generated" ? "was generated here." : "came in a link."}
          </span>
        </p>
        <div class="toolbar">
          <Button label="Play" icon="play" class="primary" onPress={as("play")} />
          <Button label="Edit" icon="pencil" class="quiet" onPress={as("edit")} />
          <Button label="Discard" icon="close" class="quiet" onPress={() => this.discard(arrival)} />
        </div>
      </li>
    );
  }
}
