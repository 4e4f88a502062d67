// A dungeon's map: lines for corridors under a list of rooms, which a screen reader can go through.

import type { Layout, RoomFigures, RoomLayout, SheetLayout, Spot, StubLayout } from "#rust";
import { type Child, html, replace, svg } from "./ui/dom";
import { type Icon, icon } from "./ui/icons";

const GUTTER = 34;
const MOST_ROOMS = 600;
/** In pixels. A name can be read in a room of this width, so none is narrower until the user zooms out. */
const NARROWEST_ROOM = 88;
/** Below this scale, a room has space for fewer lines: its letters stop shrinking. */
const LEGIBLE_SCALE = 11 / 12;
const LARGEST_SCALE = 2;
/** The share of the width that a scroll bar leaves. */
const BESIDE_SCROLL_BAR = 0.96;
/** What a floor's title and the gap under it take. */
const TITLE_PIXELS = 64;
const MOST_CONTENTS = 3;
const TONES = {
  monster: "bad",
  damage: "bad",
  healing: "good",
  key: "gold",
  item: "faint",
  exit: "faint",
  stairs: "faint",
  choice: "faint",
  ending: "gold",
};

interface Point {
  x: number;
  y: number;
}

interface Marks {
  /** The id of the room that the hero is in. */
  here?: string;
  odds?: Map<string, RoomFigures>;
}

export class MapView {
  readonly element: HTMLElement;
  /** The scale that the user has zoomed to. */
  private chosen: number | undefined;
  /** Of the start that the view was last moved to. */
  private startName: string | null | undefined;

  /** The size of a room, in pixels. */
  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {
    this.element = html("div", {
      class: "map",
      tabindex: 0,
      role: "group",
      "aria-label": "The map. North is at the top.",
    });
    new ResizeObserver(() => this.fit()).observe(this.element);
  }

  /** In a game, only the hero's own sheet is drawn. Of very many rooms, only the nearest are. */
  draw({ sheets }: Layout, marks: Marks): void {
    const isHere = (room: RoomLayout): boolean => room.id === marks.here;
    const shown = marks.here === undefined ? sheets : sheets.filter((sheet) => sheet.rooms.some(isHere));
    let left = MOST_ROOMS;
    const drawn = shown.flatMap((sheet) => {
      if (left <= 0) return [];
      const part = nearest(sheet, sheet.rooms.find(isHere) ?? sheet.rooms[0], left);
      left -= part.rooms.length;
      return [
        sheet.title !== null && html("p", { class: "storey bold" }, sheet.title),
        this.sheet(part, marks),
      ];
    });
    const isCut = left <= 0 && marks.here === undefined;
    replace(this.element, [
      isCut && html("p", { class: "faint" }, `Only ${MOST_ROOMS} rooms are drawn.`),
      ...drawn,
    ]);
    this.fit();
  }

  /** It goes no further out than the whole map. */
  zoom(by: number): void {
    const { element } = this;
    const across = (element.scrollLeft + element.clientWidth / 2) / element.scrollWidth;
    const down = (element.scrollTop + element.clientHeight / 2) / element.scrollHeight;
    this.chosen = Math.min(this.scale() * by, LARGEST_SCALE);
    this.fit();
    element.scrollTo(
      across * element.scrollWidth - element.clientWidth / 2,
      down * element.scrollHeight - element.clientHeight / 2,
    );
  }

  private sheets(): HTMLElement[] {
    return [...this.element.querySelectorAll<HTMLElement>(".sheet")];
  }

  /** The scales at which the map's width is in view, and all of it. In a game, the width is enough. */
  private fitting(): { across: number; whole: number } {
    const { element } = this;
    const sizes = (side: "width" | "height"): number[] =>
      this.sheets().map(({ style }) => Number.parseFloat(style[side]));
    const across = Math.min(1, (element.offsetWidth - 2) / Math.max(...sizes("width")));
    if (element.querySelector(".here")) return { across, whole: across };
    const titles = TITLE_PIXELS * element.querySelectorAll(".storey").length;
    const room = Math.max(element.offsetHeight / 2, element.offsetHeight - 2 - titles);
    return {
      across,
      whole: Math.min(across, room / sizes("height").reduce((sum, height) => sum + height, 0)),
    };
  }

  /** A map that cannot be read whole has to be scrolled anyway, so it takes all the width that there is. */
  private scale(): number {
    const [{ across, whole }, least] = [this.fitting(), NARROWEST_ROOM / this.width];
    if (this.chosen !== undefined) return Math.max(whole, this.chosen);
    return whole >= least ? whole : Math.max(across * BESIDE_SCROLL_BAR, least);
  }

