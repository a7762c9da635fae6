/** A box for a real die. Its number goes with the next action that may roll, and is then cleared. */

import { el } from "./ui/dom.js";

export class Die {
  #typed = "";

  /** @param {number} sides */
  field(sides) {
    const oninput = (/** @type {FieldEvent} */ event) => (this.#typed = event.target.value);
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

  /**
   * The command with the typed number, if it is one that may roll. A move may if it sneaks, or is a hider's.
   * @param {RollCommand} command @param {boolean} isHiding @returns {RollCommand}
   */
  addTo(command, isHiding) {
    const mayRoll = command.action !== "move" || command.hide || isHiding;
    return this.#typed && mayRoll ? { ...command, roll: Number(this.#typed) } : command;
  }

  clear() {
    this.#typed = "";
    // A box keeps its text for as long as it has the focus, which a tap elsewhere may not take from it.
    for (const input of document.querySelectorAll(".die input")) Object.assign(input, { value: "" });
  }
}
