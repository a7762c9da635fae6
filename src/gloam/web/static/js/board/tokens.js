/** Creatures on the map. Sides differ in their rims, and what is not seen is hollow and dashed. */

import { LOOKS } from "../tables.js";
import { feetOf } from "../ui/feet.js";
import { portraitUrl } from "./map-picture.js";
import { glow } from "./flames-and-weather.js";
import { COLORS, inPixels, setFont, STATE_COLORS, tag } from "./marks.js";
import { around, boxOf, overlaps, rectOf } from "./raster.js";
import { centreOf, shifted } from "./points.js";
import { stacked } from "./stacks.js";
import { labelsAmong, partsOf } from "./token-labels.js";

const ALOFT = "#a8dcff";
const LEAST_PIXELS_FOR_UNIT = 52;

/**
 * A circle for a friend, an octagon for a foe, and a rounded square for a bystander.
 * @param {string | null} side
 * @param {number} radius
 */
function rim(side, radius) {
  const path = new Path2D();
  if (side === "enemy") {
    for (let corner = 0.5; corner < 8; corner++) {
      const angle = (corner * Math.PI) / 4;
      path.lineTo(1.05 * radius * Math.cos(angle), 1.05 * radius * Math.sin(angle));
    }
    path.closePath();
  } else path.roundRect(-radius, -radius, 2 * radius, 2 * radius, radius * (side === "neutral" ? 0.5 : 1));
  return path;
}

/** Red rises over the lower half of its face. @param {Pen} pen @param {Path2D} shape @param {number} radius */
function drawBlood(pen, shape, radius) {
  const blood = pen.createLinearGradient(0, 0, 0, radius);
  blood.addColorStop(0, "#ff1a1a00");
  blood.addColorStop(0.45, "#ff1a1ad0");
  Object.assign(pen, { fillStyle: blood }).fill(shape);
}

/** An arrowhead over the creature whose turn it is. @param {Pen} pen @param {number} radius */
function drawPointer(pen, radius) {
  const [side, tip] = [Math.max(radius * 0.36, 6), -radius - 4];
  const head = new Path2D(`M0 ${tip}l${side} ${-1.3 * side}h${-2 * side}z`);
  pen.setLineDash([]);
  Object.assign(pen, { strokeStyle: "#000a", lineWidth: 3, lineJoin: "round" }).stroke(head);
  Object.assign(pen, { fillStyle: COLORS.accent }).fill(head);
}

/** The higher it flies, the further off and the softer its shadow. @param {Pen} pen @param {Token} token */
function drawShadow(pen, { at, size, altitude = 0 }) {
  const { drift, highest } = LOOKS.heights.flier;
  const share = Math.sqrt(Math.min(altitude / highest, 1));
  const [[x, y], radius] = [centreOf(at, size).map((part) => part + drift * (0.3 + 0.7 * share)), size / 2];
  const shade = pen.createRadialGradient(x, y, radius * (0.75 - 0.25 * share), x, y, radius);
  shade.addColorStop(0, "#000000b0");
  shade.addColorStop(1, "#00000000");
  Object.assign(pen, { fillStyle: shade }).fillRect(...rectOf(around([x, y], radius)));
}

/** Along its top, or over whatever is there already. @param {Pen} pen @param {Viewport} viewport @param {Pick<Token, "at" | "size" | "altitude">} token */
export function drawAltitude(pen, viewport, token, isTaken = false) {
  const { altitude = 0 } = token;
  const size = Math.max(token.size, 1); // One that has shrunk in a stack keeps a badge that can be read.
  const shrunkBy = size - token.size; // Its badge goes to its left, clear of the next in the stack.
  const [x, y] = [token.at[0] - 1.3 * shrunkBy, token.at[1] - shrunkBy / 12];
  const lift = Math.min(size * 0.38, 18 * viewport.pixel) * (isTaken ? 1 : shrunkBy ? 0.45 : 0);
  const text = `${feetOf(altitude)}${size / viewport.pixel < LEAST_PIXELS_FOR_UNIT ? "" : " ft"}`;
  tag(pen, viewport, { at: [x, y - lift], size }, text, { icon: "up", color: ALOFT, top: true });
}

/** A square of a large flier that is free, if a smaller creature is drawn over its top row. @param {Token} token @param {Token[]} tokens */
function placeForBadge({ at, size, altitude }, tokens) {
  if (!altitude || size < 2) return undefined;
  const isFree = (/** @type {Box} */ box) => !tokens.some((it) => it.size < size && overlaps(boxOf(it), box));
  if (isFree({ ...boxOf({ at, size }), height: 1 })) return undefined;
  const steps = [...Array(Math.floor(size)).keys()];
  const places = steps.flatMap((y) => steps.map((x) => ({ at: shifted(at, [x, y]), size: 1 })));
  return places.find((place) => isFree(boxOf(place)));
}

