// A maze on the screen, in the board's own pixels. Only what is near the view is drawn, so any size will do.

import type { At, Board, Square } from "#rust";
import { html, replace, svg } from "../ui/dom";
import { type Area, contains, middleOf, overlaps, type Point, pathWithin } from "./area";

export const CELL = 40;
const SQUARE = 30;
const RIM = 12;
const LARGEST_SCALE = 1.6;
/** In pixels. Any smaller, and a large maze would have too many walls in view. */
const SMALLEST_CELL = 3;
/** How much smaller than usual a cell may be, if that brings the whole maze into view. */
const SQUEEZE = 0.75;
const EVERYWHERE: Area = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

export function centre({ column, row }: At): Point {
  return { x: (column + 0.5) * CELL, y: (row + 0.5) * CELL };
}

export function translation(cell: At): string {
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
  private arrows: Int32Array = new Int32Array();
  private isPrinting = false;
  private drawn: Area | undefined;
  private scale = 1;
  private zoomed = 1;
  /** The middle of the view, which a browser forgets when the board is hidden or changes its size. */
  private middle: Point | undefined;
  /** The cell that is kept in view. */
  private followed: At | undefined;

  /** A maze that has to be scrolled has cells of `leastCell` pixels, until the user zooms. */
  constructor(
    label: string,
    private readonly leastCell: number,
  ) {
    const attributes = { class: "board", tabindex: 0, role: "application", "aria-label": label };
    this.element = html("div", attributes, this.picture);
    this.element.addEventListener("scroll", () => {
      this.middle = middleOf(this.visible());
      this.draw();
    });
    // Or the browser takes a flick for a fling, and swallows the next tap to stop it.
    const keep = (event: Event): void => {
      if (this.element.dataset.tool !== "pan") event.preventDefault();
    };
    this.picture.addEventListener("touchmove", keep, { passive: false });
    new ResizeObserver(() => this.refit()).observe(this.element);
    for (const type of ["beforeprint", "afterprint"]) {
      addEventListener(type, () => {
        this.isPrinting = type === "beforeprint" && this.element.isConnected;
        this.redraw();
      });
    }
  }

  /** A wall, or a run of solid cells, is four numbers: the ends of a line. */
  set(board: Board, walls: Int32Array, solids: Int32Array = new Int32Array()): void {
    if (board.columns !== this.board?.columns || board.rows !== this.board.rows) {
      [this.zoomed, this.middle] = [1, centre(board.start)];
    }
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
    this.refit();
  }

  /** Takes the treasures off some cells. */
  empty(cells: At[]): void {
    const key = (cell: At | null): number => (cell ? cell.row * 0x10000 + cell.column : -1);
    const emptied = new Set(cells.map(key));
    if (this.board) this.board.treasures = this.board.treasures.filter(({ cell }) => !emptied.has(key(cell)));
    this.redraw();
  }

  showTrail(cells: At[]): void {
    if (cells.length < 2 && !this.hasTrail()) return;
    this.arrows = Int32Array.from(cells.slice(1).flatMap((to, at) => arrow(cells[at] ?? to, to)));
    this.redraw();
  }

  hasTrail(): boolean {
    return this.arrows.length > 0;
  }

  /** It closes in on the cell that is followed, unless the user has scrolled away from that. */
  zoom(by: number): void {
    const [view, cell] = [this.visible(), this.followed && centre(this.followed)];
    const usual = this.scale / this.zoomed;
    this.zoomed = Math.min(4, Math.max(SMALLEST_CELL / CELL / usual, this.zoomed * by));
    this.fit();
    this.scrollTo(cell && overlaps(view, cell.x, cell.y, cell.x, cell.y) ? cell : middleOf(view));
  }

  /** Reveals a cell now, and again whenever the board is shown or changes its size. */
  follow(cell: At): void {
    this.followed = cell;
    this.reveal(cell);
  }

  /** Scrolls just enough to keep a cell away from the edges of the view. */
  reveal(cell: At): void {
    const [{ x, y }, { left, top, right, bottom }] = [centre(cell), this.visible()];
    const within = (at: number, low: number, high: number): number =>
      Math.max(at - (high - low) / 5, Math.min(at + (high - low) / 5, (low + high) / 2));
    this.scrollTo({ x: within(x, left, right), y: within(y, top, bottom) });
  }

  pointAt({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { left, top } = this.picture.getBoundingClientRect();
    return { x: (clientX - left) / this.scale - RIM, y: (clientY - top) / this.scale - RIM };
  }

  private scrollTo({ x, y }: Point): void {
    const { element, scale } = this;
    if (element.offsetWidth === 0) return;
    this.middle = { x, y };
    element.scrollTo(
      Math.round((x + RIM) * scale - element.clientWidth / 2),
      Math.round((y + RIM) * scale - element.clientHeight / 2),
    );
  }

  private refit(): void {
    this.fit();
    if (this.middle) this.scrollTo(this.middle);
    if (this.followed) this.reveal(this.followed);
  }

  private fit(): void {
    if (!this.board || this.element.offsetWidth === 0) return;
    const [width, height] = [this.board.columns * CELL + 2 * RIM, this.board.rows * CELL + 2 * RIM];
    const { offsetWidth, offsetHeight } = this.element;
    const fitting = Math.min((offsetWidth - 1) / width, (offsetHeight - 1) / height, LARGEST_SCALE);
    const least = this.leastCell / CELL;
    this.scale = (fitting >= SQUEEZE * least ? fitting : least) * this.zoomed;
    this.picture.setAttribute("viewBox", `${-RIM} ${-RIM} ${width} ${height}`);
    this.picture.setAttribute("width", String(width * this.scale));
    this.picture.setAttribute("height", String(height * this.scale));
    this.redraw();
  }

  private redraw(): void {
    this.drawn = undefined;
    this.draw();
  }

  private visible(): Area {
    const { element, scale } = this;
    const { left: clientX, top: clientY } = element.getBoundingClientRect();
    const { x, y } = this.pointAt({ clientX, clientY });
    return {
      left: x,
      top: y,
      right: x + element.clientWidth / scale,
      bottom: y + element.clientHeight / scale,
    };
  }

  private draw(): void {
    const [view, old] = [this.isPrinting ? EVERYWHERE : this.visible(), this.drawn];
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
    this.trail.setAttribute("d", pathWithin(area, this.arrows));
    replace(this.squares, near.map(square));
  }
}

/** Three lines. It keeps to the right, so that a way out and back shows as two. */
function arrow(from: At, to: At): number[] {
  const [{ x, y }, across, down] = [centre(from), to.column - from.column, to.row - from.row];
  const at = (ahead: number, aside: number): number[] => [
    x + across * ahead - down * aside,
    y + down * ahead + across * aside,
  ];
  return [at(11, 6), at(23, 2), at(23, 10)].flatMap((start) => [...start, ...at(29, 6)]);
}

/** Its worth is written on it, for those who cannot tell the colours apart. */
function square({ x, y, colour, points }: Square): SVGElement {
  return svg(
    "g",
    { class: `treasure ${colour}`, transform: `translate(${x} ${y})` },
    svg("rect", { width: SQUARE, height: SQUARE, rx: 5 }),
    svg("text", { x: SQUARE / 2, y: SQUARE / 2 + 4.5 }, String(points)),
  );
}
