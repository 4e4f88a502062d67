// What lies in a part of a board, in the board's own pixels.

export interface Point {
  x: number;
  y: number;
}

/** In cells. */
export interface Size {
  columns: number;
  rows: number;
}

export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function middleOf({ left, top, right, bottom }: Area): Point {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

export function contains(outer: Area, inner: Area): boolean {
  const across = outer.left <= inner.left && outer.right >= inner.right;
  return across && outer.top <= inner.top && outer.bottom >= inner.bottom;
}

export function overlaps(area: Area, x1: number, y1: number, x2: number, y2: number): boolean {
  const across = Math.max(x1, x2) >= area.left && Math.min(x1, x2) <= area.right;
  return across && Math.max(y1, y2) >= area.top && Math.min(y1, y2) <= area.bottom;
}

/** The SVG path of those lines that may cross an area. Each is four numbers: its two ends. */
export function pathWithin(area: Area, lines: Int32Array): string {
  let path = "";
  for (let at = 0; at < lines.length; at += 4) {
    const [x1, y1] = [lines[at] ?? 0, lines[at + 1] ?? 0];
    const [x2, y2] = [lines[at + 2] ?? 0, lines[at + 3] ?? 0];
    if (overlaps(area, x1, y1, x2, y2)) path += `M${x1} ${y1}L${x2} ${y2}`;
  }
  return path;
}
