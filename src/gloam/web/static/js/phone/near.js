/** Picking up and lighting what lies within a player's reach. */

import { gearDeed, gearName } from "../gear.js";
import { squareName } from "../ui/words.js";

/**
 * @param {import("../screen.js").TableScreen} screen
 * @param {XY} [square] Only what lies there, which can then be put out too.
 * @returns {Deed[]}
 */
export function nearDeeds(screen, square) {
  /** @type {Bearer} */
  const { name, near } = screen.parts.you;
  return near
    .filter((gear) => !square || gear.square === squareName(square))
    .flatMap((gear) => {
      const deed = gearDeed(screen, name, gear);
      const state = gear.lit ? "lit " : gear.spent ? "spent " : "";
      const what = gear.number ? `${state}${gearName(gear)} at ${gear.square}` : gear.name;
      return [
        gear.portable && { ...deed("take", `Pick up ${what}`), icon: "hand" },
        square && gear.lit && { ...deed("douse", `Put out ${what}`), icon: "flame" },
        gear.light && !gear.lit && !gear.spent && { ...deed("light", `Light ${what}`), icon: "flame" },
      ].filter(Boolean);
    });
}
