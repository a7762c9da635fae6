/** The GM's first tool: select a creature, point at another for the ruling, and drag to move. */

import { COLORS, line, STATE_COLORS, tag } from "../board/marks.js";
import { overlaps } from "../board/raster.js";
import { roofsAfterSky } from "../editor/roofs.js";
import { Enquiry } from "../link.js";
import { el, part, show } from "../ui/dom.js";
import { menu } from "../ui/popups.js";
import { reasonList, stateTag } from "../ui/rulings.js";
import { penalty } from "../ui/words.js";
import { creatureMenu } from "./creature-deeds.js";
import { BoxDrag, TokenDrag } from "./drags.js";
import { doorDeeds, drawHandles, openingAt, squareMenu } from "./map-deeds.js";
import { pairDeeds } from "./pair-deeds.js";
import { playPanel } from "./play-panel.js";

/** The few letters of a ruling that fit on a token. @param {string} summary */
const figureOf = (summary) =>
  /^0(,|$)/.test(summary) ? "±0" : (summary.match(/^(dis|adv|\d+%)|[−+]\d+/)?.[0] ?? "");

/** @param {import("./screen.js").GmScreen} screen @returns {Tool} */
export function playTool(screen) {
  const [outlook, ruling] = ["outlook", "ruling"].map(
    (name) => new Enquiry(screen.link, name, () => screen.render()),
  );
  const [tokenDrag, boxDrag] = [new TokenDrag(screen), new BoxDrag(screen)];
  const drawNewRoofs = roofsAfterSky(screen);
  /** The name of the creature that is pointed at. @type {string | undefined} */
  let pointed;

  /** @param {string | undefined} name */
  function point(name) {
    const viewer = screen.viewer?.record.name;
    if (name !== pointed) ruling.ask(null);
    pointed = name;
    ruling.ask(
      viewer && name && name !== viewer
        ? { viewer, target: name, attack: screen.manner.attack || null }
        : null,
    );
    screen.render();
  }

  /** @param {Pen} pen @param {View} view */
  function drawRulings(pen, view) {
    for (const [from, to, blocked] of ruling.answer?.lines ?? []) {
      line(pen, view, [from, to], blocked ? COLORS.bad : COLORS.good, {
        dashed: blocked,
        width: 1.5,
        under: true,
      });
    }
    const records = new Map(screen.figures.map(({ record }) => [record.name, record]));
    for (const { target, state, summary, line_of_sight } of /** @type {Ruling[]} */ (outlook.answer ?? [])) {
      const { at, size } = records.get(target) ?? {};
      if (!at || !overlaps({ x: at[0], y: at[1], width: size, height: size }, view)) continue;
      if (line_of_sight || state === "seen")
        tag(pen, view, { at, size }, figureOf(summary), { icon: state, color: STATE_COLORS[state] });
    }
  }

  screen.renderers.push(() => {
    const found = ruling.answer;
    const heading =
      found &&
      el(
        "header",
        {},
        el("h3", {}, `${found.viewer} → ${found.target}`, el("small", {}, found.attack_kind)),
        stateTag(found.state),
        el("strong", {}, penalty(found)),
      );
    show(
      part("ruling"),
      tokenDrag.underWay ? tokenDrag.panel() : found && [heading, reasonList(found.reasons)],
    );
    // The card keeps to the side of the map that the pointer is not on.
    const across = (tokenDrag.underWay?.to ?? screen.cursor)?.[0] ?? Infinity;
    part("ruling").classList.toggle("right", across < screen.board.camera.x);
  });
  screen.link.listen(() => screen.isPlaying && screen.tool !== tool && tool.update?.());

  /** @type {Tool} */
  const tool = {
    name: "Play",
    icon: "pointer",
    key: "1",
    panel: () => playPanel(screen, outlook.answer ?? [], point),
    reset: () => screen.select([]),
    update() {
      const viewer = screen.viewer?.record.name;
      if (outlook.answer?.[0]?.viewer !== viewer) outlook.ask(null);
      outlook.ask(viewer ? { viewer, attack: screen.manner.attack || null } : null);
      point(pointed);
    },
    hover(at) {
      const name = at ? screen.figureAt(at.square)?.record.name : undefined;
      if (name !== pointed) point(name);
    },
    tap({ point, square, shift }) {
      const [figure, opening, group] = [screen.figureAt(square), openingAt(screen, point), screen.selected];
      if (opening) doorDeeds(screen, opening)[0].run();
      else if (!shift) screen.select(figure ? [figure] : []);
      else if (figure)
        screen.select(group.includes(figure) ? group.filter((each) => each !== figure) : [...group, figure]);
    },
    grab(from) {
      const figure = screen.figureAt(from.square);
      if (figure && !screen.selected.includes(figure)) screen.select([figure]);
      point(undefined);
      if (figure) return tokenDrag.start(figure, from);
      const within = (/** @type {Box} */ box) =>
        screen.figures.filter(({ record: { at, size } }) =>
          overlaps({ x: at[0], y: at[1], width: size, height: size }, box),
        );
      return from.shift ? boxDrag.start(from, (box) => screen.select(within(box))) : undefined;
    },
    menu({ point, square, client }) {
      const [figure, opening, viewer] = [screen.figureAt(square), openingAt(screen, point), screen.viewer];
      if (opening) return menu(client, doorDeeds(screen, opening));
      if (!figure) return screen.isOnMap(square) ? menu(client, squareMenu(screen, square)) : undefined;
      if (viewer && viewer !== figure) {
        const [name, target] = [viewer.record.name, figure.record.name];
        return menu(client, [
          `${name} → ${target}`,
          ...pairDeeds(screen, name, target),
          { label: "This square", submenu: squareMenu(screen, square).slice(1) },
          {
            label: `More for ${target}`,
            key: "›",
            run: () => (screen.select([figure]), menu(client, creatureMenu(screen))),
          },
        ]);
      }
      if (!screen.selected.includes(figure)) screen.select([figure]);
      menu(client, [
        ...creatureMenu(screen),
        { label: "This square", submenu: squareMenu(screen, square).slice(1) },
      ]);
    },
    draw(pen, view) {
      drawHandles(screen, pen, view);
      if (!tokenDrag.underWay) drawRulings(pen, view);
      screen.lightOverlay.draw(pen, view);
      drawNewRoofs(pen, view);
      tokenDrag.draw(pen, view);
      boxDrag.draw(pen, view);
    },
  };
  return tool;
}
