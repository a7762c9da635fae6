/** Raised and sunken ground, roofs seen from above, and the tops of walls. */

import { LOOKS } from "../tables.js";
import { feetOf, heightText, inFeet } from "../ui/feet.js";
import { signed } from "../ui/words.js";
import { inPixels, setFont } from "./marks.js";
import { apart, between, centreOf } from "./points.js";
import { around, boxAround, lookUp, once, overlaps } from "./raster.js";
import { covers } from "./stacks.js";

/**
 * @typedef {object} Relief Ground's heights, ready to draw.
 * @property {Map<number, Path2D>} levels The squares at each height.
 * @property {Path2D[]} shadows At the feet of ledges, each narrower than the last.
 * @property {Path2D} lips
 * @property {Path2D} teeth They point down each ledge that is more than a step (Z6).
 * @property {{squares: XY[], height: number}[]} labels Each goes in the first of its squares that is free.
 */
/** @typedef {NonNullable<Server.GmView["heights"]>[number]} Level A height, and then a box of squares. */

const { raised, sunken, ledge, roof } = LOOKS.heights;
const LEAST_PIXELS_FOR_LABELS = 20;
const TILES_A_SQUARE = 4;
const PLACES_FOR_A_LABEL = 12;
const LEAST_PIXELS_FOR_UNITS = 42;
const LEAST_WALL_PX = 90;
const MOST_WALL_LABELS = 30;
const LABEL_CLEARANCE = 0.6;
const STEPS_FROM_THE_MIDDLE = [0, -0.5, 0.5, -1, 1, -1.5, 1.5, -2, 2, -3, 3];
/** @type {XY[]} */
const WAYS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** @param {Path2D} path @param {XY[]} corners */
function addPolygon(path, [first, ...rest]) {
  path.moveTo(...first);
  for (const corner of rest) path.lineTo(...corner);
}

/** One side of a square, beyond which the ground drops. @param {Relief} relief @param {XY} square @param {XY} way @param {number} drop */
function addLedge({ shadows, lips, teeth }, [x, y], [right, down], drop) {
  /** @type {(along: number, out: number) => XY} */
  const at = (along, out) => [
    x + 0.5 + right * (0.5 + out) - down * along,
    y + 0.5 + down * (0.5 + out) + right * along,
  ];
  const reach = ledge.shadow * Math.sqrt(Math.min(drop / ledge.deepest, 1));
  shadows.forEach((shadow, index) => {
    const out = reach * (1 - index / shadows.length);
    addPolygon(shadow, [at(-0.5, 0), at(0.5, 0), at(0.5, out), at(-0.5, out)]);
  });
  addPolygon(lips, [at(-0.5, 0), at(0.5, 0)]);
  for (const along of drop > 1 ? [-1 / 3, 0, 1 / 3] : [])
    addPolygon(teeth, [
      at(along - ledge.tooth / 3, 0),
      at(along + ledge.tooth / 3, 0),
      at(along, ledge.tooth),
    ]);
}

/** The box round some levels, and the height of any square. @param {Level[]} levels */
function heightsOf(levels) {
  /** @type {XY[]} */
  const corners = levels.flatMap(([, x, y, width, height]) => [
    [x, y],
    [x + width - 1, y + height - 1],
  ]);
  const box = boxAround(corners.length ? corners : [[0, 0]]);
  const cells = new Float64Array(box.width * box.height);
  for (const [level, left, y, width, height] of levels) {
    for (let x = left; x < left + width; x++) {
      const start = (x - box.x) * box.height + y - box.y;
      cells.fill(level, start, start + height);
    }
  }
  return { box, heightOf: lookUp(box, cells) };
}

/** Those nearest to the middle. @param {XY[]} squares */
function middleSquares(squares) {
  const [x, y] = [0, 1].map(
    (axis) => squares.reduce((sum, square) => sum + square[axis], 0) / squares.length,
  );
  return squares.sort((a, b) => apart(a, [x, y]) - apart(b, [x, y])).slice(0, PLACES_FOR_A_LABEL);
}

