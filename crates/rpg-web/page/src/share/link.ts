// A file as the text of a fragment: `dungeon=`, `encounter=` or `maze=`, and the file in gzip and base64url.

import { fromUint8Array, toUint8Array } from "js-base64";
import type { Made } from "../app";
import { engine, Refused } from "../engine/remote";
import { type Bytes, compress, decompress, TooLarge } from "./gzip";

/** Chromium opens no longer address. */
export const LONGEST_LINK = 2_000_000;
const KINDS: Made[] = ["dungeon", "encounter", "maze"];

export async function pack(kind: Made, text: string): Promise<string> {
  return `${kind}=${fromUint8Array(await compress(text), true)}`;
}

export function isPacked(fragment: string): boolean {
  return KINDS.some((kind) => fragment.startsWith(`${kind}=`) || fragment.startsWith(`${kind}%3D`));
}

export function kindOf(fragment: string): Made {
  return KINDS.find((kind) => fragment.startsWith(kind)) ?? "dungeon";
}

/** Mail breaks long lines, and a sentence may go on or end just after the link. */
export function payloadOf(fragment: string): string {
  return /(?:=|%3D)([\w-]*)/.exec(fragment.replace(/\s|%(20|0A|0D)/gi, ""))?.[1] ?? "";
}

export async function unpack(fragment: string): Promise<Bytes> {
  const kind = kindOf(fragment);
  const limit = await engine.fileLimit(kind);
  try {
    return await decompress(toUint8Array(payloadOf(fragment)), limit);
  } catch (error) {
    throw new Refused(
      error instanceof TooLarge
        ? `This ${kind} unpacks to more than the limit of ${limit >> 20} MiB.`
        : `The link to this ${kind} is cut short or damaged. Ask for it again, or for the file.`,
    );
  }
}
