/** How the editor draws: the walls picked out for tracing, and the marks that follow the pointer. */

import { badge, COLORS, inPixels, line } from "../board/marks.js";
import { once } from "../board/raster.js";
import { drawWalls, lookOf } from "../board/walls.js";
import { apart, between, offset, segmentsNear } from "./geometry.js";

const DRAFT = "#6fd3ff";
const LEAST_PIXELS_FOR_CORNERS = 18;
const MOST_IN_DETAIL = 1500;

const otherKinds = once((/** @type {Wall[]} */ walls) => walls.filter((wall) => lookOf(wall) !== "wall"));

/** An arrow from the side on which a one-way wall stops sight. @param {Pen} pen @param {View} view @param {Segment} segment */
function drawOneWay(pen, view, { wall, from, to }) {
  const [run, rise] = offset(from, to);
  inPixels(pen, view, between(from, to, 0.5), () => {
    pen.rotate(Math.atan2(rise, run) + (wall.blocks_from === "left" ? Math.PI : 0));
    Object.assign(pen, { fillStyle: DRAFT }).fill(new Path2D("M0 3l6 9h-12z"));
  });
}

/** For the still canvas, in place of the usual walls. @param {Pen} pen @param {View} view @param {Wall[][]} groups */
export function traceWalls(pen, view, groups) {
  const shown = segmentsNear(groups, [view.x, view.y], [view.x + view.width, view.y + view.height], 0);
  // A line over one pixel wide costs many times as much to paint, so a crowd of walls gets thin ones.
  const isCrowded = shown.length > MOST_IN_DETAIL;
  /** @type {[string, number][]} */
  const strokes = isCrowded
    ? [[DRAFT, 1 / view.density]]
    : [
        ["#000000a0", 4 * view.pixel],
        [DRAFT, 2 * view.pixel],
      ];
  const outline = new Path2D();
  for (const { wall, from, to } of shown) {
    if (lookOf(wall) !== "wall") continue;
    outline.moveTo(...from);
    outline.lineTo(...to);
  }
  if (isCrowded)
    Object.assign(pen, { fillStyle: "#08090e80" }).fillRect(view.x, view.y, view.width, view.height);
  for (const [strokeStyle, lineWidth] of strokes)
    Object.assign(pen, { strokeStyle, lineWidth, lineCap: "square" }).stroke(outline);
  drawWalls(pen, view, groups.map(otherKinds), false);
  if (isCrowded) return;
  const half = 2.5 * view.pixel;
  for (const segment of shown) {
    if (segment.wall.blocks_from) drawOneWay(pen, view, segment);
    if (apart(segment.from, segment.to) < LEAST_PIXELS_FOR_CORNERS * view.pixel) continue;
    pen.fillStyle = COLORS.ink;
    for (const [x, y] of [segment.from, segment.to]) pen.fillRect(x - half, y - half, 2 * half, 2 * half);
  }
}

/** A ring on a wall's end, a diamond on a wall, and a dot elsewhere. @param {Pen} pen @param {View} view @param {Snap} snap */
export function drawSnap(pen, view, { point, to }) {
  inPixels(pen, view, point, () => {
    const path = new Path2D(to === "wall" ? "M0-8l8 8-8 8-8-8z" : "");
    if (to !== "wall") path.arc(0, 0, to === "end" ? 8 : 3, 0, 7);
    Object.assign(pen, { strokeStyle: "#000000a0", lineWidth: 5 }).stroke(path);
    const strokeStyle = to === "end" || to === "wall" ? COLORS.good : COLORS.accent;
    Object.assign(pen, { strokeStyle, lineWidth: 2.5 }).stroke(path);
  });
}

/** @param {number} squares */
export const figure = (squares) => String(Math.round(Math.abs(squares) * 10) / 10);

/** A line that is being drawn, with its size. @param {Pen} pen @param {View} view @param {XY[]} points @param {XY} at @param {string} [size] */
export function drawDraft(pen, view, points, at, size = figure(apart(points[0], points[1]))) {
  line(pen, view, points, COLORS.accent, { width: 3 });
  if (size !== "0") badge(pen, view, at, size, { down: -24 });
}

/**
 * A drag that keeps the editor's pointer up to date.
 * @param {import("./editor.js").Editor} editor @param {Partial<Drag> & {end(): void}} steps `end` follows a drop or a cancel.
 * @returns {Drag}
 */
export function dragging(editor, { move, drop, end }) {
  const finish = () => (end(), editor.screen.render());
  return {
    move: (to) => ((editor.pointer = to), move?.(to), editor.screen.board.redraw()),
    drop: (at) => ((editor.pointer = at), drop?.(at), finish()),
    cancel: finish,
  };
}