/**
 * @param {Level[]} levels The ground that is not at zero.
 * @param {(x: number, y: number) => boolean} isKnown No ledge is drawn along ground that is not.
 * @returns {Relief}
 */
export function reliefOf(levels, isKnown) {
  const { box, heightOf } = heightsOf(levels);
  const heightAt = (/** @type {number} */ x, /** @type {number} */ y) =>
    isKnown(x, y) ? heightOf(x, y) : NaN;
  const shadows = Array.from({ length: 5 }, () => new Path2D());
  /** @type {Relief} */
  const relief = { levels: new Map(), shadows, lips: new Path2D(), teeth: new Path2D(), labels: [] };
  const done = new Uint8Array(box.width * box.height);
  /** Marks a square as done, and says whether it was not. @param {XY} square */
  const isNew = ([x, y]) => {
    const index = (x - box.x) * box.height + y - box.y;
    return !done[index] && Boolean((done[index] = 1));
  };

  /** All the level ground that joins a square. @param {XY} start @param {number} height */
  function addLevel(start, height) {
    const [squares, path] = [[start], relief.levels.get(height) ?? new Path2D()];
    for (const [x, y] of squares) {
      path.rect(x, y, 1, 1);
      for (const [right, down] of WAYS) {
        /** @type {XY} */
        const next = [x + right, y + down];
        const beside = heightAt(...next);
        if (beside === height && isNew(next)) squares.push(next);
        if (beside < height) addLedge(relief, [x, y], [right, down], height - beside);
        else if (beside === 0) addLedge(relief, next, [-right, -down], -height);
      }
    }
    relief.levels.set(height, path);
    relief.labels.push({ squares: middleSquares(squares), height });
  }

  for (let x = box.x; x < box.x + box.width; x++) {
    for (let y = box.y; y < box.y + box.height; y++) {
      const height = heightAt(x, y);
      if (height && isNew([x, y])) addLevel([x, y], height);
    }
  }
  return relief;
}

/** Small print with a dark edge, which shows on any art. @param {Pen} pen @param {Viewport} viewport @param {XY} at @param {string} text */
function label(pen, viewport, at, text, turn = 0) {
  inPixels(pen, viewport, at, () => {
    pen.rotate(turn);
    setFont(pen, `600 ${Math.min(8 + 0.09 / viewport.pixel, 14)}px`);
    Object.assign(pen, { strokeStyle: "#0b0c11d0", lineWidth: 3.5, lineJoin: "round" }).strokeText(
      text,
      0,
      0,
    );
    Object.assign(pen, { fillStyle: ledge.color }).fillText(text, 0, 0);
  });
}

/** @param {Pen} pen @param {Viewport} viewport @param {Relief} relief */
export function drawRelief(pen, viewport, { levels, shadows, lips, teeth }) {
  pen.save();
  pen.globalCompositeOperation = "source-over";
  for (const [height, path] of levels) {
    const { color, opacity } = height > 0 ? raised : sunken;
    const globalAlpha = opacity * Math.sqrt(Math.min(Math.abs(height) / ledge.deepest, 1));
    Object.assign(pen, { fillStyle: color, globalAlpha }).fill(path);
  }
  Object.assign(pen, { fillStyle: "#000", globalAlpha: 0.13 });
  for (const shadow of shadows) pen.fill(shadow);
  const width = Math.max(ledge.width, 1.2 * viewport.pixel);
  Object.assign(pen, { globalAlpha: 0.9, lineCap: "square", strokeStyle: "#0b0c11", lineWidth: 2.2 * width });
  pen.stroke(lips);
  Object.assign(pen, { strokeStyle: ledge.color, fillStyle: ledge.color, lineWidth: width }).stroke(lips);
  pen.fill(teeth);
  pen.restore();
}

