// Calling the engine in a worker, so that nothing it does can freeze the page.

import { type Remote as Wrapped, wrap } from "comlink";
import { unpack } from "./unpack";
import type { Calls, Progress } from "./worker";
import EngineWorker from "./worker?worker&inline";

export type Engine = Wrapped<Calls>;

export class Cancelled extends Error {}

/** Cancelled by no user, but because something else has to be worked on. */
export class Superseded extends Cancelled {}

/** Nothing is broken: what was asked cannot be done. */
export class Refused extends Error {}

const CRASH = "The engine stopped, perhaps for lack of memory. Reload the page to go on.";
const wasm = unpack(document.getElementById("engine")?.textContent ?? "");

/** A worker that can be ended in the middle of a call. */
export class Remote {
  private running: { worker: Worker; calls: Engine } | undefined;
  private readonly waiting = new Set<(why: Error) => void>();

  readonly engine = new Proxy({} as Engine, {
    get:
      (_, name: keyof Calls) =>
      (...args: unknown[]): Promise<unknown> =>
        this.call(name, args),
  });

  constructor(private readonly onProgress?: (progress: Progress) => void) {}

  /** Ends the worker and all that it remembers. The next call starts another. */
  stop(why: Error = new Cancelled()): void {
    this.running?.worker.terminate();
    this.running = undefined;
    for (const reject of this.waiting) reject(why);
    this.waiting.clear();
  }

  private async call(name: keyof Calls, args: unknown[]): Promise<unknown> {
    const bytes = await wasm;
    this.running ??= this.start(bytes);
    const answer: Promise<unknown> = Reflect.apply(this.running.calls[name], undefined, args);
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      // The engine's refusals are plain errors. After any other kind its memory cannot be trusted.
      const fail = (error: Error): void =>
        error.name === "Error" ? reject(new Refused(error.message)) : this.stop(new Error(CRASH));
      answer.then(resolve, fail).finally(() => this.waiting.delete(reject));
    });
  }

  private start(bytes: ArrayBuffer): { worker: Worker; calls: Engine } {
    const worker = new EngineWorker();
    const crash = (): void => this.stop(new Error(CRASH));
    worker.addEventListener("error", crash);
    worker.addEventListener("message", ({ data }: MessageEvent<{ progress?: Progress }>) => {
      if (data.progress) this.onProgress?.(data.progress);
    });
    const calls = wrap<Calls>(worker);
    calls.start(bytes).catch(crash);
    return { worker, calls };
  }
}

/** For quick calls. It holds the games in play, so it is never cancelled. */
export const engine: Engine = new Remote().engine;
