/** Telling a player where things are: the names of rows and columns, and arrows to those off the screen. */

import { squareName } from "../ui/words.js";
import { badge, COLORS, FONT, inPixels } from "./marks.js";
import { overlaps } from "./raster.js";

const LEAST_GAP_PX = 22;
const [INSET_ACROSS_PX, INSET_DOWN_PX] = [62, 46];

/** Letters along the bottom, and numbers down the left. @param {Pen} pen @param {View} view */
export function drawRulers(pen, view) {
  const step = Math.ceil(LEAST_GAP_PX * view.pixel);
  const first = (/** @type {number} */ edge) => Math.max(Math.ceil((edge - 0.5) / step) * step, 0);
  inPixels(pen, view, [view.x, view.y], () => {
    Object.assign(pen, { font: `600 11px ${FONT}`, textAlign: "center", textBaseline: "middle" });
    Object.assign(pen, { fillStyle: "#c9c6bd", strokeStyle: "#08090ec0", lineWidth: 3, lineJoin: "round" });
    /** @type {(text: string, x: number, y: number) => void} */
    const write = (text, x, y) => (pen.strokeText(text, x, y), pen.fillText(text, x, y));
    for (let x = first(view.x + LEAST_GAP_PX * view.pixel); x < view.x + view.width; x += step)
      write(squareName([x, 0]).slice(0, -1), (x + 0.5 - view.x) / view.pixel, view.height / view.pixel - 9);
    for (let y = first(view.y); y < view.y + view.height; y += step)
      write(String(y + 1), 11, (y + 0.5 - view.y) / view.pixel);
  });
}

/**
 * An arrow at the edge for each creature that is off the screen. Of a crowd, the nearest stands for all.
 * @param {View} view
 * @param {Token[]} tokens
 */
export function pointers(view, tokens) {
  const [middleX, middleY] = [view.x + view.width / 2, view.y + view.height / 2];
  const beyond = tokens
    .filter(({ state, side }) => state !== "last known" && side !== "ally")
    .filter(
      ({ at, size }) =>
        !overlaps({ x: at[0] + 0.5, y: at[1] + 0.5, width: size - 1, height: size - 1 }, view),
    )
    .map((token) => ({ token, run: token.at[0] + 0.5 - middleX, rise: token.at[1] + 0.5 - middleY }))
    .sort((a, b) => Math.hypot(a.run, a.rise) - Math.hypot(b.run, b.rise));
  /** @type {{point: XY, angle: number, square: XY, count: number}[]} */
  const found = [];
  for (const { token, run, rise } of beyond) {
    const share = Math.min(
      (view.width / 2 - INSET_ACROSS_PX * view.pixel) / Math.abs(run),
      (view.height / 2 - INSET_DOWN_PX * view.pixel) / Math.abs(rise),
    );
    const [x, y] = [middleX + run * share, middleY + rise * share];
    const crowd = found.find(
      ({ point }) => Math.hypot(point[0] - x, point[1] - y) < INSET_ACROSS_PX * view.pixel,
    );
    if (crowd) crowd.count++;
    else found.push({ point: [x, y], angle: Math.atan2(rise, run), square: token.at, count: 1 });
  }
  return found;
}

/** @param {Pen} pen @param {View} view @param {Token[]} tokens */
export function drawPointers(pen, view, tokens) {
  for (const { point, angle, square, count } of pointers(view, tokens)) {
    inPixels(pen, view, point, () => {
      pen.translate(36 * Math.cos(angle), 22 * Math.sin(angle));
      pen.rotate(angle);
      const arrow = new Path2D("M9 0L-6 8V-8z");
      Object.assign(pen, { strokeStyle: "#000000c0", lineWidth: 4, lineJoin: "round" }).stroke(arrow);
      Object.assign(pen, { fillStyle: COLORS.bad }).fill(arrow);
    });
    badge(pen, view, point, squareName(square) + (count > 1 ? ` +${count - 1}` : ""), { color: COLORS.bad });
  }
}
