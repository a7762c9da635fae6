// The types that the modules pass each other. Distances are in squares.
// Those under `Server` and `Page` are generated from Python's, into tools/page_types.d.ts.

type TableScreen<View extends AnyView = AnyView> = import("./screen.js").TableScreen<View>;
type PhoneScreen = TableScreen<Server.PhoneView & { you: Server.You }>;
type GmScreen = import("./gm/screen.js").GmScreen;

/** For code that serves several seats, and so can count on no part. */
type AnyView = Partial<
  Omit<Server.GmView & Server.PhoneView & Server.TvView, "outdoors" | "fight" | "features">
>;
/** A part, a family of parts, or the link's own status. */
type PartName = keyof AnyView | keyof Server.Families | "outdoors" | "fight" | "features" | "status";
type Handler = keyof Server.Answers;
/** A handler's arguments, which can be left out if it needs none. */
type ArgumentsOf<Name extends Handler> = {} extends Page.Arguments[Name]
  ? [Page.Arguments[Name]?]
  : [Page.Arguments[Name]];
type RollCommand = Page.Commands["move" | "fly" | "hide" | "search" | "divert" | "stance"];
type Attack = NonNullable<Page.AttackCommand["attack"]>;
type Edit = Omit<Page.EditCommand, "action">;

type XY = [number, number];
type Pen = CanvasRenderingContext2D;
type Box = { x: number; y: number; width: number; height: number };
type State = Server.RulingJson["state"] | Server.Marker["state"];
/** Any seat's item, carried or within reach. */
type Gear = Omit<Server.CarriedItem, "ref" | "number"> &
  Partial<Omit<Server.NearItem, "ref">> & { ref: string | number };
/** An item on the floor, which always has a point. */
type LyingItem = Server.GmItem & { record: { point: XY } };
/** The generated families, but that `item` is more exact. */
type Families = Omit<Server.Families, "item"> & { item: LyingItem };
/** A wall to draw. A player's has only what can be seen of it. */
type Wall = Pick<Server.Barrier, "kind" | "points"> & Partial<Server.Barrier> & { swing?: number };

/** What a canvas shows. `pixel` is one CSS pixel, and `density` is device pixels to the square. */
type Viewport = Box & { pixel: number; density: number };
type Token = {
  key?: string | number | null;
  name: string | null;
  at: XY;
  size: number;
  side: Server.Marker["side"];
  picture?: string | null;
  state?: State;
  conditions?: string[];
  light?: string | null;
  hiding?: boolean;
  /** Where its altitude is written, if not along its top. */
  badgePlace?: { at: XY; size: number };
  /** What tells it from others of its name. */
  caption?: string | null;
  selected?: boolean;
  /** It is its turn. */
  acting?: boolean;
  bloodied?: boolean;
  altitude?: number;
  /** While it is on its way, how far it is from where it stands. */
  lag?: XY;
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
  /** The wheel with Shift held: 1 for a notch up, -1 down, and 0 for less. Return false to let the map zoom. */
  wheel?(at: Pointer, way: number): boolean;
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
  /** No question floats over the map while it is in use. */
  wantsWholeMap?: boolean;
  /** Called afresh after every change; only what differs is touched on the page. */
  panel(): Child;
  /** Draws over the map, in squares. */
  draw?(pen: Pen, viewport: Viewport): void;
  /** It has become the tool in hand, or the game has changed while it is. */
  update?(): void;
  /** Escape was pressed, or another tool was taken. */
  reset?(): void;
};

/** Never a number, so that `count && node` cannot show a stray 0. */
type Child = Node | string | null | undefined | false | Child[];
/** What a button, a line of a menu or a key does. */
type Action = { label: string; run(): unknown; icon?: string; key?: string };
/** It opens in its parent's place. */
type Submenu = { label: string; submenu: MenuEntry[] | (() => Promise<MenuEntry[]>) };
/** A string is a heading. */
type MenuEntry = Action | Submenu | string | false | null | undefined;
type Field<Name = string> = {
  name: Name;
  label: string;
  value?: string | number | boolean | null;
  /** The value of "feet" is in squares, and is shown and typed in feet. */
  type?: "text" | "number" | "feet" | "checkbox" | "lines";
  /** If false, "feet" need not come to whole squares. */
  whole?: boolean;
  choices?: string[];
  hints?: string[];
  /** A function is given what the form now holds. */
  placeholder?: string | ((typed: FormData) => string);
  required?: boolean;
};
type FieldEvent = { target: HTMLInputElement };
/** An element's. Those that start with "on" are handlers. */
type Attributes = { class?: string; [name: string]: unknown };

/** Tells the checker what `filter(Boolean)` leaves. */
interface Array<T> {
  filter(test: BooleanConstructor): Exclude<T, false | null | undefined | 0 | "">[];
}
/** And that `Object.fromEntries` keeps its keys. */
interface ObjectConstructor {
  fromEntries<Key extends string, Value>(entries: [Key, Value][]): Record<Key, Value>;
}
