// What the engine takes and gives. The Rust in ../../../src serialises these shapes.

export type Adventure = "arena" | "dungeon";
export type Status = "playing" | "won" | "lost";
export type Direction = "north" | "south" | "east" | "west" | "up" | "down";

export type Text = { text: string; style: string; bold: boolean }[];

export interface Entry {
  typed: string;
  said: Text;
}

export type Turn = { said: Text } & (
  | { kind: "moved" | "told" | "hint" | "quit" }
  | { kind: "which"; choices: string[] }
  | { kind: "save"; name: string }
);

export interface Advice {
  text: Text;
  hint: { command: string | null } | null;
}

export interface Button {
  command: string;
  words: string;
  key: string | null;
}

export interface Screen {
  title: string;
  status: Status;
  seed: string;
  commands: string[];
  view: ArenaView | DungeonView;
  buttons: Button[];
  map: Layout | null;
}

export interface Fighter {
  health: number;
  max_health: number;
  attack: string;
  defense: number;
}

export interface ArenaView {
  game: "arena";
  hero: Fighter & { magic: number };
  monster: Fighter & { name: string };
  gold: number;
  kills: { monster: string; count: number }[];
}

export interface DungeonView {
  game: "dungeon";
  hero: Fighter & { name: string; heals: number; escapes: number; poison: number; moves: Move[] };
  room: { id: string; name: string; description: string; exits: Exit[]; items: Item[]; monsters: Monster[] };
  battle: Monster | null;
}

export interface Move {
  label: string;
  summary: string;
  uses: number | null;
}

export interface Exit {
  direction: Direction;
  to: string | null;
  key: string | null;
  locked: boolean;
  name: string | null;
  one_way: boolean;
}

export interface Item {
  label: string;
  description: string;
  health: number;
  attack: number;
  defense: number;
  use?: string;
}

export interface Monster extends Fighter {
  id: number;
  label: string;
  description: string;
  ability: string | null;
  poison: number;
  announced: string | null;
}

export interface Cell {
  column: number;
  row: number;
}

export interface Layout {
  sheets: Sheet[];
}

/** Rooms are where row and column are both odd, with gutters between. */
export interface Sheet {
  rows: number;
  columns: number;
  rooms: MapRoom[];
  corridors: { spots: Cell[]; locked: boolean; secret: boolean; one_way: boolean }[];
  stubs: Stub[];
  /** The exits up and down. The spot of each is its room's own. */
  stairs: Stub[];
  /** Which floor it is on, if the map has more than one. */
  title: string | null;
}

/** An exit with no corridor. */
export interface Stub {
  room: string;
  side: Direction;
  spot: Cell;
  locked: boolean;
  secret: boolean;
  to: string | null;
}

export interface MapRoom {
  id: string;
  name: string;
  spot: Cell;
  role: "start" | "goal" | null;
  contents: { sort: "monster" | "key" | "item" | "healing" | "damage" | "exit"; words: string }[];
}

/** In UTF-16, as JavaScript counts. */
export interface Span {
  start: number;
  end: number;
}

export interface Change {
  span: Span;
  text: string;
}

export interface Fault {
  message: string;
  line: number | null;
  span: Span | null;
  is_warning: boolean;
}

export interface Reading {
  faults: Fault[];
  dungeon: { title: string; map: Layout; monsters: string[] } | null;
}

export interface Verdict {
  summary: string;
  faults: Fault[];
}

export interface Share {
  value: number;
  percent: string;
}

export interface RoomOdds {
  id: string;
  name: string;
  visit: Share;
  lost: Share;
  health: number | null;
}

export interface Odds {
  win: Share | null;
  rooms: RoomOdds[];
  route: string[];
  words: string | null;
}

export interface Tuned {
  health: number;
  is_estimate: boolean;
  tried: { health: number; win: Share }[];
  changes: Change[];
}

export interface Opened {
  kind: "dungeon" | "maze" | "save";
  text: string;
  title: string;
  is_playable: boolean;
  notes: string[];
}

export type Colour = "red" | "green" | "blue";

export interface Square {
  x: number;
  y: number;
  colour: Colour;
  cell: Cell | null;
}

export interface Size {
  columns: number;
  rows: number;
}

export interface Board extends Size {
  start: Cell;
  points: number;
  treasures: Square[];
  worth: { colour: Colour; points: number }[];
}

export interface MazeTurn {
  score: number;
  left: number;
  moves: number;
  won: boolean;
  request: "hint" | "restart" | "quit" | null;
  route: string;
  entered: Cell[];
  news: string[];
  surroundings: string;
}

export interface MazeHint {
  text: string;
  trail: Cell[];
}

export type Stroke =
  | { type: "add_wall" | "erase_along"; from: Cell; to: Cell }
  | { type: "erase_wall_near"; x: number; y: number }
  | { type: "place_treasure"; cell: Cell; colour: Colour }
  | { type: "erase_treasures" | "move_start"; cell: Cell }
  | ({ type: "resize" } & Size);

export interface DraftState {
  board: Board;
  unreachable: Square[];
  summary: string;
  text: string;
}

export interface MazeOrder extends Size {
  treasures: number;
  loops: number;
  wilson: boolean;
  seed: string;
}

export interface MazeSolution {
  path: Cell[];
  summary: string;
}

export interface Converted {
  text: string;
  losses: string[];
}
