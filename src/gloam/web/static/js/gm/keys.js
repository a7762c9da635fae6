/** The GM's keyboard. Each key comes from the deed or the tool that it belongs to. */

import { el } from "../ui/dom.js";
import { sheet } from "../ui/popups.js";
import { barDeeds } from "./bar.js";
import { selectionDeeds } from "./creature-deeds.js";

/** @import {GmScreen} from "./screen.js" */

const GESTURES = [
  ["Drag a token", "Walk it, and see who would spot it"],
  ["Shift + drag a token", "Place it silently"],
  ["Shift + drag the map", "Select with a box"],
  ["Right-click, Ctrl + click, or .", "All that can be done there"],
  ["Arrows, then Enter", "Point at a square, then click it"],
  ["Wheel, + − 0", "Zoom, and fit the map"],
  ["Tab, on the panel", "Reach every button"],
  ["Esc", "Cancel, or select nobody"],
];

/** @param {GmScreen} screen @returns {Deed[]} */
function shortcuts(screen) {
  const tools = screen.tools.map(({ name, key }) => ({ label: name, key, run: () => screen.take(name) }));
  return [...tools, ...Object.values(barDeeds(screen)), ...Object.values(selectionDeeds(screen))].filter(
    ({ key }) => key,
  );
}

/** @param {GmScreen} screen */
export function showKeys(screen) {
  const pairs = (/** @type {(string | undefined)[][]} */ rows) =>
    el(
      "dl",
      {},
      rows.map(([keys, effect]) => [el("dt", {}, el("kbd", {}, keys)), el("dd", {}, effect)]),
    );
  const keys = shortcuts(screen).map(({ key, label }) => [key, label]);
  sheet("Keys and gestures", el("div", { class: "keys" }, pairs(GESTURES), pairs(keys)), "wide");
}

/** Whether the keys belong to a field, a dialog or the start page. */
export const isTyping = () =>
  document.querySelector("dialog[open], #start:not([hidden]), :is(input:not([type=checkbox]), select):focus");

/** @param {GmScreen} screen */
export function watchKeys(screen) {
  addEventListener("keydown", (event) => {
    if (isTyping() || event.altKey || event.defaultPrevented || !screen.isPlaying) return;
    let key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "Z" && key !== "Y") return;
      if (event.shiftKey) key = "Y";
    }
    const deed = shortcuts(screen).find((each) => each.key === key);
    if (deed) event.preventDefault();
    if (!event.repeat || key === "Z" || key === "Y") deed?.run();
  });
}
