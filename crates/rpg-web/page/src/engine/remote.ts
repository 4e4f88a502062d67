// Calling the engine in a worker, so that nothing it does can freeze the page.

import { XzReadableStream } from "xz-decompress";
import { fromBase64 } from "../share/bytes";
import type { Calls, FromWorker, ToWorker } from "./worker";
import EngineWorker from "./worker?worker&inline";

export type Engine = {
  [K in keyof Calls]: (...args: Parameters<Calls[K]>) => Promise<ReturnType<Calls[K]>>;
};

export class Cancelled extends Error {}

/** Nothing is broken: what was asked cannot be done. */
export class Refused extends Error {}

interface Pending {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

const packed = new Blob([fromBase64(document.getElementById("engine")?.textContent ?? "")]);
const wasm = new Response(new XzReadableStream(packed.stream())).arrayBuffer();

export class Remote {
  private worker: Worker | undefined;
  /** A worker answers in order. */
  private pending: Pending[] = [];

  readonly engine = new Proxy({} as Engine, {
    get:
      (_, name: keyof Calls) =>
      (...args: unknown[]): Promise<unknown> =>
        this.call({ name, args }),
  });

  constructor(private readonly onProgress?: (states: number, share: number) => void) {}

  /** Ends the worker and all that it remembers. The next call starts another. */
  stop(why: Error = new Cancelled()): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const call of this.pending.splice(0)) call.reject(why);
  }

  private async call(message: ToWorker): Promise<unknown> {
    const bytes = await wasm;
    this.worker ??= this.start(bytes);
    this.worker.postMessage(message);
    return new Promise((resolve, reject) => this.pending.push({ resolve, reject }));
  }

  private start(bytes: ArrayBuffer): Worker {
    const worker = new EngineWorker();
    const crash = (): void =>
      this.stop(new Error("The engine stopped, perhaps for lack of memory. Reload the page to go on."));
    worker.addEventListener("error", crash);
    worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
      if (worker !== this.worker) return;
      if (data.type === "progress") this.onProgress?.(data.states, data.share);
      else if (data.type === "value") this.pending.shift()?.resolve(data.value);
      else if (data.type === "refusal") this.pending.shift()?.reject(new Refused(data.why));
      else crash();
    });
    worker.postMessage({ wasm: bytes } satisfies ToWorker);
    return worker;
  }
}

/** For quick calls. It holds the games in play, so it is never cancelled. */
export const engine: Engine = new Remote().engine;