/** A picture leaves no room for letters, so its number goes on a disc at its left. @param {Pen} pen @param {string} number @param {number} radius */
function drawNumber(pen, number, radius) {
  const half = Math.min(Math.max(radius * 0.36, 6), 11);
  pen.beginPath();
  pen.arc(half * 0.8 - radius, 0, half, 0, 7);
  Object.assign(pen, { fillStyle: COLORS.paper }).fill();
  setFont(pen, `700 ${half * 1.4}px`);
  Object.assign(pen, { fillStyle: "#fff" }).fillText(number, half * 0.8 - radius, 0.5, half * 1.7);
}

/** @param {Pen} pen @param {Viewport} viewport @param {Token} token @param {HTMLImageElement} [portrait] @param {ReturnType<typeof labelsAmong>} [labelOf] */
export function drawToken(pen, viewport, token, portrait, labelOf = labelsAmong([])) {
  const { at, size, side, state = "seen", conditions = [] } = token;
  const radius = Math.max((size / 2 - 0.09) / viewport.pixel, 4);
  const { edge, face } = side ? LOOKS.sides[side] : { ...LOOKS.sides.unknown, edge: STATE_COLORS[state] };
  const [shape, ghostly] = [rim(side, radius), state !== "seen" || token.hiding];
  inPixels(pen, viewport, centreOf(at, size), () => {
    if (token.selected)
      Object.assign(pen, { strokeStyle: COLORS.accent, lineWidth: 2.5 }).stroke(rim(side, radius + 5));
    pen.globalAlpha *= state === "last known" || conditions.includes("down") ? 0.55 : 1;
    Object.assign(pen, { strokeStyle: "#00000060", lineWidth: radius * 0.16 + 3 }).stroke(shape);
    Object.assign(pen, { fillStyle: ghostly ? `${face}a0` : face }).fill(shape);
    if (portrait && state === "seen") {
      pen.save();
      pen.clip(shape);
      pen.drawImage(portrait, -radius, -radius, 2 * radius, 2 * radius);
      pen.restore();
    } else if (radius > 7) {
      const text = labelOf(token.name);
      setFont(pen, `600 ${radius * (text.length > 2 ? 0.72 : 0.88)}px`);
      Object.assign(pen, { fillStyle: "#fff" }).fillText(text, 0, radius * 0.05);
    }
    if (token.bloodied) drawBlood(pen, shape, radius);
    if (ghostly) pen.setLineDash([radius * 0.3, radius * 0.22]);
    Object.assign(pen, { strokeStyle: edge, lineWidth: Math.max(radius * 0.11, 1.5) }).stroke(shape);
    const { number } = partsOf(token.name);
    if (portrait && state === "seen" && number && radius > 7) drawNumber(pen, number, radius);
    if (token.acting) drawPointer(pen, radius);
  });
  if (token.light) {
    const corner = /** @type {XY} */ ([at[0] + size - 0.17, at[1] + 0.17]);
    glow(pen, corner, 0.34, token.light, 1);
    glow(pen, corner, 0.13, "#ffffff", 1);
  }
  if (state !== "seen") tag(pen, viewport, token, "", { icon: state, color: STATE_COLORS[state], top: true });
  else if (conditions.length)
    tag(pen, viewport, token, conditions[0] + (conditions.length > 1 ? "+" : ""), { top: true });
  else if (token.hiding && side === "ally")
    tag(pen, viewport, token, "", { icon: "hidden", color: STATE_COLORS.hidden, top: true });
  const isTagged = state !== "seen" || conditions.length > 0 || Boolean(token.hiding && side === "ally");
  if (token.altitude) drawAltitude(pen, viewport, { ...token, ...token.badgePlace }, isTagged);
  if (token.caption) tag(pen, viewport, token, token.caption);
}

/**
 * Draws tokens, each as far along its way as it has got.
 * @param {import("./map-picture.js").Pictures} pictures
 * @returns {(pen: Pen, viewport: Viewport, tokens: Token[]) => void}
 */
export function tokenPainter(pictures) {
  return (pen, viewport, tokens) => {
    const shown = stacked(tokens)
      .map(({ creature, at, size }) => ({ ...creature, at: shifted(at, creature.lag ?? [0, 0]), size }))
      .filter((token) => overlaps(boxOf(token), viewport));
    for (const token of shown) if (token.altitude && token.state !== "last known") drawShadow(pen, token);
    const labelOf = labelsAmong(tokens.map(({ name }) => name));
    for (const token of shown) {
      const portrait = token.picture ? pictures.get(portraitUrl(token.picture)) : undefined;
      drawToken(pen, viewport, { ...token, badgePlace: placeForBadge(token, shown) }, portrait, labelOf);
    }
  };
}
