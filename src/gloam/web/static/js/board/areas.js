/** Fog, foliage, darkness, straw and ash. */

import { blankOver, boxAround, drawSprite, grown, once, softMask } from "./raster.js";
import { blot, leaves, mist, murk, slick, straw } from "./textures.js";

/** @typedef {{kind: string, group: string, box: Box, inside(x: number, y: number): unknown}} Patch */

const MOST_PIXELS = 1200;

/** @param {Patch} patch @returns {[() => CanvasPattern, number]} Its texture and opacity. */
function looks({ kind, group }) {
  if (group === "darkness" || kind.includes("shadow")) return [murk, group === "darkness" ? 0.88 : 0.66];
  if (group === "obstacle") return [leaves, 0.92];
  if (kind === "oil") return [slick, 0.8];
  if (group === "flammable" && !/web|gas/.test(kind)) return [straw, 0.95];
  return [mist, /dense|planar/.test(kind) ? 0.8 : 0.5];
}

/** @param {Patch} patch */
const isAirborne = ({ group }) => group !== "obstacle" && group !== "flammable";

const spriteOf = once((/** @type {Patch} */ patch) => {
  const mask = softMask(
    grown(patch.box, 1),
    patch.inside,
    ...(isAirborne(patch) ? /** @type {XY} */ ([0.05, 0.95]) : /** @type {XY} */ ([0.4, 0.62])),
  );
  const pen = blankOver(
    mask,
    Math.min(isAirborne(patch) ? 16 : 64, MOST_PIXELS / Math.max(mask.width, mask.height)),
  );
  const [texture, opacity] = looks(patch);
  drawSprite(pen, mask);
  Object.assign(pen, { globalCompositeOperation: "source-in", globalAlpha: opacity, fillStyle: texture() });
  pen.fillRect(mask.x, mask.y, mask.width, mask.height);
  return { ...mask, canvas: pen.canvas };
});

/**
 * An area as a player is sent it.
 * @param {Json} area
 * @returns {Patch}
 */
export function patchOfSquares({ kind, group, squares }) {
  const keys = new Set(squares.map(String));
  return { kind, group, box: boxAround(squares), inside: (x, y) => keys.has(`${x},${y}`) };
}

/**
 * Draw what lies on the ground, or else what hangs in the air.
 * @param {Pen} pen
 * @param {Patch[]} patches
 * @param {boolean} airborne
 */
export function drawAreas(pen, patches, airborne) {
  for (const patch of patches) if (isAirborne(patch) === airborne) drawSprite(pen, spriteOf(patch));
}

/** @param {Pen} pen @param {XY[]} squares */
export function drawAshes(pen, squares) {
  for (const [x, y] of squares) {
    pen.save();
    pen.translate(x + 0.5, y + 0.5);
    blot(pen, 0.95, "#14110f", 0.9);
    pen.restore();
  }
}
