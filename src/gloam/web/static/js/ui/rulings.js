/** Rulings, as the GM and the players both read them. */

import { el } from "./dom.js";
import { icon } from "./icons.js";

/**
 * A state, told by its shape and its word as well as its colour.
 * @param {State} state
 * @param {string} [word]
 */
export const stateTag = (state, word = state) =>
  el("span", { class: "state", "data-state": state }, icon(state), word);

/** @param {Server.ReasonJson[]} [reasons] */
export function reasonList(reasons = []) {
  const item = (/** @type {Server.ReasonJson} */ { rule, text }) =>
    el("li", {}, el("abbr", { title: `Rule ${rule}` }, rule), text);
  return el("ul", { class: "reasons" }, reasons.map(item));
}
