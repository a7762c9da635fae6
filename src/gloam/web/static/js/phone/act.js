/** A player's turn: tap a square to see the way there and what can be done to it, or drag the token. */

import { badge, COLORS, drawRoute, outlineSquare } from "../board/marks.js";
import { covers } from "../board/tokens.js";
import { aimed, examine } from "../square-actions.js";
import { LiveQuery } from "../link.js";
import { button, el, hint, row } from "../ui/dom.js";
import { menuButton } from "../ui/popups.js";
import { doorActions } from "./doors.js";
import { nearActions } from "./nearby-items.js";
import { squarePanel } from "./square.js";

/** @param {import("../screen.js").TableScreen} screen @returns {Tool} */
export function actTool(screen) {
  const route = new LiveQuery(screen.link, "route", () => screen.render());
  /** @type {XY | null} */
  let target = null;
  /** How the game last stood. A refused plan is dropped once it moves on. */
  let moment = "";
  const you = () => screen.parts.you;
  const markerAt = (/** @type {XY} */ square) =>
    screen.parts.creatures.find((/** @type {Token} */ each) => covers(each, square));

  /** @param {XY | null} square */
  function choose(square) {
    target = square && you().at && !covers(you(), square) && Math.min(...square) >= 0 ? square : null;
    route.ask(target && { name: you().name, to: target });
    screen.render();
  }

  /** @param {string} action @param {Json} [more] */
  const act = (action, more = {}) => screen.act({ action, name: you().name, ...more });

  /** An action that takes the typed die. @param {string} action @param {Json} [more] */
  const roll = (action, more = {}) =>
    screen.roll({ action, name: you().name, ...more }, you().stealth_result !== null);

  /** @param {Json} [manner] */
  function go(manner = {}) {
    if (target) roll("move", { path: [target], ...manner });
    choose(null);
  }

  function turnPanel() {
    const { name, stealth_result: result } = you();
    const move = async () => choose(await screen.pick("Move to which square?"));
    const attack = aimed(screen, "Attack", "Attack which square?", (target) => ({
      action: "attack",
      name,
      target,
    }));
    const more = () => [
      { label: "Hide, calling out", run: () => roll("hide", { shout: true }) },
      { label: "Examine this square", run: () => examine(screen, name, you().at) },
      { label: "Speak", run: () => act("speak") },
      { label: "Whisper", run: () => act("speak", { whisper: true }) },
      result !== null && { label: "Stop hiding", run: () => act("unhide") },
      { label: "Let go", run: () => act("release") },
    ];
    const actions = [
      { label: "Move", icon: "walk", run: move },
      { label: "Hide", icon: "hidden", run: () => roll("hide") },
      { label: "Search", icon: "search", run: () => roll("search") },
      { ...attack, icon: "sword" },
    ];
    return [
      el(
        "div",
        { class: "pad" },
        actions.map((action) => button(action)),
      ),
      row([...doorActions(screen, you(), 1), ...nearActions(screen)].map((action) => button(action))),
      row(
        el("span", { class: "quiet grow" }, "Tap a square, or drag your token."),
        screen.die.field(screen.parts.die),
        menuButton("More actions", more),
      ),
    ];
  }

  function panel() {
    if (!you().at) return hint("You are not on the map yet.");
    if (!target) return turnPanel();
    return squarePanel(screen, {
      square: target,
      marker: markerAt(target),
      route,
      go,
      cancel: () => choose(null),
    });
  }

  return {
    name: "Act",
    icon: "walk",
    panel,
    reset: () => choose(null),
    update() {
      const now = String([you().at, screen.parts.round, screen.link.all("log").map(({ seq }) => seq)]);
      const isRefused = target && route.problem && !markerAt(target);
      if (target && (now !== moment || route.answer)) choose(isRefused ? null : target);
      moment = now;
    },
    tap({ square }) {
      screen.take("Act");
      if (String(square) === String(target) && route.answer) go();
      else choose(square);
    },
    grab({ square }) {
      if (!you().at || !covers(you(), square)) return undefined;
      return {
        move: (to) => String(to.square) !== String(target) && choose(to.square),
        drop: () => go(),
        cancel: () => choose(null),
      };
    },
    draw(pen, viewport) {
      if (!target || !you().at) return;
      if (route.answer) drawRoute(pen, viewport, [you().at, ...route.answer], you().size);
      outlineSquare(
        pen,
        viewport,
        target,
        1,
        route.problem && !markerAt(target) ? COLORS.bad : COLORS.accent,
      );
      if (route.answer)
        badge(pen, viewport, [target[0] + 0.5, target[1]], String(route.answer.length), { down: -12 });
    },
  };
}
