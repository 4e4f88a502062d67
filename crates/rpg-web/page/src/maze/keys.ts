// Drawing by keyboard: a cursor on a cell, or a wall that is being stretched between two guide points.

import type { At, Stroke } from "#rust";
import type { Size } from "./area";
import { arrowStep } from "./steering";
import { beside, inCell, isPoint, type Stretch, side, type Tool, toggled } from "./strokes";

export const KEYS_HELP =
  "By keyboard: the arrows move, Shift and an arrow adds or removes that wall, R, G and B place treasures, " +
  "S the start, and Delete erases a treasure. W begins a long or slanting wall.";

const STRETCH_HELP =
  "The arrows move its end, and with Shift its beginning. Enter draws it, Delete erases along it, and Escape gives up.";

const TOOLS: Record<string, Tool> = {
  r: "red",
  g: "green",
  b: "blue",
  s: "start",
  delete: "erase",
  backspace: "erase",
};

/** Where things stand after a key, and what it asks of the editor. */
export interface Typed {
  cursor: At;
  stretch?: Stretch;
  strokes?: Stroke[];
}

/** Nothing if the key means nothing here. Enter and the space bar use the chosen tool. */
export function typedAtCursor(
  { key, shiftKey }: KeyboardEvent,
  cursor: At,
  chosen: Tool,
  board: Size,
): Typed | undefined {
  const step = arrowStep(key);
  if (step)
    return shiftKey
      ? { cursor, strokes: toggled(side(cursor, step)) }
      : { cursor: beside(cursor, step, board) };
  const name = key.toLowerCase();
  const tool = name === "w" ? "wall" : name === "enter" || name === " " ? chosen : TOOLS[name];
  if (tool === "wall") return { cursor, stretch: { from: cursor, to: cursor } };
  return tool && { cursor, strokes: inCell(tool, cursor) };
}

export function typedAtStretch(
  { key, shiftKey }: KeyboardEvent,
  cursor: At,
  stretch: Stretch,
  board: Size,
): Typed | undefined {
  const [step, name] = [arrowStep(key), key.toLowerCase()];
  if (step) {
    const end = shiftKey ? "from" : "to";
    const guides = { columns: board.columns + 1, rows: board.rows + 1 };
    return { cursor, stretch: { ...stretch, [end]: beside(stretch[end], step, guides) } };
  }
  if (name === "escape") return { cursor };
  const isErasing = TOOLS[name] === "erase";
  if (!isErasing && !["enter", " ", "w"].includes(name)) return undefined;
  const stroke: Stroke = { type: isErasing ? "erase_along" : "add_wall", ...stretch };
  return { cursor, strokes: isPoint(stretch) ? [] : [stroke] };
}

export function stretchInWords(stretch: Stretch): string {
  const corner = ({ column, row }: At): string => `column ${column + 1}, row ${row + 1}`;
  const ends = `A wall from the top left of ${corner(stretch.from)} to that of ${corner(stretch.to)}.`;
  return isPoint(stretch) ? `${ends} ${STRETCH_HELP}` : ends;
}
