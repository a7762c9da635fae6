/** The fields of whatever is selected. */

import { chooser, el, hint, row, textField, toggle } from "../ui/dom.js";
import { fields } from "./controls.js";

/** @import {Editor} from "./editor.js" */

/** @type {Record<string, string | null>} */
const ONE_WAY = { "both sides": null, "one side": "left", "the other side": "right" };

/** A change goes to every one of the walls. @param {Editor} editor @param {() => Wall[]} walls */
export function wallFields(editor, walls) {
  const [[first], kinds] = [walls(), editor.screen.parts.words.barriers];
  const change = (/** @type {Json} */ changes) =>
    editor.commit(() => ({ barriers: walls().map((wall) => ({ ...wall, ...changes })) }));
  const rekind = (/** @type {string} */ kind) =>
    change({
      ...{ kind, sight: null, light: null, stops_movement: null },
      ...(kinds[kind].opening ? {} : { open: false }),
      ...(kinds[kind].lockable ? {} : { locked: false }),
    });
  const all = (/** @type {string} */ trait) => walls().every(({ kind }) => kinds[kind][trait]);
  const side = Object.keys(ONE_WAY).find((name) => ONE_WAY[name] === (first.blocks_from ?? null));
  const isMixed = walls().some(({ kind }) => kind !== first.kind);
  return [
    fields(
      editor,
      chooser("Kind", Object.keys(kinds), isMixed ? "several" : first.kind, rekind),
      textField("Name", first.name, (name) => change({ name: name || null }), { placeholder: "none" }),
      chooser("Stops sight from", Object.keys(ONE_WAY), side, (name) =>
        change({ blocks_from: ONE_WAY[name] }),
      ),
    ),
    row(
      all("opening") && toggle("Open", Boolean(first.open), (open) => change({ open, locked: false })),
      all("lockable") && toggle("Locked", Boolean(first.locked), (locked) => change({ locked, open: false })),
    ),
    first.blocks_from && hint("It stops the sight and light that come from the arrow's side."),
  ];
}

/** @param {Editor} editor @param {number} id */
export function lightFields(editor, id) {
  const { parts } = editor.screen;
  const { record, color, cone } = parts[`item/${id}`];
  const change = (/** @type {Json} */ changes) =>
    editor.commit(() => ({ items: [{ ...parts[`item/${id}`]?.record, ...changes }] }));
  /** @type {(label: string, key: string, placeholder: string, blank?: number | null) => Node} */
  const number = (label, key, placeholder, blank = null) =>
    textField(label, record[key], (text) => change({ [key]: text ? Number(text) : blank }), {
      type: "number",
      min: 0,
      step: "any",
      placeholder,
    });
  const own = { bright: null, dim: null, color: null, cone_degrees: null };
  return [
    fields(
      editor,
      chooser("Kind", parts.words.lights, record.kind, (kind) => change({ kind, ...own })),
      textField("Name", record.name, (name) => change({ name: name || null }), { placeholder: "none" }),
      number("Bright, in squares", "bright", "as its kind"),
      number("Dim, in squares", "dim", "as its kind"),
      number("Cone, in degrees", "cone_degrees", cone ? "as its kind" : "all round"),
      textField(
        "Burns, in hours",
        record.burn_s && record.burn_s / 3600,
        (text) => change({ burn_s: Math.round(Number(text) * 3600) || null }),
        { type: "number", min: 0, step: "any", placeholder: "as its kind" },
      ),
      textField("Colour", color, (color) => change({ color }), { type: "color" }),
      cone && number("Facing, in degrees", "facing_degrees", "0", 0),
    ),
    el(
      "div",
      { class: "row" },
      toggle("Lit", record.lit, (lit) => change({ lit })),
    ),
  ];
}
