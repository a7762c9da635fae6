/** Paints what a player, or the party on the TV, has been sent. There is nothing else here to hide. */

import { LOOKS } from "../tables.js";
import { drawAreas, drawOverLight, drawUnderLight, hiddenBy, patchOfSquares } from "./areas.js";
import { boundsOf } from "./chunk-bits.js";
import { Nearby } from "./nearby.js";
import { drawRelief, drawRoofTiles, labelHeights, labelWallTops } from "./heights.js";
import { drawFeatures, foundDoors } from "./features.js";
import { maskedPicturePainter, Pictures } from "./map-picture.js";
import { drawOffscreenArrows } from "./offscreen-arrows.js";
import { drawRulers } from "./rulers.js";
import { drawAshes, drawFires, drawItem, drawWeather } from "./flames-and-weather.js";
import { carriedBy, Motion } from "./motion.js";
import { fringeGround, readChunk, readGround, shadingWalls } from "./remembered-ground.js";
import { readSight, SeenLight } from "./seen-light.js";
import { bytes, drawSprite, grown, lookUp, once, rectOf } from "./raster.js";
import { flagstones, turf } from "./textures.js";
import { openingsOf } from "./openings.js";
import { tokenPainter } from "./tokens.js";
import { drawUncharted } from "./uncharted.js";
import { drawGrid, drawWalls, shadeFeet } from "./walls.js";
import { centreOf } from "./points.js";

const patchOf = once(patchOfSquares);
const outdoorsOf = once((/** @type {Server.Weather} */ weather) => bytes(weather.outdoors));

/** On the TV, whose eyes it shows. @param {Pick<Token, "side" | "state">} token */
const isOfTheParty = ({ side, state }) => side === "ally" && state === "seen";

export class PlayerRenderer {
  /** @type {PartName[]} */
  stillParts = [
    "chunk",
    "tile",
    "painted",
    "sight",
    "areas",
    "ashes",
    "fires",
    "features",
    "items",
    "sources",
    "you",
    "creatures",
  ];
  #link;
  #drawPicture;
  #drawTokens;
  #nearby = new Nearby();
  #motion;
  /** @type {{from: unknown[], light: SeenLight, hidden: import("./areas.js").Patch[]} | undefined} */
  #sighted;

  /** @param {import("../link.js").Link<Server.PhoneView | Server.TvView>} link @param {() => void} repaint */
  constructor(link, repaint) {
    const pictures = new Pictures(repaint);
    this.#link = link;
    this.#drawPicture = maskedPicturePainter(pictures);
    this.#drawTokens = tokenPainter(pictures);
    this.#motion = new Motion(link);
  }

  bounds() {
    const chunks = this.#link.all("chunk");
    return chunks.length ? boundsOf(chunks) : null;
  }

