/** Opening and shutting from a phone, with the walk there if one is needed. */

import { readChunk } from "../board/remembered-ground.js";
import { doorsteps, openingsOf, squareOfOpening } from "../board/openings.js";
import { middleOf } from "../board/walls.js";
import { toast } from "../ui/popups.js";
import { squareName } from "../ui/words.js";

/** @import {TableScreen} from "../screen.js" */

/** @param {Wall} opening @param {{at: XY, size: number}} place @param {number} reach */
const isNear = (opening, { at, size }, reach) =>
  middleOf(opening).every((part, axis) => Math.abs(part - at[axis] - size / 2) <= size / 2 + reach);

/** @param {TableScreen} screen @param {Wall} opening */
async function openOrShut(screen, opening) {
  const { name } = screen.parts.you;
  if (!isNear(opening, screen.parts.you, 1)) {
    // A way to the unexplored side would be a guess.
    const known = screen.link.all("chunk").flatMap((chunk) => readChunk(chunk).squares.map(String));
    const asked = doorsteps(opening)
      .filter((to) => known.includes(String(to)))
      .map((to) => screen.link.ask("route", { name, to }).catch(() => null));
    const [way] = (await Promise.all(asked)).filter(Boolean).sort((a, b) => a.length - b.length);
    if (!way) return toast(`${name} has no clear way to that ${opening.kind}.`, "refusal");
    await screen.act({ action: "move", name, path: [way.at(-1)] });
    if (!isNear(opening, screen.parts.you, 1)) return; // The walk was refused, or cut short.
  }
  const door = { door: squareOfOpening(opening), middle: middleOf(opening) };
  await screen.act({ action: opening.open ? "shut" : "open", ...door });
}

/** Which edge of its square an opening lies on. @param {Wall} opening */
function edgeOf(opening) {
  const [right, down] = middleOf(opening).map((part) => (part % 1) - 0.5);
  if (Math.abs(right) > Math.abs(down)) return right < 0 ? "west" : "east";
  return down < 0 ? "north" : "south";
}

/**
 * An action for each opening near a place.
 * @param {TableScreen} screen
 * @param {{at: XY, size: number}} place
 * @param {number} reach
 * @returns {Action[]}
 */
export function doorActions(screen, place, reach) {
  const near = openingsOf(screen.link.all("chunk")).filter((opening) => isNear(opening, place, reach));
  const nameOf = (/** @type {Wall} */ opening) => `${opening.kind} ${squareName(squareOfOpening(opening))}`;
  return near.map((opening) => {
    const isShared = near.some((other) => other !== opening && nameOf(other) === nameOf(opening));
    return {
      label: `${opening.open ? "Shut" : "Open"} ${nameOf(opening)}${isShared ? `, ${edgeOf(opening)}` : ""}`,
      icon: "door",
      run: () => openOrShut(screen, opening),
    };
  });
}
