/** Everyone that a player knows of, with the player's own penalties and their reasons. */

import { el, hint } from "../ui/dom.js";
import { reasonList, stateTag } from "../ui/rulings.js";
import { penalty } from "../ui/words.js";

/** The name that the whole table can use for it, such as "Goblin at P9". @param {Json} marker */
export const markerName = ({ name, square }) => `${name ?? "Something"} at ${square}`;

/** @param {import("../screen.js").TableScreen} screen @returns {Tool} */
export function aroundTool(screen) {
  /** @param {Json} marker */
  function entry(marker) {
    const { at, state, ruling } = marker;
    const summary = el(
      "summary",
      { onclick: () => screen.board.reveal(at) },
      el("span", { class: "grow" }, markerName(marker), el("small", {}, ruling && penalty(ruling))),
      stateTag(state),
    );
    return el("details", {}, summary, ruling ? reasonList(ruling.reasons) : hint("It may have moved since."));
  }

  return {
    name: "Around",
    icon: "seen",
    panel: () =>
      screen.parts.creatures.length ? screen.parts.creatures.map(entry) : hint("You know of nobody nearby."),
  };
}
