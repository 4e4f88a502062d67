// Drawing on a maze by mouse, touch and keyboard.

import type { At, Board, DraftState, Stroke } from "#rust";
import { button, toolbar } from "../ui/controls";
import { html, isSpokenFor, replace, svg } from "../ui/dom";
import type { Icon } from "../ui/icons";
import { attempt } from "../ui/notices";
import type { Point } from "./area";
import { BoardView, CELL, translation } from "./board";
import { KEYS_HELP, stretchInWords, typedAtCursor, typedAtStretch } from "./keys";
import { cellAt, dragged, gesture, type Stretch, type Tool } from "./strokes";

const TOOLS: { tool: Tool; label: string; icon?: Icon }[] = [
  { tool: "wall", label: "Wall", icon: "pencil" },
  { tool: "erase", label: "Erase", icon: "eraser" },
  { tool: "red", label: "Red" },
  { tool: "green", label: "Green" },
  { tool: "blue", label: "Blue" },
  { tool: "start", label: "Start" },
  { tool: "pan", label: "Scroll", icon: "pan" },
];
const MOST_FLAGGED = 500;

export const DRAWING_HELP = `Drag to draw a wall, or tap the side of a cell. ${KEYS_HELP}`;

export class Canvas {
  readonly view = new BoardView(`The maze being drawn. ${DRAWING_HELP}`, 18);
  readonly tools: HTMLElement;
  /** Tells of the wall that is being stretched by keyboard. */
  readonly status = html("p", { class: "message", role: "status" });
  private readonly flags = svg("g");
  private readonly start = svg("circle", { class: "player", r: 13 });
  private readonly preview = svg("path", { class: "preview" });
  private readonly cursorMark = svg("rect", {
    class: "cursor",
    x: -17,
    y: -17,
    width: 34,
    height: 34,
    rx: 6,
  });
  private board: Board | undefined;
  private tool: Tool = "wall";
  private pressed: { id: number; at: Point; tool: Tool } | undefined;
  private stretch: Stretch | undefined;
  cursor: At = { column: 0, row: 0 };

  /** `edit` is given no strokes when only the cursor has moved. */
  constructor(private readonly edit: (strokes: Stroke[]) => Promise<void>) {
    const buttons = TOOLS.map(({ tool, label, icon }) => {
      const each = button(label, { icon, class: "tool" }, () => this.choose(tool));
      if (!icon) each.prepend(html("span", { class: `swatch ${tool}` }));
      each.dataset.tool = tool;
      return each;
    });
    this.tools = toolbar("Tool", ...buttons);
    this.choose("wall");
    this.view.marks.append(this.flags, this.start, this.preview, this.cursorMark);
    const { element } = this.view;
    element.addEventListener("pointerdown", (event) => this.press(event));
    element.addEventListener("pointermove", (event) => this.drag(event));
    element.addEventListener("pointerup", (event) => this.release(event));
    element.addEventListener("pointercancel", () => this.drop());
    element.addEventListener("blur", () => this.hold(undefined));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("keydown", (event) => this.type(event));
  }

  set({ board }: DraftState, walls: Int32Array): void {
    if (board.columns !== this.board?.columns || board.rows !== this.board.rows) this.hold(undefined);
    this.board = board;
    this.view.set(board, walls);
    this.start.style.transform = translation(board.start);
    const flag = ({ x, y }: Point): SVGElement =>
      svg("circle", { class: "flag", cx: x + 15, cy: y + 15, r: 23 });
    replace(this.flags, board.unreachable.slice(0, MOST_FLAGGED).map(flag));
    this.point(cellAt({ x: this.cursor.column * CELL, y: this.cursor.row * CELL }, board));
  }

  private choose(tool: Tool): void {
    this.tool = tool;
    this.view.element.dataset.tool = tool;
    for (const each of this.tools.querySelectorAll("button"))
      each.ariaPressed = String(each.dataset.tool === tool);
  }

  private point(cell: At): void {
    this.cursor = cell;
    this.cursorMark.style.transform = translation(cell);
  }

  private press(event: PointerEvent): void {
    this.hold(undefined);
    // A second finger is no stroke, and neither is a press on a scroll bar.
    if (this.tool === "pan" || !event.isPrimary || event.target === this.view.element) this.drop();
    else {
      this.view.element.setPointerCapture(event.pointerId);
      this.pressed = {
        id: event.pointerId,
        at: this.view.pointAt(event),
        tool: event.button === 2 ? "erase" : this.tool,
      };
    }
  }

  private drag(event: PointerEvent): void {
    const { pressed, board } = this;
    if (!board || pressed?.id !== event.pointerId || (pressed.tool !== "wall" && pressed.tool !== "erase"))
      return;
    this.sketch(dragged(pressed.at, this.view.pointAt(event), board), pressed.tool);
  }

  private sketch(stretch: Stretch | undefined, tool: Tool = "wall"): void {
    const ends = stretch
      ? [stretch.from, stretch.to].map(({ column, row }) => `${column * CELL} ${row * CELL}`)
      : [];
    this.preview.setAttribute("d", stretch ? `M${ends.join("L")}` : "");
    this.preview.classList.toggle("erasing", tool === "erase");
  }

  private release(event: PointerEvent): void {
    const { pressed, board } = this;
    this.drop();
    if (!board || pressed?.id !== event.pointerId) return;
    const at = this.view.pointAt(event);
    this.point(cellAt(at, board));
    attempt(() => this.edit(gesture(pressed.tool, pressed.at, at, board)));
  }

  private drop(): void {
    this.pressed = undefined;
    this.sketch(undefined);
  }

  private hold(stretch: Stretch | undefined): void {
    this.stretch = stretch;
    this.sketch(stretch);
    this.status.textContent = stretch ? stretchInWords(stretch) : "";
  }

  private type(event: KeyboardEvent): void {
    const { board, cursor, stretch } = this;
    if (!board || isSpokenFor(event)) return;
    const typed = stretch
      ? typedAtStretch(event, cursor, stretch, board)
      : typedAtCursor(event, cursor, this.tool, board);
    if (!typed) return;
    event.preventDefault();
    this.point(typed.cursor);
    this.hold(typed.stretch);
    this.view.reveal(typed.stretch?.[event.shiftKey ? "from" : "to"] ?? typed.cursor);
    if (!typed.stretch) attempt(() => this.edit(typed.strokes ?? []));
  }
}
