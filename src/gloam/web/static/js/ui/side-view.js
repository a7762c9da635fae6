/** A viewer and its target from the side, with the lines between them and what those clear or hit. */

import { feetOf, inFeet } from "./feet.js";
import { svg } from "./icons.js";
import { labelsAmong } from "../board/token-labels.js";

const [WIDTH, HEIGHT] = [360, 132];
const MARGIN = { left: 34, right: 4, top: 6, bottom: 10 };
const LEAST_GAP_BETWEEN_LABELS = 12;
/** Heights are stretched at most this much, so that a low wall shows on a long line. */
const MOST_STRETCH = 3;

/** The heights that the picture must hold, the most telling first. @param {Server.SideView} view */
const heightsIn = ({ viewer, target, bodies, ground, walls, roofs }) => [
  ...[target.feet, viewer.feet],
  ...walls.flatMap(({ top }) => top ?? []),
  ...[...ground, ...roofs].map(([, , height]) => height),
  ...bodies.map(({ feet }) => feet),
];

/** How the view's squares become the picture's pixels. @param {Server.SideView} view @param {number} tallest */
function frameOf(view, tallest) {
  const [bodies, heights] = [[view.viewer, view.target, ...view.bodies], heightsIn(view)];
  const first = Math.min(0, ...bodies.map(({ start }) => start)) - 0.3;
  const last = Math.max(view.length, ...bodies.map(({ start, size }) => start + size)) + 0.3;
  const lowest = Math.min(...heights);
  const highest = Math.max(...heights, ...bodies.map(({ feet, size }) => feet + size)) + 0.3;
  const fitsUp = (tallest - MARGIN.top - MARGIN.bottom) / (highest - lowest);
  const across = Math.min((WIDTH - MARGIN.left - MARGIN.right) / (last - first), MOST_STRETCH * fitsUp, 44);
  const up = Math.min(fitsUp, MOST_STRETCH * across, Math.max(across, 22));
  const left = (WIDTH + MARGIN.left - MARGIN.right - across * (last - first)) / 2;
  const height = up * (highest - lowest) + MARGIN.top + MARGIN.bottom;
  return {
    height,
    across,
    up,
    x: (/** @type {number} */ along) => left + (along - first) * across,
    y: (/** @type {number} */ level) => MARGIN.top + (highest - level) * up,
  };
}

/** A rule and a figure for each height that there is room to name. @param {Server.SideView} view @param {ReturnType<typeof frameOf>} frame */
function scale(view, { y }) {
  /** @type {number[]} */
  const named = [];
  for (const height of heightsIn(view))
    if (named.every((other) => Math.abs(y(other) - y(height)) >= LEAST_GAP_BETWEEN_LABELS))
      named.push(height);
  return named.flatMap((height) => [
    svg("path", { class: "rule", d: `M${MARGIN.left} ${y(height)}H${WIDTH}` }),
    svg(
      "text",
      { class: "height", x: MARGIN.left - 3, y: y(height) },
      `${feetOf(height)} ft`.replace("-", "−"),
    ),
  ]);
}

/**
 * @param {Server.SideView} view
 * @param {string | null} viewerName
 * @param {string | null} targetName
 * @param {(string | null)[]} names Of all who are on the map, so that each is lettered as its token is.
 */
export function sideView(view, viewerName, targetName, names, tallest = HEIGHT) {
  const labelOf = labelsAmong(names);
  const frame = frameOf(view, tallest);
  const { x, y, across, up, height } = frame;
  const ground = view.ground.map(([from, to, level], index) => {
    const [left, right] = [index ? x(from) : MARGIN.left, index < view.ground.length - 1 ? x(to) : WIDTH];
    return `L${left} ${y(level)}H${right}`;
  });
  /** @type {(body: Server.SideView["viewer"], name: string | null, role: string) => Element[]} */
  const figure = ({ start, size, feet }, name, role) => {
    const box = { x: x(start), y: y(feet + size), width: size * across, height: size * up };
    const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const hasRoom = Math.min(box.width, box.height) >= 11;
    return [svg("rect", { class: role, rx: 2, ...box }), svg("text", middle, hasRoom ? labelOf(name) : "")];
  };
  const blocked = view.lines.filter((line) => line.blocked).length;
  const blockedOnTop = [...view.lines].sort((one, other) => Number(one.blocked) - Number(other.blocked));
  const verdict =
    view.lines.length > 1
      ? `${blocked} of the ${view.lines.length} lines shown are blocked.`
      : `The line between their centres is ${blocked ? "blocked" : "clear"}.`;
  const label =
    `From the side: ${viewerName}'s feet are at ${inFeet(view.viewer.feet)}, and the target's at ` +
    `${inFeet(view.target.feet)}. ${verdict}`;
  return svg(
    "svg",
    { class: "side-view", viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": label },
    ...scale(view, frame),
    ...view.areas.map(({ kind, group, start, end, low, high }) => {
      const top = high === null ? 0 : Math.max(y(high), 0);
      const box = { x: x(start), y: top, width: x(end) - x(start), height: Math.max(y(low) - top, 0) };
      return svg("rect", { class: `area ${group}`, ...box }, svg("title", {}, kind));
    }),
    ...view.walls.map(({ at, top }) =>
      svg("path", { class: "wall", d: `M${x(at)} ${height}V${top === null ? 0 : y(top)}` }),
    ),
    svg("path", { class: "ground", d: `M${MARGIN.left} ${height}${ground.join("")}V${height}` }),
    ...view.roofs.map(([from, to, level]) =>
      svg("path", { class: "roof", d: `M${x(from)} ${y(level)}H${x(to)}` }),
    ),
    ...view.bodies.flatMap((body) => figure(body, body.name, "body")),
    ...blockedOnTop.map(({ start, end, blocked }) =>
      svg("path", {
        class: blocked ? "blocked" : "clear",
        d: `M${x(start[0])} ${y(start[1])}L${x(end[0])} ${y(end[1])}`,
      }),
    ),
    ...figure(view.viewer, viewerName, "viewer"),
    ...figure(view.target, targetName, "target"),
  );
}
