/** What a creature can do to a square, as the GM and a player both ask for it. The server says what is allowed. */

import { button } from "./ui/dom.js";
import { sheet } from "./ui/popups.js";
import { reasonList } from "./ui/rulings.js";
import { signed, squareName } from "./ui/words.js";

/** @type {Attack[]} */
export const ATTACKS = ["melee", "ranged", "close", "area"];

/**
 * An action that first asks for a square.
 * @param {TableScreen} screen
 * @param {string} label
 * @param {string} prompt
 * @param {(place: string) => unknown} send
 * @returns {Action}
 */
export function aimed(screen, label, prompt, send) {
  const run = async () => {
    const square = await screen.pick(prompt);
    if (square) await send(screen.place(square));
  };
  return { label, run };
}

/**
 * Ask how a square is attacked: by which kind of attack, over what area, and whether with fire.
 * @param {TableScreen} screen
 * @param {string} name
 * @param {XY} square
 * @param {{creature?: string, altitude?: number}} [aim] A creature in the square, or how far above it to aim at first.
 */
export function attackForm(screen, name, square, { creature, altitude } = {}) {
  /** @type {Field<"altitude">} */
  const height = { name: "altitude", label: "Altitude", type: "feet", whole: false, value: altitude };
  /** @type {Field<keyof Page.AttackCommand>[]} */
  const fields = [
    { name: "attack", label: "Attack", choices: ATTACKS, value: "area" },
    ...(creature ? [] : [{ ...height, placeholder: "a known foe, or 0" }]),
    { name: "burst", label: "Burst radius", type: "feet", placeholder: "one square" },
    {
      name: "origin",
      label: "Origin square",
      placeholder: (typed) => (typed.get("attack") === "close" ? "the attacker" : "the target"),
    },
    { name: "fire", label: "With fire, which ignites what it hits", type: "checkbox" },
  ];
  const title = `${name} attacks ${creature ?? squareName(square)}`;
  const target = creature ?? screen.place(square);
  screen.commandForm(title, fields, "Attack", { action: "attack", name, target });
}

/**
 * Show the penalty to a check on what is in a square. The GM can then waive its shadow.
 * @param {TableScreen} screen
 * @param {string} viewer
 * @param {XY} square
 */
export async function examine(screen, viewer, square, waive = false) {
  const args = { viewer, square: screen.place(square) };
  const found = await screen.ask("examine", { ...args, waive });
  if (!found) return;
  const mayWaive = screen.isGm && Boolean(found.penalty) && !waive;
  const waived = mayWaive && (await screen.ask("examine", { ...args, waive: true }));
  const outcome = !found.possible ? "impossible" : found.penalty ? signed(found.penalty) : "no penalty";
  const run = () => (dialog.close(), examine(screen, viewer, square, true));
  const dialog = sheet(`${viewer} examines ${found.square}: ${outcome}`, [
    reasonList(found.reasons),
    waived && waived.penalty !== found.penalty && button({ label: "Waive the shadow", run }),
  ]);
}
