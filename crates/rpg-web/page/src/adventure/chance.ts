// The chance of winning, as the game goes.

import { Cancelled, Superseded } from "../engine/remote";
import { prefer, preference } from "../preference";
import { attempt } from "../ui/notices";
import { Queue } from "../ui/queue";

/** An answer that comes sooner needs nothing in its place. */
const SLOW_MILLISECONDS = 150;

/** Each is of the game as it is now. */
interface Questions {
  answer(): Promise<string>;
  /** A rough chance from 0 to 1, which does not wait for the answer. */
  glance(): Promise<number | undefined>;
}

export class Chance {
  isOn = false;
  figure = "";
  /** Positions are counted, so that a figure is never shown for a later one. */
  private position = 0;
  private answered = 0;
  private isAsking = false;
  private readonly glances = new Queue();

  constructor(
    private readonly ask: Questions,
    private readonly onChange: () => void,
  ) {}

  /** As it was last set, in any game. */
  restore(): void {
    if (this.isOn !== (preference("chance") === "on")) this.turn(!this.isOn);
  }

  turn(isOn: boolean): void {
    this.isOn = isOn;
    prefer("chance", isOn ? "on" : "");
    this.show("");
    this.refresh();
  }

  refresh(): void {
    const position = ++this.position;
    if (!this.isOn) return;
    setTimeout(() => attempt(() => this.standIn(position)), SLOW_MILLISECONDS);
    if (!this.isAsking) attempt(() => this.catchUp());
  }

  /** Moves made while it is being solved come to one more question, not one each. */
  private async catchUp(): Promise<void> {
    this.isAsking = true;
    try {
      while (this.isAwaited(this.position)) {
        const [position, chance] = [this.position, await this.ask.answer()];
        if (this.isAwaited(position)) this.show(chance);
        this.answered = position;
      }
    } catch (error) {
      if (error instanceof Superseded) return void setTimeout(() => this.refresh());
      this.turn(false);
      if (!(error instanceof Cancelled)) throw error;
    } finally {
      this.isAsking = false;
    }
  }

  private async standIn(position: number): Promise<void> {
    if (this.isAwaited(position)) this.show("…");
    const rough = await this.glances.add(async () =>
      this.isAwaited(position) ? this.ask.glance() : undefined,
    );
    // No sample shows that every game is won.
    if (rough !== undefined && this.isAwaited(position))
      this.show(`roughly ${Math.min(99, Math.round(100 * rough))}%`);
  }

  private isAwaited(position: number): boolean {
    return this.isOn && position === this.position && position !== this.answered;
  }

  private show(figure: string): void {
    this.figure = figure;
    this.onChange();
  }
}
