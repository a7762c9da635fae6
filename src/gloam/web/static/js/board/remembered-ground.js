/** A player's remembered ground, read from its chunks. */

import { OPENING_KINDS } from "../tables.js";
import { boundsOf, CHUNK, shownColumns, shownIn, columnsAmong } from "./chunk-bits.js";
import { reliefOf } from "./heights.js";
import { eased, gridOver, painted, rounded, spread } from "./fields.js";
import { isFar } from "./nearby.js";
import { blankOver, drawSprite, grown, once, rectOf } from "./raster.js";
import { opaqueOf, parted } from "./shadows.js";
import { inOrder } from "./walls.js";
import { apart, between, SIDES, squareOf } from "./points.js";

/** @typedef {import("./shadows.js").Segment} Segment */

const STRIDE = 2048;
const EDGE_PIXELS = 250_000;
/** Pixels to a square of the blur that runs on past the known ground. */
const BLUR_DETAIL = 2;

/** @param {number} x @param {number} y */
const keyOf = (x, y) => (x + 2) * STRIDE + y + 2;

/** @param {number} key @returns {XY} */
const squareAt = (key) => [Math.floor(key / STRIDE) - 2, (key % STRIDE) - 2];

/** @param {import("./heights.js").Level} level @returns {XY[]} */
const squaresIn = ([, x, y, width, height]) =>
  Array.from({ length: width * height }, (_, index) => [
    x + Math.floor(index / height),
    y + (index % height),
  ]);

/** The squares just behind a wall's face. @param {Server.Chunk["walls"][0]} face */
function behind([, open, x0, y0, x1, y1]) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  const [run, rise] = [(x1 - x0) / length, (y1 - y0) / length];
  const keys = [];
  for (let along = Math.min(0.1, length / 2); !open && along < length; along += 0.25) {
    const [x, y] = [x0 + run * along, y0 + rise * along];
    for (const depth of [0.1, 0.55, 0.98]) keys.push(keyOf(...squareOf([x + rise * depth, y - run * depth])));
  }
  return keys;
}

/** The squares that each of these runs on into, with no face in the way. @param {XY[]} squares @param {Segment[]} faces */
const openBeside = (squares, faces) =>
  squares.flatMap(([x, y]) =>
    SIDES.filter(([i, j]) => !parted(faces, x + 0.5, y + 0.5, x + 0.5 + 1.45 * i, y + 0.5 + 1.45 * j)).map(
      ([i, j]) => keyOf(x + i, y + j),
    ),
  );

/** Some of a chunk's squares, with a rectangle for each run down a column. @param {Server.Chunk} chunk @param {string} some */
function squaresShape(chunk, some) {
  const [{ x, y, known }, shape] = [chunk, new Path2D()];
  if (known === "all" && some === "known") shape.rect(x, y, CHUNK, CHUNK);
  else {
    columnsAmong(chunk, some).forEach((bits, i) => {
      for (let j = 0, top = 0; j <= CHUNK; j++) {
        if ((bits >> j) & 1) continue;
        if (j > top) shape.rect(x + i, y + top, 1, j - top);
        top = j + 1;
      }
    });
  }
  return shape;
}

const outdoorsOf = once((/** @type {Server.Chunk} */ chunk) => squaresShape(chunk, chunk.outdoors ?? ""));

/** What is shown of a chunk. */
const shapeOf = once((/** @type {Server.Chunk} */ chunk) => {
  const shape = squaresShape(chunk, chunk.whole);
  for (const { points } of chunk.parts) {
    const part = new Path2D();
    for (const point of points) part.lineTo(...point);
    shape.addPath(part);
  }
  return shape;
});

/** The whole squares of a chunk that may have unknown ground beside them, and what lies round those. */
const rimOf = once((/** @type {Server.Chunk} */ chunk) => {
  const shown = shownColumns(chunk);
  /** @type {XY[]} */
  const squares = [];
  columnsAmong(chunk, chunk.whole).forEach((bits, i) => {
    const inner = (shown[i - 1] ?? 0) & (shown[i + 1] ?? 0) & (shown[i] << 1) & (shown[i] >> 1);
    for (let j = 0; j < CHUNK; j++) if (((bits & ~inner) >> j) & 1) squares.push([chunk.x + i, chunk.y + j]);
  });
  return {
    keys: squares.map((square) => keyOf(...square)),
    open: openBeside(squares, readChunk(chunk).faces),
    walled: chunk.walls.flatMap(behind),
  };
});

