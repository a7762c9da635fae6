/** Showing which squares the sky and the weather do not reach. */

import { hatching } from "../board/hatching.js";
import { once } from "../board/raster.js";
import { shapeOf } from "../gm/painter.js";

const roofsOf = once((/** @type {Raster} */ outdoors) => {
  const path = new Path2D(shapeOf(outdoors));
  path.rect(outdoors.x, outdoors.y, outdoors.width, outdoors.height);
  return path;
});

/** @param {import("../screen.js").TableScreen} screen @param {Pen} pen @param {View} view */
export function drawRoofs({ parts: { outdoors } }, pen, view) {
  if (outdoors)
    Object.assign(pen, { fillStyle: hatching(view, "stripes", "#e8a87c") }).fill(
      roofsOf(outdoors),
      "evenodd",
    );
}
