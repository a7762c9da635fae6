/** The parts that several of the editor's panels have. */

import { chooser, el, segments } from "../ui/dom.js";
import { SNAPS } from "./editor.js";

/** What each gesture does. @param {[string, string][]} rows */
export const gestureList = (...rows) =>
  el(
    "dl",
    { class: "gestures" },
    rows.map(([gesture, effect]) => [el("dt", {}, gesture), el("dd", {}, effect)]),
  );

/** @param {Editor} editor */
export function snapControl(editor) {
  const choose = (/** @type {string} */ snapping) => ((editor.snapping = snapping), editor.screen.render());
  return el(
    "div",
    { class: "field" },
    el("span", {}, "Snap to"),
    segments("Snap to", Object.keys(SNAPS), editor.snapping, choose),
  );
}

/** @param {Editor} editor @param {string[]} kinds @param {string} chosen @param {(kind: string) => unknown} choose */
export const kindControl = (editor, kinds, chosen, choose) =>
  fields(editor, chooser("Kind", kinds, chosen, choose));

/** A chooser gives the keys back to the map, so that the next shortcut is not typed into it. @param {Editor} editor @param {Child[]} children */
export function fields(editor, ...children) {
  const box = el("div", { class: "fields" }, children);
  box.onchange = (event) => {
    if (event.target instanceof HTMLSelectElement && event.target.matches(":hover"))
      editor.screen.board.host.focus();
    editor.screen.render();
  };
  return box;
}