  private fit(): void {
    const { element } = this;
    if (element.offsetWidth === 0) return;
    const scale = this.scale();
    const magnified = LEGIBLE_SCALE / Math.max(scale, NARROWEST_ROOM / this.width);
    element.style.setProperty("--scale", String(scale));
    element.style.setProperty("--letters", String(Math.max(1, magnified)));
    const [room, frame] = [this.roomToShow()?.getBoundingClientRect(), element.getBoundingClientRect()];
    if (!room) return;
    element.scrollLeft += room.left + room.width / 2 - frame.left - frame.width / 2;
    element.scrollTop += room.top + room.height / 2 - frame.top - frame.height / 2;
  }

  /** The hero's room. With no hero, the start of a map that is new, or that is scrolled to where there is no room. */
  private roomToShow(): Element | null {
    const { element } = this;
    const [here, start] = [element.querySelector(".here"), element.querySelector(".start b")];
    if (here) return here;
    const frame = element.getBoundingClientRect();
    const isInView = (room: Element): boolean => {
      const { left, top, right, bottom } = room.getBoundingClientRect();
      return right > frame.left && left < frame.right && bottom > frame.top && top < frame.bottom;
    };
    const isNew = start?.textContent !== this.startName;
    this.startName = start?.textContent;
    return isNew || ![...element.querySelectorAll(".room")].some(isInView) ? start : null;
  }

  private centre({ column, row }: Spot): Point {
    return {
      x: (column * (this.width + GUTTER) + GUTTER) / 2,
      y: (row * (this.height + GUTTER) + GUTTER) / 2,
    };
  }

  private sheet(sheet: SheetLayout, marks: Marks): HTMLElement {
    const line = (spots: Spot[], kind: string): SVGElement => {
      const points = spots.map((spot) => this.centre(spot)).map(({ x, y }) => `${x} ${y}`);
      return svg("path", { class: `corridor ${kind}`, d: `M${points.join("L")}` });
    };
    const spots = new Map(sheet.rooms.map((room) => [room.id, room.spot]));
    const corridors = sheet.corridors.flatMap(
      ({ spots, locked, gated, secret, one_way, chosen }): Child[] => {
        const isShut = locked || gated;
        return [
          line(spots, chosen ? "chosen" : secret ? "secret" : ""),
          one_way &&
            this.badge(spots.at(-2), heading(spots.at(-2), spots.at(-1)), isShut && spots.length === 3),
          isShut && !(one_way && spots.length === 3) && this.badge(spots[1], locked ? "lock" : "help", true),
        ];
      },
    );
    const stubs = sheet.stubs.flatMap(({ room, spot, locked, gated }): Child[] => [
      line([spots.get(room) ?? spot, spot], "stub"),
      this.badge(spot, locked ? "lock" : heading(spots.get(room), spot), locked || gated),
    ]);
    const end = this.centre({ column: sheet.columns - 1, row: sheet.rows - 1 });
    const [width, height] = [end.x + GUTTER / 2, end.y + GUTTER / 2];
    const ways = waysOut(sheet);
    return html(
      "div",
      { class: "sheet", style: `width: ${width}px; height: ${height}px` },
      svg("svg", { width, height, "aria-hidden": "true" }, ...corridors, ...stubs),
      html("ul", {}, ...sheet.rooms.map((room) => this.room(room, ways.get(room.id) ?? [], marks))),
      sheet.stairs.length > 0 &&
        svg(
          "svg",
          { class: "stairs", width, height, "aria-hidden": "true" },
          ...sheet.stairs.map((each) => this.stairs(each)),
        ),
    );
  }

  /** Over a right-hand corner of its room: the top one for the way up. */
  private stairs({ spot, side, locked }: StubLayout): Child {
    const [{ x, y }, isUp] = [this.centre(spot), side === "up"];
    const corner = { x: x + this.width / 2, y: y + (isUp ? -this.height : this.height) / 2 };
    return this.badgeAt(corner, isUp ? "upstairs" : "downstairs", locked);
  }

  private badge(spot: Spot | undefined, name: Icon, isLocked: boolean): Child {
    return spot && this.badgeAt(this.centre(spot), name, isLocked);
  }

  private badgeAt({ x, y }: Point, name: Icon, isLocked: boolean): Child {
    const picture = icon(name);
    for (const [key, value] of Object.entries({ x: "-8", y: "-8", width: "16", height: "16" })) {
      picture.setAttribute(key, value);
    }
    const attributes = { class: isLocked ? "badge locked" : "badge", transform: `translate(${x} ${y})` };
    return svg("g", attributes, svg("circle", { r: 9 }), picture);
  }

