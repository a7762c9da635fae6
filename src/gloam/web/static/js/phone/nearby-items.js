/** Picking up and lighting what lies within a player's reach. */

import { gearAction, gearName } from "../gear.js";
import { squareName } from "../ui/words.js";

/**
 * @param {PhoneScreen} screen
 * @param {XY} [square] Only what lies there, which can then be put out too.
 * @returns {Action[]}
 */
export function nearActions(screen, square) {
  const { name, near } = screen.parts.you;
  return near
    .filter((gear) => !square || gear.square === squareName(square))
    .flatMap((gear) => {
      const use = gearAction(screen, name, gear);
      const state = gear.lit ? "lit " : gear.spent ? "spent " : "";
      const what = gear.number ? `${state}${gearName(gear)} at ${gear.square}` : gear.name;
      return [
        gear.portable && { ...use("take", `Pick up ${what}`), icon: "hand" },
        square && gear.lit && { ...use("douse", `Put out ${what}`), icon: "flame" },
        gear.light && !gear.lit && !gear.spent && { ...use("light", `Light ${what}`), icon: "flame" },
      ].filter(Boolean);
    });
}
