// The shapes that the server sends, and those that the modules pass each other. Distances are in squares.

type XY = [number, number];
type Pen = CanvasRenderingContext2D;
type Json = Record<string, any>;
type Box = { x: number; y: number; width: number; height: number };
/** A byte for each square in base64, at `i * height + j`. */
type Raster = Box & { cells: string };
type State = "seen" | "unseen" | "hidden" | "unnoticed" | "last known";

type Reason = { rule: string; text: string };
type Ruling = Json & { viewer: string; target: string; state: State; summary: string; reasons: Reason[] };
type GameEvent = Json & { seq: number; type: string; text: string; clock_s: number };
/** An item. A command names it by its `ref`, and its `number` tells it from others of its name. */
type Gear = Json & {
  name: string;
  ref: string | number;
  light: boolean;
  lit?: boolean;
  left_s?: number | null;
};
type Bearer = { name: string; holds: Gear[]; stowed: Gear[]; near: Gear[] };
type Wall = Json & { kind: string; points: XY[]; open?: boolean };
/** A creature as the GM is sent it. Its `record` is what the edit command takes back. */
type GmCreature = { record: Json; has_player: boolean; holds: Gear[]; stowed: Gear[] };
type Chunk = {
  x: number;
  y: number;
  known: string;
  whole: string;
  parts: { at: XY; points: XY[] }[];
  walls: [string, boolean, number, number, number, number][];
};
type Light = {
  centre: XY;
  rings: XY[];
  color: string;
  cone_degrees: number | null;
  facing_degrees: number;
  outline: number[] | null;
  /** The light that the rules give each square. */
  ruled: Raster;
};

/** What a canvas shows. `pixel` is one CSS pixel, and `density` is device pixels to the square. */
type Viewport = Box & { pixel: number; density: number };
type Token = {
  key?: string | number;
  name: string | null;
  at: XY;
  size: number;
  side: string | null;
  picture?: string | null;
  state?: State;
  conditions?: string[];
  light?: string | null;
  hiding?: boolean;
  /** What tells it from others of its name. */
  caption?: string;
  selected?: boolean;
};

type Pointer = { point: XY; square: XY; client: XY; shift: boolean };
type Drag = { move(to: Pointer): void; drop(at: Pointer): void; cancel(): void };
type Gestures = {
  /** A drag starts. Return nothing to let the map pan. */
  grab?(from: Pointer): Drag | undefined;
  /** A click, a tap, or Enter on the keyboard's cursor. */
  tap?(at: Pointer): void;
  hover?(at: Pointer | null): void;
  /** A right click, a long press, or the menu key. */
  menu?(at: Pointer): void;
};
/** A button on the rail, with a panel, an overlay and gestures. Gestures that it lacks are the first tool's. */
type Tool = Gestures & {
  name: string;
  /** A name in ui/icons.js, or an SVG path on a grid of 24. */
  icon: string;
  key?: string;
  /** The first tool's overlay is not drawn under its own. */
  alone?: boolean;
  /** It points between squares, so the square under the pointer is not outlined. */
  precise?: boolean;
  /** Called afresh after every change; only what differs is touched on the page. */
  panel(): Child;
  /** Draws over the map, in squares. */
  draw?(pen: Pen, viewport: Viewport): void;
  /** It has become the tool in hand, or the game has changed while it is. */
  update?(): void;
  /** Escape was pressed, or another tool was taken. */
  reset?(): void;
};

type Child = Node | string | number | null | undefined | false | Child[];
type Action = { label: string; run(): unknown; icon?: string; key?: string };
/** A string is a heading, and a submenu opens in its parent's place. */
type MenuEntry = Action | { label: string; submenu: MenuEntry[] } | string | false | null | undefined;
type Field = {
  name: string;
  label: string;
  value?: string | number | boolean | null;
  type?: "text" | "number" | "checkbox";
  choices?: string[];
  hints?: string[];
  placeholder?: string;
  required?: boolean;
};
