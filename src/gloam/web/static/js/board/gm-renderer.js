/** Paints a whole floor for the GM. */

import { drawOverLight, drawUnderLight } from "./areas.js";
import { drawFeatures } from "./features.js";
import { drawWholePicture, Pictures } from "./map-picture.js";
import { drawAshes, drawFires, drawItem, drawWeather } from "./flames-and-weather.js";
import { drawRelief, labelHeights, labelWallTops, reliefOf } from "./heights.js";
import { lightFloor, opaqueOn } from "./gm-light.js";
import { carriedBy, Motion } from "./motion.js";
import { COLORS } from "./marks.js";
import { around, once, overlaps, rectOf, valuesOf } from "./raster.js";
import { drawShroud } from "./shroud.js";
import { flagstones, turf } from "./textures.js";
import { shifted } from "./points.js";
import { drawAltitude, tokenPainter } from "./tokens.js";
import { drawGrid, drawWalls, shadeFeet } from "./walls.js";

/** A raster's squares as a path, with a rectangle for each run down a column. */
export const shapeOf = once((/** @type {Server.RasterJson} */ raster) => {
  const [path, inside] = [new Path2D(), valuesOf(raster)];
  for (let x = raster.x; x < raster.x + raster.width; x++) {
    for (let y = raster.y, top = y; y <= raster.y + raster.height; y++) {
      if (inside(x, y)) continue;
      if (y > top) path.rect(x, top, 1, y - top);
      top = y + 1;
    }
  }
  return path;
});

const rockOf = once((/** @type {Server.Floor} */ floor) => {
  const path = new Path2D();
  for (const [x, y, width, height] of floor.solids) path.rect(x, y, width, height);
  return path;
});

/** It is kept for each floor and its heights, since the floor's edge is no ledge. */
const reliefOn = once((/** @type {Server.Floor} */ { width, height }) =>
  once((/** @type {import("./heights.js").Level[]} */ levels) =>
    reliefOf(levels, (x, y) => x >= 0 && y >= 0 && x < width && y < height),
  ),
);

const patchOf = once((/** @type {Server.GmArea} */ { record, group, mask }) => ({
  kind: record.kind ?? "",
  group: group ?? "",
  box: mask,
  amountAt: valuesOf(mask),
}));

/** The bestiary may leave out a key that has its usual value. @param {{record: Server.Creature, holds?: Gear[], bloodied?: boolean}} creature @returns {Token} */
export function tokenOf({ record, holds = [], bloodied }) {
  const { id, name, at, size = 1, picture, conditions, stealth_result = null, altitude } = record;
  const side = record.side === "party" ? "ally" : record.side === "neutral" ? "neutral" : "enemy";
  const light = holds.find((gear) => gear.lit)?.color;
  return {
    key: id,
    name,
    at,
    size,
    side,
    picture,
    conditions,
    bloodied,
    altitude,
    light,
    hiding: stealth_result !== null,
  };
}

export class GmRenderer {
  /** @type {PartName[]} */
  stillParts = [
    "floor",
    "art",
    "background",
    "outdoors",
    "area",
    "ashes",
    "fires",
    "features",
    "item",
    "light",
    "walls",
    "heights",
  ];
  /** The editor's way of drawing walls. @type {Tool["draw"] | null} */
  tracer = null;
  /** Whether light, weather and the shroud are drawn. */
  lit = true;
  #link;
  #pictures;
  #drawTokens;
  #selection;
  #motion;

  /** @param {import("../link.js").Link<Server.GmView>} link @param {() => void} repaint @param {Set<number>} selection */
  constructor(link, repaint, selection) {
    this.#link = link;
    this.#pictures = new Pictures(repaint);
    this.#selection = selection;
    this.#motion = new Motion(link);
    this.#drawTokens = tokenPainter(this.#pictures);
  }

  bounds() {
    const { floor } = this.#link.parts;
    return floor ? { x: 0, y: 0, width: floor.width, height: floor.height } : null;
  }

