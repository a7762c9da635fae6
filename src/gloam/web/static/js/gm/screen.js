/** The GM's screen: a table screen that also knows the creatures, and which of them are selected. */

import { covers } from "../board/tokens.js";
import { TableScreen } from "../screen.js";
import { squareName } from "../ui/words.js";
import { LightOverlay } from "./light-overlay.js";
import { GmRenderer } from "../board/gm-renderer.js";

/** With no `attack`, it is melee against an adjacent target, and ranged against any other. */
const usualManner = () => ({ gait: "walk", rushed: false, careful: false, shout: false, attack: "" });

/** Row by row from the top left. @param {XY} point */
const squareOrder = ([x, y]) => Math.floor(y) * 10_000 + Math.floor(x);

export class GmScreen extends TableScreen {
  isGm = true;
  /** How the selected creatures move and attack. It ends, as a typed die does, when the selection changes. */
  manner = usualManner();
  lightOverlay = new LightOverlay(this);

  constructor() {
    /** The ids of the selected creatures. @type {Set<number>} */
    const selection = new Set();
    super((link, repaint) => new GmRenderer(link, repaint, selection));
    this.selection = selection;
    let shown = "";
    this.link.listen(() => {
      // A square that was asked for on one floor is not to be chosen on another.
      const floor = this.parts.floor?.name ?? "";
      if (floor !== shown) this.cancelPick();
      shown = floor;
    });
  }

  /** The creatures on every floor. @returns {GmCreature[]} */
  get everyone() {
    return [...this.link.all("creature")].sort((a, b) => a.record.id - b.record.id);
  }

  /** Those that stand on the floor that is shown. */
  get creatures() {
    return this.everyone.filter(({ record }) => !record.offstage && record.floor === this.parts.floor.name);
  }

  get selected() {
    return this.creatures.filter(({ record }) => this.selection.has(record.id));
  }

  /** The selected creature, if there is just one. */
  get viewer() {
    const [first, second] = this.selected;
    return second ? undefined : first;
  }

  /** @param {XY} square */
  creatureAt(square) {
    return this.creatures.findLast(({ record }) => covers(/** @type {Token} */ (record), square));
  }

  /**
   * What lies in or beside a creature's squares, numbered on from what it carries. The server minds the walls.
   * @param {GmCreature} creature
   * @returns {Gear[]}
   */
  gearNear({ record: { at, size }, holds, stowed }) {
    const around = { at: /** @type {XY} */ ([at[0] - 1, at[1] - 1]), size: size + 2 };
    const near = this.link
      .all("item")
      .filter(({ record }) => covers(around, record.point))
      .sort(({ record: a }, { record: b }) => squareOrder(a.point) - squareOrder(b.point) || a.id - b.id);
    return near.map((gear) => {
      const alike = [...holds, ...stowed, ...near].filter(({ name }) => name === gear.name);
      const number = alike.length > 1 ? alike.indexOf(gear) + 1 : null;
      return { ...gear, number, square: squareName(gear.record.point.map(Math.floor)) };
    });
  }

  /** Whether a kind of barrier can be opened and shut. @param {string} kind */
  opens(kind) {
    const { opening, fixed } = this.parts.words.barriers[kind];
    return opening && !fixed;
  }

  /** @param {XY} square */
  isOnMap([x, y]) {
    return x >= 0 && y >= 0 && x < this.parts.floor.width && y < this.parts.floor.height;
  }

  /** @param {GmCreature[]} creatures */
  select(creatures) {
    const ids = (/** @type {GmCreature[]} */ group) => String(group.map(({ record }) => record.id).sort());
    if (ids(creatures) !== ids(this.selected)) {
      this.manner = usualManner();
      this.die.clear();
    }
    this.selection.clear();
    for (const { record } of creatures) this.selection.add(record.id);
    this.tools[0].update?.();
    this.render();
  }

  /** Change things on the floor that is shown. @param {Json} changes The keys of the edit command. */
  edit(changes) {
    return this.act({ action: "edit", floor: this.parts.floor.name, ...changes });
  }
}