  /** @param {Pen} pen @param {Viewport} viewport @param {number} seconds */
  still(pen, viewport, seconds) {
    const [parts, chunks] = [this.#link.parts, this.#link.all("chunk")];
    if (!parts.sight || !chunks.length) return undefined;
    const near = this.#nearby.chunks(chunks, viewport);
    const { daylight, seenAt } = readSight(parts.sight);
    if (!near.length) return void drawUncharted(pen, viewport, [], daylight);
    const [ground, tokens] = [readGround(near), this.#motion.follow(this.tokens(), seconds)];
    const { shape, box, fringe, edge, relief, roofs, roofHeight } = ground;
    const { opaque } = shadingWalls(chunks);
    const [patches, { light, hidden }] = [
      parts.areas.map(patchOf),
      this.#sightedIn(parts.sight, chunks, box),
    ];
    const walls = near.map((chunk) => readChunk(chunk).walls);
    const painted = Boolean(parts.painted);
    pen.save();
    pen.fillStyle = painted ? "#000" : flagstones();
    pen.fillRect(...rectOf(grown(box, 1)));
    if (painted) this.#drawPicture(pen, viewport, parts);
    else if (ground.outdoors) Object.assign(pen, { fillStyle: turf() }).fill(ground.outdoors);
    if (painted || ground.outdoors) drawGrid(pen, viewport, box);
    if (!painted) shadeFeet(pen, viewport, walls);
    fringeGround(pen, viewport, ground);
    drawUnderLight(pen, patches, opaque, painted);
    drawAshes(pen, viewport, parts.ashes, parts.fires);
    const halos = light.draw(pen, viewport, carriedBy(tokens));
    drawRelief(pen, viewport, relief);
    const shown = new Path2D(shape);
    shown.addPath(fringe);
    Object.assign(pen, { globalCompositeOperation: "destination-in", fillStyle: "#000" }).fill(shown);
    if (edge) drawSprite(pen, edge);
    drawRoofTiles(pen, roofs);
    const viewers = parts.you ? [parts.you] : parts.creatures.filter(isOfTheParty);
    if (viewers.some(({ feet = 0 }) => feet >= roofHeight)) {
      // From above, a roof hides the room that is remembered, but not what a companion sees in it.
      const unseen = roofs.filter((square) => !seenAt(...square));
      drawRoofTiles(pen, unseen, true);
    }
    pen.restore();
    drawUncharted(pen, viewport, walls, daylight);
    drawOverLight(pen, patches, opaque, painted);
    pen.globalAlpha = LOOKS.hidden_fog.opacity; // Fainter, since its light is not known.
    drawAreas(pen, hidden, opaque, painted);
    pen.globalAlpha = 1;
    drawWalls(pen, viewport, [...walls, ...this.#motion.swing([openingsOf(chunks)], seconds)], painted);
    drawWalls(pen, viewport, [foundDoors(parts.features)], painted);
    drawFeatures(pen, parts.features);
    for (const item of parts.items) drawItem(pen, item.point, item.color);
    return { halos, stirs: this.#motion.stirs(tokens, seconds) };
  }

  /** The light, and the fog that hides ground, worked out again only when they may differ. @param {Server.Sight} sight @param {Server.Chunk[]} chunks @param {Box} box */
  #sightedIn(sight, chunks, box) {
    const { sources, items, baked, areas, you } = this.#link.parts;
    const isViewer = (/** @type {Token} */ token) =>
      you ? String(token.key).startsWith("yours/") : isOfTheParty(token);
    const eyes = this.tokens()
      .filter(isViewer)
      .map(({ at, size }) => centreOf(at, size));
    const from = [sight, chunks, box, sources, areas, baked, String(eyes)];
    if (!this.#sighted?.from.every((part, index) => part === from[index])) {
      const ground = shadingWalls(chunks);
      const light = new SeenLight({ sight, sources, items, baked }, ground, eyes, box);
      const hidden = areas.flatMap((area) => hiddenBy(area, readSight(sight).seenAt, eyes, ground.opaque));
      this.#sighted = { from, light, hidden };
    }
    return this.#sighted;
  }

  /** @returns {Token[]} */
  tokens() {
    const { you, creatures = [], fight } = this.#link.parts;
    const acting = fight?.fighters.filter(({ current }) => current).map(({ at }) => String(at)) ?? [];
    /** @type {Map<string | null, number>} */
    const counts = new Map();
    for (const { name } of creatures) counts.set(name, (counts.get(name) ?? 0) + 1);
    const others = creatures.map((each) => {
      if (each.yours) return { ...each, key: `yours/${each.name}` };
      const isUnique = each.name && counts.get(each.name) === 1;
      const isActing = each.state !== "last known" && acting.includes(String(each.at));
      return {
        ...each,
        acting: isActing,
        key: isUnique ? each.name : null,
        caption: isUnique ? null : each.square,
      };
    });
    if (!you?.at) return others;
    const light = you.holds.find((gear) => gear.lit)?.color;
    const hiding = you.hiding ?? you.stealth_result !== null;
    return [
      ...others,
      {
        ...you,
        at: you.at,
        key: `yours/${you.name}`,
        side: "ally",
        light,
        selected: true,
        hiding,
        acting: you.turn?.current,
      },
    ];
  }

  /** @param {Pen} pen @param {Viewport} viewport @param {number} seconds */
  live(pen, viewport, seconds) {
    const { sight, fires, weather } = this.#link.parts;
    if (!sight) return {};
    const tokens = this.#motion.follow(this.tokens(), seconds);
    const near = this.#nearby.chunks(this.#link.all("chunk"), viewport);
    if (near.length) labelHeights(pen, viewport, readGround(near).relief, tokens);
    const topped = near.map((chunk) => readChunk(chunk).topped);
    labelWallTops(pen, viewport, topped, tokens);
    const drifts = [
      drawFires(pen, viewport, fires, seconds),
      weather && drawWeather(pen, viewport, weather.kind, lookUp(sight, outdoorsOf(weather)), seconds),
    ].some(Boolean);
    if (this.#link.parts.you) drawRulers(pen, viewport);
    this.#drawTokens(pen, viewport, tokens);
    drawOffscreenArrows(pen, viewport, tokens);
    return { drifts, walks: tokens.some(({ lag }) => lag) };
  }
}