  /** @param {Pen} pen @param {Viewport} viewport @param {number} seconds */
  still(pen, viewport, seconds) {
    const [link, box] = [this.#link, this.bounds()];
    if (!box) return undefined;
    const { floor, art, rock, outdoors, ashes, fires, heights } = link.parts;
    const [tokens, walls] = [this.#tokens(seconds), link.all("walls")];
    const opaque = opaqueOn(rock)(walls);
    const painted = Boolean(floor.picture && art?.levels);
    const areas = link.all("area");
    const patches = areas.filter(({ group }) => group).map(patchOf);
    pen.save();
    pen.beginPath();
    pen.rect(...rectOf(box));
    pen.clip();
    Object.assign(pen, { fillStyle: painted ? "#1a1a1e" : flagstones() }).fill();
    if (floor.picture && art?.levels)
      drawWholePicture(pen, viewport, this.#pictures, floor.picture, art.levels);
    else if (outdoors && (floor.sky || floor.weather))
      Object.assign(pen, { fillStyle: turf() }).fill(shapeOf(outdoors));
    if (painted || outdoors) drawGrid(pen, viewport, box);
    if (!painted) shadeFeet(pen, viewport, [rock, ...walls]);
    drawUnderLight(pen, patches, opaque, painted);
    drawAshes(pen, viewport, ashes, fires);
    const halos = this.lit ? lightFloor(pen, viewport, link, carriedBy(tokens)) : [];
    if (heights) drawRelief(pen, viewport, reliefOn(floor)(heights));
    pen.globalAlpha = 0.8;
    drawOverLight(pen, patches, opaque, painted);
    pen.globalAlpha = 0.22;
    for (const { record, mask } of areas) {
      if (record.light !== null) Object.assign(pen, { fillStyle: COLORS.accent }).fill(shapeOf(mask));
    }
    Object.assign(pen, { globalAlpha: painted ? 0.45 : 1, fillStyle: "#161821" }).fill(rockOf(floor));
    pen.restore();
    if (this.lit) drawShroud(pen, viewport, floor);
    drawWalls(pen, viewport, [rock, ...(this.tracer ? [] : this.#motion.swing(walls, seconds))], painted);
    this.tracer?.(pen, viewport);
    drawFeatures(pen, link.parts.features);
    for (const { record, lit, color } of link.all("item")) {
      const { point, altitude } = record;
      if (!overlaps(around(point, 1), viewport)) continue;
      drawItem(pen, point, (lit && color) || null);
      if (altitude) drawAltitude(pen, viewport, { at: shifted(point, [-0.5, -0.5]), size: 1, altitude });
    }
    return { halos, stirs: this.#motion.stirs(tokens, seconds) };
  }

  /** @param {number} seconds */
  #tokens(seconds) {
    const { floor, fight } = this.#link.parts;
    const tokens = this.#link
      .all("creature")
      .filter(({ record }) => !record.offstage && record.floor === floor.name)
      .map((creature) => ({
        ...tokenOf(creature),
        selected: this.#selection.has(creature.record.id),
        acting: fight?.acting.includes(creature.record.id),
      }));
    return this.#motion.follow(tokens, seconds);
  }

  /** @param {Pen} pen @param {Viewport} viewport @param {number} seconds */
  live(pen, viewport, seconds) {
    const { floor, fires, outdoors, heights } = this.#link.parts;
    if (!floor) return {};
    const tokens = this.#tokens(seconds);
    if (heights) labelHeights(pen, viewport, reliefOn(floor)(heights), tokens);
    labelWallTops(pen, viewport, this.#link.all("walls"), tokens);
    const weather = this.lit && floor.weather;
    const drifts = [
      drawFires(pen, viewport, fires, seconds),
      weather && outdoors && drawWeather(pen, viewport, weather, valuesOf(outdoors), seconds),
    ].some(Boolean);
    this.#drawTokens(pen, viewport, tokens);
    return { drifts, walks: tokens.some(({ lag }) => lag) };
  }
}
