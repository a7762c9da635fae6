/** The GM's screen: a table screen that also knows the creatures, and which of them are selected. */

import { covers } from "../board/tokens.js";
import { Die } from "../deeds.js";
import { TableScreen } from "../screen.js";
import { LightOverlay } from "./light-overlay.js";
import { GmPainter } from "./painter.js";

export class GmScreen extends TableScreen {
  /** How the next move and the next attack are made. */
  manner = { gait: "walk", careful: false, shout: false, attack: "ranged" };
  die = new Die();
  lightOverlay = new LightOverlay(this);

  constructor() {
    /** The ids of the selected creatures. @type {Set<number>} */
    const selection = new Set();
    super((link, repaint) => new GmPainter(link, repaint, selection));
    this.selection = selection;
  }

  /** The creatures on every floor. @returns {Figure[]} */
  get everyone() {
    return [...this.link.all("creature")].sort((a, b) => a.record.id - b.record.id);
  }

  /** Those that stand on the floor that is shown. */
  get figures() {
    return this.everyone.filter(({ record }) => !record.offstage && record.floor === this.parts.floor.name);
  }

  get selected() {
    return this.figures.filter(({ record }) => this.selection.has(record.id));
  }

  /** The selected creature, if there is just one. */
  get viewer() {
    const [first, second] = this.selected;
    return second ? undefined : first;
  }

  /** @param {XY} square */
  figureAt(square) {
    return this.figures.findLast(({ record }) => covers(/** @type {Token} */ (record), square));
  }

  /** @param {XY} square */
  isOnMap([x, y]) {
    return x >= 0 && y >= 0 && x < this.parts.floor.width && y < this.parts.floor.height;
  }

  /** @param {Figure[]} figures */
  select(figures) {
    this.selection.clear();
    for (const { record } of figures) this.selection.add(record.id);
    this.tools[0].update?.();
    this.render();
  }

  /** Change things on the floor that is shown. @param {Json} changes The keys of the edit command. */
  edit(changes) {
    return this.act({ action: "edit", floor: this.parts.floor.name, ...changes });
  }

  /** As `act`, but a refusal is thrown, for a form to show. @param {Json} action */
  attempt(action) {
    return this.link.ask("do", { action });
  }
}