/** A chunk's walls. */
export const readChunk = once((/** @type {Server.Chunk} */ chunk) => {
  /** @type {Wall[]} */
  const walls = chunk.walls
    .filter(([kind]) => !OPENING_KINDS.includes(kind))
    .map(([kind, open, x0, y0, x1, y1]) => ({ kind, open, points: inOrder([x0, y0], [x1, y1]) }));
  /** @type {Wall[]} */
  const topped = (chunk.tops ?? []).map(([x0, y0, x1, y1, top]) => ({
    kind: "wall",
    points: inOrder([x0, y0], [x1, y1]),
    top,
  }));
  /** @type {Segment[]} */
  const faces = chunk.walls.filter(([, open]) => !open).map(([, , x0, y0, x1, y1]) => [x0, y0, x1, y1]);
  /** @param {Segment} face */
  const isEndless = ([x0, y0, x1, y1]) => {
    const middle = between([x0, y0], [x1, y1], 0.5);
    return !topped.some(({ points: [a, b] }) => apart(a, middle) + apart(middle, b) < apart(a, b) + 1e-4);
  };
  return {
    isEndless,
    faces,
    walls,
    topped,
    opaque: opaqueOf(
      chunk.walls.map(([kind, open, x0, y0, x1, y1]) => ({
        kind,
        open,
        points: [
          [x0, y0],
          [x1, y1],
        ],
      })),
    ),
  };
});

/** The walls that cast shadows, and those of them that no eye sees over. */
export const shadingWalls = once((/** @type {Server.Chunk[]} */ chunks) => {
  const read = chunks.filter(({ walls }) => walls.length).map(readChunk);
  return {
    opaque: read.flatMap(({ opaque }) => opaque),
    endless: read.flatMap(({ opaque, isEndless }) => opaque.filter(isEndless)),
  };
});

/**
 * Where the ground runs on, unwalled, into the unknown: the squares just past it, and a mask that fades there.
 * @param {Server.Chunk[]} chunks
 */
function softEdge(chunks) {
  const [rims, isShown, box] = [chunks.map(rimOf), shownIn(chunks), boundsOf(chunks)];
  const walled = new Set(rims.flatMap((rim) => rim.walled));
  const open = new Set(rims.flatMap((rim) => rim.open));
  const unknownBeside = (/** @type {number} */ key) =>
    [key - 1, key + 1, key - STRIDE, key + STRIDE].filter((near) => !isShown(...squareAt(near)));
  const frontier = rims
    .flatMap((rim) => rim.keys.flatMap(unknownBeside))
    .filter((key) => !walled.has(key) || open.has(key));
  const dark = new Set([...frontier, ...frontier.flatMap(unknownBeside)]);
  const fringe = new Path2D();
  for (const key of new Set(frontier)) fringe.rect(...squareAt(key), 1, 1);
  const grid = gridOver(grown(box, 2), EDGE_PIXELS);
  const darkAt = (/** @type {number} */ x, /** @type {number} */ y) => Number(dark.has(keyOf(x, y)));
  const amounts = rounded(grid, (x, y) => 1 - darkAt(x, y));
  const reached = spread(
    grid,
    chunks.flatMap((chunk) => readChunk(chunk).faces),
    darkAt,
  ); // No fading through a wall.
  const opacityAt = (/** @type {number} */ index) =>
    1 - (1 - eased(amounts[index], 0.36, 0.85)) * eased(reached[index], 0, 0.1);
  return { fringe, edge: painted(grid, (rgba, index) => (rgba[4 * index + 3] = 255 * opacityAt(index))) };
}

/** Some chunks as one piece of ground: its outline, its box, its edge, its heights, and the roofs over what is unknown. */
export const readGround = once((/** @type {Server.Chunk[]} */ chunks) => {
  const [shape, box] = [new Path2D(), boundsOf(chunks)];
  for (const chunk of chunks) shape.addPath(shapeOf(chunk));
  const [outdoors, open] = [new Path2D(), chunks.filter((chunk) => chunk.outdoors)];
  for (const chunk of open) outdoors.addPath(outdoorsOf(chunk));
  return {
    shape,
    outdoors: open.length ? outdoors : null,
    box,
    ...(isFar(box) ? { fringe: new Path2D(), edge: null } : softEdge(chunks)),
    relief: reliefOf(
      chunks.flatMap(({ heights = [] }) => heights),
      shownIn(chunks),
    ),
    roofs: chunks.flatMap(({ roofs = [] }) => roofs.flatMap(squaresIn)),
    roofHeight: chunks.find(({ roofs }) => roofs?.length)?.roofs?.[0][0] ?? Infinity,
  };
});

/**
 * Cut what has been drawn to the known ground, and blur its colours on into the squares beside it, so that
 * its edge can fade along a curve and not in steps.
 * @param {Pen} pen
 * @param {Viewport} viewport
 * @param {ReturnType<typeof readGround>} ground
 */
export function fringeGround(pen, viewport, { shape, fringe }) {
  Object.assign(pen, { globalCompositeOperation: "destination-in", fillStyle: "#000" }).fill(shape);
  const sheet = blankOver(viewport, Math.min(BLUR_DETAIL, viewport.density));
  drawSprite(sheet, { ...viewport, canvas: pen.canvas });
  sheet.globalCompositeOperation = "destination-over";
  for (const [x, y] of SIDES)
    sheet.drawImage(sheet.canvas, ...rectOf({ ...viewport, x: viewport.x + x / 2, y: viewport.y + y / 2 }));
  pen.save();
  pen.clip(fringe);
  pen.globalCompositeOperation = "destination-over";
  drawSprite(pen, { ...viewport, canvas: sheet.canvas });
  pen.restore();
  pen.globalCompositeOperation = "source-over";
}
