/** Opening and shutting from a phone, with the walk there if one is needed. */

import { readChunk } from "../board/ground.js";
import { doorsteps, openingsOf, squareOfOpening } from "../board/openings.js";
import { middleOf } from "../board/walls.js";
import { toast } from "../ui/popups.js";
import { squareName } from "../ui/words.js";

/** @import {TableScreen} from "../screen.js" */

/** @param {Wall} opening @param {{at: XY, size: number}} place @param {number} reach */
const isNear = (opening, { at, size }, reach) =>
  middleOf(opening).every((part, axis) => Math.abs(part - at[axis] - size / 2) <= size / 2 + reach);

/** @param {TableScreen} screen @param {Wall} opening */
async function swing(screen, opening) {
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
  await screen.act({ action: opening.open ? "shut" : "open", door: squareOfOpening(opening) });
}

/**
 * A deed for each opening near a place.
 * @param {TableScreen} screen
 * @param {{at: XY, size: number}} place
 * @param {number} reach
 * @returns {Deed[]}
 */
export const doorDeeds = (screen, place, reach) =>
  openingsOf(screen.link.all("chunk"))
    .filter((opening) => isNear(opening, place, reach))
    .map((opening) => ({
      label: `${opening.open ? "Shut" : "Open"} ${opening.kind} ${squareName(squareOfOpening(opening))}`,
      icon: "door",
      run: () => swing(screen, opening),
    }));
