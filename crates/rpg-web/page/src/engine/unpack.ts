// The engine is in the page as base64, of xz, of the lanes that `bindgen/src/lanes.rs` describes.

import { toUint8Array } from "js-base64";
import { XzReadableStream } from "xz-decompress";

const LOCALS_READ = 1;
const LOCALS_SET = 2;
const OFFSETS = 3;
const FAR_OFFSETS = 6;
const LANES = 7;
const MORE = 0x80;
const TABLE_BYTES = 2 * 256;
const HEADER_BYTES = TABLE_BYTES + 4 * LANES;

/** Undoes `Recent::relate`, a byte at a time. */
function restorer(): (lane: number, byte: number) => number {
  const locals = Uint8Array.from({ length: MORE }, (_, local) => local);
  let offset = 0;
  return (lane, byte) => {
    if (lane === OFFSETS && byte >= MORE) {
      offset = (offset + byte) % MORE;
      return MORE | offset;
    }
    if (lane !== LOCALS_READ && lane !== LOCALS_SET) return byte;
    const rank = lane === LOCALS_READ ? byte % MORE : locals.indexOf(byte % MORE);
    const local = Number(locals[rank]);
    for (let place = rank; place > 0; place--) locals[place] = Number(locals[place - 1]);
    locals[0] = local;
    return (byte & MORE) | local;
  };
}

export async function unpack(base64: string): Promise<ArrayBuffer> {
  const packed = new Blob([new Uint8Array(toUint8Array(base64))]);
  const sorted = new DataView(await new Response(new XzReadableStream(packed.stream())).arrayBuffer());
  const places = [HEADER_BYTES];
  for (let lane = 0; lane < LANES; lane++)
    places.push(Number(places[lane]) + sorted.getUint32(TABLE_BYTES + 4 * lane));

  const module = new Uint8Array(sorted.byteLength - HEADER_BYTES);
  const rest = Number(places[LANES]);
  const restore = restorer();
  let length = 0;
  const copy = (lane: number): number => {
    const byte = restore(lane, sorted.getUint8((places[lane] as number)++));
    module[length++] = byte;
    return byte;
  };
  const copyNumber = (lane: number): void => {
    if (lane < LANES && copy(lane) >= MORE) copyNumber(lane === OFFSETS ? FAR_OFFSETS : lane);
  };
  while (length < rest - HEADER_BYTES) {
    const opcode = copy(0);
    copyNumber(sorted.getUint8(2 * opcode));
    copyNumber(sorted.getUint8(2 * opcode + 1));
  }
  module.set(new Uint8Array(sorted.buffer, rest), length);
  return module.buffer;
}
