// A maze on the screen, in the board's own pixels. Only what is near the view is drawn, so any size will do.

import type { Board, Cell, Square } from "../engine/types";
import { html, prefersStillness, replace, svg } from "../ui/dom";
import { type Area, contains, overlaps, type Point, pathWithin } from "./area";

export const CELL = 40;
const SQUARE = 30;
const RIM = 12;
const LARGEST_SCALE = 1.6;

export function centre({ column, row }: Cell): Point {
  return { x: (column + 0.5) * CELL, y: (row + 0.5) * CELL };
}

export function translation(cell: Cell): string {
  return `translate(${centre(cell).x}px, ${centre(cell).y}px)`;
}

let boards = 0;

export class BoardView {
  /** For the page's own marks, over everything else. */
  readonly marks = svg("g");
  private readonly floor = svg("rect", { class: "floor" });
  private readonly dots = svg("rect", { x: 2, y: 2, fill: `url(#dots-${++boards})` });
  private readonly blocks = svg("path", { class: "solids" });
  private readonly trail = svg("path", { class: "trail" });
  private readonly squares = svg("g");
  private readonly lines = svg("path", { class: "walls" });
  private readonly picture = svg(
    "svg",
    { "aria-hidden": "true" },
    svg(
      "pattern",
      { id: `dots-${boards}`, x: -2, y: -2, width: CELL, height: CELL, patternUnits: "userSpaceOnUse" },
      svg("circle", { class: "dot", cx: 2, cy: 2, r: 1.8 }),
    ),
    ...[this.floor, this.dots, this.blocks, this.trail, this.squares, this.lines, this.marks],
  );
  readonly element: HTMLElement;

  private board: Board | undefined;
  private walls: Int32Array = new Int32Array();
  private solids: Int32Array = new Int32Array();
  private drawn: Area | undefined;
  private scale = 1;
  private zoomed = 1;

  /** A cell is never drawn smaller than `leastCell` pixels, unless the user zooms out. */
  constructor(
    label: string,
    private readonly leastCell: number,
  ) {
    const attributes = { class: "board", tabindex: 0, role: "application", "aria-label": label };
    this.element = html("div", attributes, this.picture);
    this.element.addEventListener("scroll", () => this.draw());
    // Or the browser takes a flick for a fling, and swallows the next tap to stop it.
    const keep = (event: Event): void => {
      if (this.element.dataset.tool !== "pan") event.preventDefault();
    };
    this.picture.addEventListener("touchmove", keep, { passive: false });
    new ResizeObserver(() => this.fit()).observe(this.element);
  }

  /** A wall, or a run of solid cells, is four numbers: the ends of a line. */
  set(board: Board, walls: Int32Array, solids: Int32Array = new Int32Array()): void {
    this.board = board;
    this.walls = walls;
    this.solids = solids;
    for (const [rect, more] of [
      [this.floor, 0],
      [this.dots, -4],
    ] as const) {
      rect.setAttribute("width", String(board.columns * CELL + more));
      rect.setAttribute("height", String(board.rows * CELL + more));
    }
    this.fit();
  }

  /** Takes the treasures off some cells. */
  empty(cells: Cell[]): void {
    const key = (cell: Cell | null): number => (cell ? cell.row * 0x10000 + cell.column : -1);
    const emptied = new Set(cells.map(key));
    if (this.board) this.board.treasures = this.board.treasures.filter(({ cell }) => !emptied.has(key(cell)));
    this.drawn = undefined;
    this.draw();
  }

  showTrail(cells: Cell[]): void {
    const points = cells.map(centre).map(({ x, y }) => `${x} ${y}`);
    this.trail.setAttribute("d", points.length > 1 ? `M${points.join("L")}` : "");
  }

  hasTrail(): boolean {
    return Boolean(this.trail.getAttribute("d"));
  }

  zoom(by: number): void {
    const { left, top, right, bottom } = this.visible();
    this.zoomed = Math.min(4, Math.max(0.25, this.zoomed * by));
    this.fit();
    this.scrollTo({ x: (left + right) / 2, y: (top + bottom) / 2 }, "instant");
  }

  /** Scrolls if a cell is near the edge of the view. */
  reveal(cell: Cell): void {
    const [{ x, y }, { left, top, right, bottom }] = [centre(cell), this.visible()];
    const margin = Math.min(right - left, bottom - top) / 5;
    if (x > left + margin && x < right - margin && y > top + margin && y < bottom - margin) return;
    const isNear = x > left && x < right && y > top && y < bottom;
    this.scrollTo({ x, y }, isNear && !prefersStillness() ? "smooth" : "instant");
  }

  pointAt({ clientX, clientY }: PointerEvent): Point {
    const { left, top } = this.picture.getBoundingClientRect();
    return { x: (clientX - left) / this.scale - RIM, y: (clientY - top) / this.scale - RIM };
  }

  private scrollTo({ x, y }: Point, behavior: ScrollBehavior): void {
    const left = (x + RIM) * this.scale - this.element.clientWidth / 2;
    this.element.scrollTo({ left, top: (y + RIM) * this.scale - this.element.clientHeight / 2, behavior });
  }

  private fit(): void {
    if (!this.board || this.element.offsetWidth === 0) return;
    const [width, height] = [this.board.columns * CELL + 2 * RIM, this.board.rows * CELL + 2 * RIM];
    const tallest = Number.parseFloat(getComputedStyle(this.element).maxHeight);
    const fitting = Math.min((this.element.offsetWidth - 1) / width, (tallest - 1) / height, LARGEST_SCALE);
    this.scale = Math.max(fitting, this.leastCell / CELL) * this.zoomed;
    this.picture.setAttribute("viewBox", `${-RIM} ${-RIM} ${width} ${height}`);
    this.picture.setAttribute("width", String(width * this.scale));
    this.picture.setAttribute("height", String(height * this.scale));
    this.drawn = undefined;
    this.draw();
  }

  private visible(): Area {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.element;
    const [left, top] = [scrollLeft / this.scale - RIM, scrollTop / this.scale - RIM];
    return { left, top, right: left + clientWidth / this.scale, bottom: top + clientHeight / this.scale };
  }

  private draw(): void {
    const [view, old] = [this.visible(), this.drawn];
    if (!this.board || (old && contains(old, view))) return;
    const more = (view.right - view.left) / 2;
    const area = {
      left: view.left - more,
      top: view.top - more,
      right: view.right + more,
      bottom: view.bottom + more,
    };
    this.drawn = area;

    this.lines.setAttribute("d", pathWithin(area, this.walls));
    this.blocks.setAttribute("d", pathWithin(area, this.solids));
    const near = this.board.treasures.filter(({ x, y }) => overlaps(area, x, y, x + SQUARE, y + SQUARE));
    const worth = new Map(this.board.worth.map(({ colour, points }) => [colour, String(points)]));
    replace(
      this.squares,
      near.map((each) => square(each, worth.get(each.colour) ?? "")),
    );
  }
}

/** Its worth is written on it, for those who cannot tell the colours apart. */
function square({ x, y, colour }: Square, worth: string): SVGElement {
  return svg(
    "g",
    { class: `treasure ${colour}`, transform: `translate(${x} ${y})` },
    svg("rect", { width: SQUARE, height: SQUARE, rx: 5 }),
    svg("text", { x: SQUARE / 2, y: SQUARE / 2 + 4.5 }, worth),
  );
}
