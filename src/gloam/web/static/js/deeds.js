/** What can be done with gear, as the GM and a player both ask for it. The server says what is allowed. */

import { button, el } from "./ui/dom.js";
import { icon } from "./ui/icons.js";
import { menuButton } from "./ui/popups.js";
import { capital, duration } from "./ui/words.js";

/** @import {TableScreen} from "./screen.js" */

/**
 * A deed that first asks for a square.
 * @param {TableScreen} screen
 * @param {string} label
 * @param {string} prompt
 * @param {(place: string, square: XY) => Json} command
 * @returns {Deed}
 */
export function aimed(screen, label, prompt, command) {
  const run = async () => {
    const square = await screen.pick(prompt);
    if (square) await screen.act(command(screen.place(square), square));
  };
  return { label, run };
}

/**
 * @param {TableScreen} screen
 * @param {string} name
 * @param {Gear} gear
 * @param {boolean} held
 * @returns {Deed[]}
 */
function gearDeeds(screen, name, gear, held) {
  const item = gear.name;
  /** @type {(action: string, label?: string, more?: Json) => Deed} */
  const plain = (action, label = capital(action), more = {}) => ({
    label,
    run: () => screen.act({ action, name, item, ...more }),
  });
  /** @type {(action: string, label: string, prompt: string) => Deed} */
  const sent = (action, label, prompt) => aimed(screen, label, prompt, (to) => ({ action, name, item, to }));
  const deeds = [
    gear.light && plain(gear.lit ? "douse" : "light"),
    plain(held ? "stow" : "hold"),
    !gear.light && !held && plain("wield"),
    held && gear.lit && plain("stow", "Stow, still glowing", { glow: true }),
    gear.hooded === false && plain("hood", "Lower the hood"),
    gear.hooded === true && plain("unhood", "Raise the hood"),
    gear.refills && plain("refill"),
    gear.cone && sent("aim", "Aim…", `Aim the ${item} at which square?`),
    plain("drop"),
    sent("put", "Set down…", `Set the ${item} down where?`),
    sent("throw", "Throw…", `Throw the ${item} where?`),
    sent("give", "Give…", `Give the ${item} to whom?`),
    gear.lit && sent("touch", "Set fire to…", `Put the ${item} to which square?`),
  ];
  return deeds.filter(Boolean);
}

/** A light's time left, as words and as a bar. @param {Gear} gear */
export function fuel(gear) {
  if (gear.left_s === null || gear.left_s === undefined) return null;
  const meter = el("meter", {
    max: gear.burn_s,
    low: gear.burn_s / 10,
    value: gear.left_s,
    "aria-hidden": "true",
  });
  return el("span", { class: "fuel" }, meter, gear.left_s ? duration(gear.left_s) : "spent");
}

/**
 * A row for each thing carried.
 * @param {TableScreen} screen
 * @param {Bearer} bearer
 */
export function gearList(screen, bearer) {
  const row = (/** @type {Gear} */ gear) => {
    const held = bearer.holds.includes(gear);
    const [first, ...rest] = gearDeeds(screen, bearer.name, gear, held);
    const state = [held ? "in hand" : "stowed", gear.lit && "lit"].filter(Boolean).join(", ");
    return el(
      "li",
      { class: gear.lit ? "lit" : "" },
      icon(gear.light ? "flame" : held ? "hand" : "bag"),
      el("span", { class: "grow" }, capital(gear.name), el("small", {}, state, fuel(gear))),
      button(first, { "aria-label": `${first.label} ${gear.name}` }),
      menuButton(`More for ${gear.name}`, () => rest),
    );
  };
  const all = [...bearer.holds, ...bearer.stowed];
  return all.length
    ? el("ul", { class: "rows" }, all.map(row))
    : el("p", { class: "quiet" }, "Nothing carried.");
}

/** A box for a real die. Its number goes with the next action that rolls, and is then cleared. */
export class Die {
  #typed = "";

  /** @param {number} sides */
  field(sides) {
    const oninput = (/** @type {Json} */ event) => (this.#typed = event.target.value);
    const input = el("input", {
      type: "number",
      min: 1,
      max: sides,
      placeholder: "auto",
      value: this.#typed,
      oninput,
    });
    return el(
      "label",
      { class: "inline die", title: "Type a real die's roll, before bonuses" },
      `d${sides}`,
      input,
    );
  }

  peek() {
    return this.#typed ? { roll: Number(this.#typed) } : {};
  }

  spend() {
    const roll = this.peek();
    this.#typed = "";
    return roll;
  }
}