  private room({ id, name, spot, role, contents }: RoomLayout, ways: string[], marks: Marks): HTMLElement {
    const [{ x, y }, odds, { width, height }] = [this.centre(spot), marks.odds?.get(id), this];
    const kinds = ["room", role, id === marks.here && "here", odds?.visit.value === 0 && "unvisited"];
    const hidden = contents.length > MOST_CONTENTS ? contents.length - MOST_CONTENTS + 1 : 0;
    const listed = contents.slice(0, contents.length - hidden);
    return html(
      "li",
      {
        class: kinds.filter(Boolean).join(" "),
        style: `left: ${x - width / 2}px; top: ${y - height / 2}px; width: ${width}px; height: ${height}px`,
        title: [name, ...contents.slice(0, 20).map(({ words }) => words)].join("\n"),
        "aria-current": id === marks.here && "location",
      },
      html("b", {}, role ? `${name} (${role})` : name),
      odds !== undefined &&
        odds.lost.value > 0 &&
        html("span", { class: "bad bold" }, `${odds.lost.percent} lost here`),
      ...listed.map(({ sort, words }) => html("span", { class: TONES[sort] }, words)),
      hidden > 0 && html("span", { class: "faint" }, `and ${hidden} more`),
      html("span", { class: "unseen" }, ways.join(", ")),
    );
  }
}

function heading(from: Spot | undefined, to: Spot | undefined): "up" | "down" | "left" | "right" {
  if (from?.column === to?.column) return (to?.row ?? 0) > (from?.row ?? 0) ? "down" : "up";
  return (to?.column ?? 0) > (from?.column ?? 0) ? "right" : "left";
}

/** What the lines show, in words, by the id of each room. */
function waysOut({ rooms, corridors, stubs, stairs }: SheetLayout): Map<string, string[]> {
  const compass = { up: "north", down: "south", left: "west", right: "east" };
  const key = (spot: Spot | undefined): string => `${spot?.column} ${spot?.row}`;
  const at = new Map(rooms.map((room) => [key(room.spot), room]));
  const ways = new Map(rooms.map((room): [string, string[]] => [room.id, []]));
  const add = (id: string, side: string, to: string | null | undefined, isLocked: boolean): unknown =>
    ways.get(id)?.push(`${side} to ${to ?? "a room not seen"}${isLocked ? " (locked)" : ""}`);
  for (const { spots, locked, one_way, chosen } of corridors) {
    for (const way of one_way ? [spots] : [spots, spots.toReversed()]) {
      add(
        at.get(key(way[0]))?.id ?? "",
        chosen ? "a choice leads" : compass[heading(way[0], way[1])],
        at.get(key(way.at(-1)))?.name,
        locked,
      );
    }
  }
  for (const { room, side, to, locked } of [...stubs, ...stairs]) add(room, side, to, locked);
  return ways;
}

/** The part of a sheet round one room, moved to the corner. */
function nearest(sheet: SheetLayout, centre: RoomLayout | undefined, most: number): SheetLayout {
  if (sheet.rooms.length <= most || !centre) return sheet;
  const apart = ({ column, row }: Spot): number =>
    Math.max(Math.abs(column - centre.spot.column), Math.abs(row - centre.spot.row));
  const rooms = sheet.rooms.toSorted((one, other) => apart(one.spot) - apart(other.spot)).slice(0, most);
  const [columns, rows] = [rooms.map(({ spot }) => spot.column), rooms.map(({ spot }) => spot.row)];
  const [left, top] = [Math.min(...columns) - 1, Math.min(...rows) - 1];
  const size = { columns: Math.max(...columns) + 2 - left, rows: Math.max(...rows) + 2 - top };
  const moved = ({ column, row }: Spot): Spot => ({ column: column - left, row: row - top });
  const isInside = ({ column, row }: Spot): boolean =>
    column >= 0 && column < size.columns && row >= 0 && row < size.rows;
  const ids = new Set(rooms.map(({ id }) => id));
  const kept = (stubs: StubLayout[]): StubLayout[] =>
    stubs.filter(({ room }) => ids.has(room)).map((stub) => ({ ...stub, spot: moved(stub.spot) }));
  return {
    ...size,
    title: sheet.title,
    rooms: rooms.map((room) => ({ ...room, spot: moved(room.spot) })),
    corridors: sheet.corridors
      .map((corridor) => ({ ...corridor, spots: corridor.spots.map(moved) }))
      .filter(({ spots }) => spots.every(isInside)),
    stubs: kept(sheet.stubs),
    stairs: kept(sheet.stairs),
  };
}
