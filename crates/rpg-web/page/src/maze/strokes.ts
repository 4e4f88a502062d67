// What a tap, a drag or a key asks of the editor. Each is a list, of which the first edit that changes anything is made.

import type { At, Stroke } from "#rust";
import type { Point, Size } from "./area";
import { CELL, centre } from "./board";
import type { Step } from "./steering";

const WAVER = 0.6 * CELL;

export type Tool = "wall" | "erase" | "red" | "green" | "blue" | "start" | "pan";

export interface Stretch {
  from: At;
  to: At;
}

export function isPoint({ from, to }: Stretch): boolean {
  return from.column === to.column && from.row === to.row;
}

function clamp(value: number, most: number): number {
  return Math.max(0, Math.min(value, most));
}

export function cellAt({ x, y }: Point, { columns, rows }: Size): At {
  return { column: clamp(Math.floor(x / CELL), columns - 1), row: clamp(Math.floor(y / CELL), rows - 1) };
}

/** The nearest guide point, as the cell whose top left corner it is. */
function cornerAt({ x, y }: Point, { columns, rows }: Size): At {
  return { column: clamp(Math.round(x / CELL), columns), row: clamp(Math.round(y / CELL), rows) };
}

export function beside(cell: At, step: Step, board: Size): At {
  const { x, y } = centre(cell);
  const moved = {
    up: { x, y: y - CELL },
    down: { x, y: y + CELL },
    left: { x: x - CELL, y },
    right: { x: x + CELL, y },
  };
  return cellAt(moved[step], board);
}

export function side({ column, row }: At, step: Step): Stretch {
  return {
    from: { column: column + Number(step === "right"), row: row + Number(step === "down") },
    to: { column: column + Number(step !== "left"), row: row + Number(step !== "up") },
  };
}

function nearestSide(point: Point, board: Size): Stretch {
  const cell = cellAt(point, board);
  const [across, down] = [point.x - centre(cell).x, point.y - centre(cell).y];
  if (Math.abs(across) > Math.abs(down)) return side(cell, across > 0 ? "right" : "left");
  return side(cell, down > 0 ? "down" : "up");
}

/** The wall that a drag would draw; nothing while it is still a tap. */
export function dragged(start: Point, end: Point, board: Size): Stretch | undefined {
  const [across, down] = [Math.abs(end.x - start.x), Math.abs(end.y - start.y)];
  const [from, to] = [cornerAt(start, board), cornerAt(end, board)];
  // A hand wavers, so what is nearly straight is straight. A slant of a whole cell is meant.
  if (across > 3 * down && down < WAVER) to.row = from.row;
  if (down > 3 * across && across < WAVER) to.column = from.column;
  const isTap = across + down < CELL / 2 || isPoint({ from, to });
  return isTap ? undefined : { from, to };
}

export function toggled(stretch: Stretch): Stroke[] {
  return [
    { type: "erase_along", ...stretch },
    { type: "add_wall", ...stretch },
  ];
}

export function inCell(tool: Tool, cell: At): Stroke[] {
  if (tool === "wall" || tool === "pan") return [];
  if (tool === "start") return [{ type: "move_start", cell }];
  const erase: Stroke = { type: "erase_treasures", cell };
  return tool === "erase" ? [erase] : [{ type: "place_treasure", cell, colour: tool }, erase];
}

export function gesture(tool: Tool, start: Point, end: Point, board: Size): Stroke[] {
  const [stretch, cell] = [dragged(start, end, board), cellAt(end, board)];
  if (tool === "wall") return stretch ? [{ type: "add_wall", ...stretch }] : toggled(nearestSide(end, board));
  if (tool !== "erase") return inCell(tool, cell);
  if (stretch) return [{ type: "erase_along", ...stretch }];
  const walls: Stroke[] = [{ type: "erase_stretch_near", x: Math.round(end.x), y: Math.round(end.y) }];
  const isInMiddle = Math.max(Math.abs(end.x - centre(cell).x), Math.abs(end.y - centre(cell).y)) < CELL / 3;
  return isInMiddle ? [...inCell(tool, cell), ...walls] : [...walls, ...inCell(tool, cell)];
}
