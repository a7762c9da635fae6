/** Distances, which pages show and take in feet. The server counts squares. */

import { textField } from "./dom.js";
import { signed } from "./words.js";

export const FEET_A_SQUARE = 5;
const DISTANCE = /^([-−+]?)\s*(\d+(?:\.\d+)?)\s*(?:ft\.?|feet|foot|['’′]|(sq|squares?))?$/i;

/** The number alone, to a tenth. @param {number} squares */
export const feetOf = (squares) => Math.round(10 * squares * FEET_A_SQUARE) / 10;

/** Such as "30 ft". @param {number} squares */
export const inFeet = (squares) => `${feetOf(squares)} ft`;

/** Such as "30 ft up". @param {{altitude?: number}} creature */
export const altitudeText = ({ altitude }) => (altitude ? `${inFeet(altitude)} up` : "on the ground");

/** Such as "+10 ft" or "−5 ft". @param {number} squares */
export const heightText = (squares) => `${signed(feetOf(squares))} ft`;

/**
 * The squares in a typed distance, such as 30, 30ft, 30' or 6 squares. Anything else is refused.
 * @param {string} label The field's, for the refusal.
 * @param {string} text
 * @param {{whole?: boolean, negative?: boolean}} [options] Unless `whole` is false, it must be a whole number of
 *   squares. It may be under zero only with `negative`.
 */
export function typedSquares(label, text, { whole = true, negative = false } = {}) {
  const [, sign, number, asSquares] = DISTANCE.exec(text.trim()) ?? [];
  const isUnderZero = sign === "-" || sign === "−";
  if (!number) throw new Error(`“${label}” takes a distance in feet, such as 30.`);
  if (isUnderZero && !negative) throw new Error(`“${label}” cannot be less than 0.`);
  const squares = Number(number) / (asSquares ? 1 : FEET_A_SQUARE);
  if (whole && !Number.isInteger(squares)) throw new Error(`“${label}” goes in steps of 5 ft.`);
  return isUnderZero ? -squares : squares;
}

/**
 * A panel's field for a distance. One that cannot be read stays as typed, and says why.
 * In a form, give the field `type: "feet"` instead.
 * @param {string} label
 * @param {number | null | undefined} squares
 * @param {(squares: number | null) => unknown} enter Is given null for a field that was emptied.
 * @param {{whole?: boolean, negative?: boolean, placeholder?: string, title?: string}} [options]
 */
export function feetField(label, squares, enter, { whole, negative, ...more } = {}) {
  const onchange = (/** @type {FieldEvent} */ { target }) => {
    try {
      enter(target.value.trim() ? typedSquares(label, target.value, { whole, negative }) : null);
    } catch (error) {
      target.setCustomValidity(/** @type {Error} */ (error).message);
      target.reportValidity();
    }
  };
  const oninput = (/** @type {FieldEvent} */ { target }) => target.setCustomValidity("");
  const shown = typeof squares === "number" ? inFeet(squares) : "";
  return textField(label, shown, () => {}, {
    ...more,
    inputmode: negative ? "text" : "decimal",
    onchange,
    oninput,
  });
}

/** A field for a height above or below the floor's zero. @param {string} label @param {number | null | undefined} squares @param {(squares: number | null) => unknown} enter @param {string} placeholder */
export const heightField = (label, squares, enter, placeholder) =>
  feetField(label, squares, enter, { whole: false, negative: true, placeholder });