/** @param {Pen} pen @param {Viewport} viewport @param {Relief} relief @param {Token[]} tokens The labels keep clear of these. */
export function labelHeights(pen, viewport, { labels }, tokens) {
  if (1 / viewport.pixel < LEAST_PIXELS_FOR_LABELS) return;
  const hasRoom = 1 / viewport.pixel >= LEAST_PIXELS_FOR_UNITS;
  for (const { squares, height } of labels) {
    if (!overlaps(around(squares[0], 3), viewport)) continue;
    const free = squares.find((square) => !tokens.some((token) => covers(token, square)));
    if (free) label(pen, viewport, centreOf(free), hasRoom ? heightText(height) : signed(feetOf(height)));
  }
}

/** Rows of tiles, which show only where nothing has been drawn, unless they go `over` it. @param {Pen} pen @param {XY[]} squares */
export function drawRoofTiles(pen, squares, over = false) {
  const [tiles, joints] = [new Path2D(), new Path2D()];
  for (const [x, y] of squares) {
    tiles.rect(x, y, 1, 1);
    for (let row = 0; row < TILES_A_SQUARE; row++) {
      const top = y + row / TILES_A_SQUARE;
      joints.rect(x, top, 1, 0.04);
      for (let tile = (row % 2) / 2; tile < TILES_A_SQUARE; tile++)
        joints.rect(x + tile / TILES_A_SQUARE, top, 0.02, 1 / TILES_A_SQUARE);
    }
  }
  pen.globalCompositeOperation = over ? "source-over" : "destination-over";
  for (const path of over ? [tiles, joints] : [joints, tiles])
    Object.assign(pen, { fillStyle: path === tiles ? roof.color : roof.joint }).fill(path);
}

/** The longest piece of each wall that has a top. */
const toppedPieces = once((/** @type {Wall[]} */ walls) =>
  walls.flatMap(({ points, top }) => {
    if (typeof top !== "number") return [];
    const pieces = points.slice(1).map((to, index) => ({ from: points[index], to }));
    const { from, to } = pieces.reduce((a, b) => (apart(b.from, b.to) > apart(a.from, a.to) ? b : a));
    const turn = Math.atan((to[1] - from[1]) / (to[0] - from[0]));
    return { top, turn, from, to, at: between(from, to, 0.5), length: apart(from, to) };
  }),
);

/** The place on a wall that is nearest its middle and has no token beside it. @param {{from: XY, to: XY, length: number}} piece @param {Token[]} tokens */
function clearOf({ from, to, length }, tokens) {
  const isFree = (/** @type {XY} */ point) =>
    !tokens.some(({ at, size }) => at && apart(point, centreOf(at, size)) < size / 2 + LABEL_CLEARANCE);
  return STEPS_FROM_THE_MIDDLE.filter((step) => Math.abs(step) < length / 2)
    .map((step) => between(from, to, 0.5 + step / length))
    .find(isFree);
}

/** The heights of the longest walls on the screen. @param {Pen} pen @param {Viewport} viewport @param {Wall[][]} groups @param {Token[]} tokens */
export function labelWallTops(pen, viewport, groups, tokens) {
  const pieces = groups
    .flatMap(toppedPieces)
    .filter(({ at, length }) => length >= LEAST_WALL_PX * viewport.pixel && overlaps(around(at, 0), viewport))
    .sort((a, b) => b.length - a.length);
  /** @type {typeof pieces} */
  const named = [];
  for (const piece of pieces) {
    if (named.some(({ at, top }) => top === piece.top && apart(at, piece.at) < LOOKS.heights.labels_apart))
      continue;
    label(pen, viewport, clearOf(piece, tokens) ?? piece.at, `${inFeet(piece.top)} high`, piece.turn);
    if (named.push(piece) === MOST_WALL_LABELS) return;
  }
}
