/** Taking a creature up or down, as the GM and a player both do. The server says what is allowed. */

import { badge, COLORS } from "./board/marks.js";
import { div, iconButton } from "./ui/dom.js";
import { altitudeText, feetField, inFeet } from "./ui/feet.js";
import { form } from "./ui/popups.js";

/** @typedef {{name: string, at: XY | null, size: number, altitude?: number}} Flier */

/** Steps that follow each other this closely are one flight, and one action to undo. */
const PAUSE_MS = 450;

export class AltitudeControl {
  /** Where each creature is bound for, until the table has answered. @type {Map<string, Flier & {altitude: number}>} */
  #bound = new Map();
  /** @type {WeakSet<Flier>} */
  #sent = new WeakSet();
  /** Whether a creature sneaks as it goes up and down. @type {(name: string) => boolean} */
  sneaks = () => false;
  #timer = 0;
  #screen;

  /** @param {TableScreen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** Go up or down to the next whole square. @param {Flier[]} fliers @param {number} way Up if over 0. */
  step(fliers, way) {
    if (!way) return;
    for (const flier of fliers) {
      const from = this.#altitudeOf(flier);
      const altitude = Math.max(way > 0 ? Math.floor(from) + 1 : Math.ceil(from) - 1, 0);
      if (altitude !== from) this.#bound.set(flier.name, { ...flier, altitude });
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), PAUSE_MS);
    this.#screen.render();
  }

  /** Send the steps so far. */
  send() {
    clearTimeout(this.#timer);
    const flights = [...this.#bound.values()].filter((flight) => !this.#sent.has(flight));
    for (const flight of flights) this.#sent.add(flight);
    for (const flight of flights) {
      this.#screen.roll(this.#command(flight.name, flight.altitude)).finally(() => {
        if (this.#bound.get(flight.name) === flight) this.#bound.delete(flight.name);
        this.#screen.render();
      });
    }
  }

  /** A field for its altitude, between buttons for down and up. @param {Flier} flier @param {HTMLElement[]} more */
  field(flier, ...more) {
    const enter = (/** @type {number | null} */ squares) =>
      squares !== null && this.#screen.roll(this.#command(flier.name, squares));
    const altitude = this.#altitudeOf(flier);
    return div(
      "altitude",
      feetField("Altitude", altitude, enter, { whole: false, placeholder: inFeet(altitude) }),
      iconButton({ label: "Fly lower", icon: "down", run: () => this.step([flier], -1) }),
      iconButton({ label: "Fly higher", icon: "up", run: () => this.step([flier], 1) }),
      ...more,
    );
  }

  /** Asks for an altitude. @param {Flier[]} fliers @returns {Action} */
  action(fliers) {
    const [first] = fliers;
    /** @type {Field<"height">} */
    const height = {
      name: "height",
      label: "Feet above the ground",
      type: "feet",
      placeholder: "0, to land",
    };
    const title = fliers.length > 1 ? "Fly" : `${first.name} is ${altitudeText(first)}`;
    const fly = async (/** @type {{height: unknown}} */ typed) => {
      for (const each of fliers)
        await this.#screen.attemptRoll(this.#command(each.name, Number(typed.height ?? 0)));
    };
    return { label: "Fly…", run: () => form(title, [height], "Fly", fly) };
  }

  /** @param {Pen} pen @param {Viewport} viewport */
  draw(pen, viewport) {
    for (const { at, size, altitude } of this.#bound.values()) {
      const text = altitudeText({ altitude });
      if (at) badge(pen, viewport, [at[0] + size / 2, at[1]], text, { color: COLORS.accent, down: -22 });
    }
  }

  /** @param {string} name @param {number} height In squares. @returns {Page.FlyCommand} */
  #command(name, height) {
    return { action: "fly", name, height, hide: this.sneaks(name) };
  }

  /** @param {Flier} flier */
  #altitudeOf({ name, altitude = 0 }) {
    return this.#bound.get(name)?.altitude ?? altitude;
  }
}
