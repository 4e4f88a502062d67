// The engine is in the page as base64, of xz, of the lanes that `bindgen/src/lanes.rs` describes.

import { toUint8Array } from "js-base64";
import { XzReadableStream } from "xz-decompress";

const LANES = 6;
const TABLE_BYTES = 2 * 256;
const HEADER_BYTES = TABLE_BYTES + 4 * LANES;

export async function unpack(base64: string): Promise<ArrayBuffer> {
  const packed = new Blob([new Uint8Array(toUint8Array(base64))]);
  const sorted = new DataView(await new Response(new XzReadableStream(packed.stream())).arrayBuffer());
  const places = [HEADER_BYTES];
  for (let lane = 0; lane < LANES; lane++)
    places.push(Number(places[lane]) + sorted.getUint32(TABLE_BYTES + 4 * lane));

  const module = new Uint8Array(sorted.byteLength - HEADER_BYTES);
  const rest = Number(places[LANES]);
  let length = 0;
  const copy = (lane: number): number => {
    const byte = sorted.getUint8((places[lane] as number)++);
    module[length++] = byte;
    return byte;
  };
  const copyNumber = (lane: number): void => {
    while (lane < LANES && copy(lane) >= 0x80);
  };
  while (length < rest - HEADER_BYTES) {
    const opcode = copy(0);
    copyNumber(sorted.getUint8(2 * opcode));
    copyNumber(sorted.getUint8(2 * opcode + 1));
  }
  module.set(new Uint8Array(sorted.buffer, rest), length);
  return module.buffer;
}
