/** The light and weather over the floor, and which rooms have roofs. */

import { badge } from "../board/marks.js";
import { valuesOf } from "../board/raster.js";
import { conditions } from "../gm/scene.js";
import { hint } from "../ui/dom.js";
import { drawRoofs } from "./roofs.js";

/** @param {import("./editor.js").Editor} editor @returns {Mode} */
export function skyMode(editor) {
  const { screen } = editor;
  const isRoofable = (/** @type {XY} */ square) => screen.parts.outdoors && screen.isOnMap(square);
  return {
    name: "Sky",
    icon: "moon",
    key: "U",
    lit: true,
    panel: () => [
      conditions(screen),
      hint(
        screen.parts.outdoors
          ? "Striped squares are under a roof. Click a room to open it as a courtyard, and again to roof it."
          : "Choose a sky or some weather to see which rooms have roofs.",
      ),
    ],
    tap: ({ square }) =>
      isRoofable(square) && screen.ask("toggle_roof", { floor: screen.parts.floor.name, square }),
    draw(pen, view) {
      drawRoofs(screen, pen, view);
      const at = editor.pointer;
      if (!at || !isRoofable(at.square)) return;
      const isOpen = valuesOf(screen.parts.outdoors)(...at.square);
      badge(pen, view, at.point, isOpen ? "Open sky" : "Roofed", {
        icon: isOpen ? "moon" : "M3 13l9-8 9 8M6 11v8h12v-8",
        down: -22,
      });
    },
  };
}
