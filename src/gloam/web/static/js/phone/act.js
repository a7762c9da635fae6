/** A player's turn: tap a square to see the way there and what can be done to it, or drag the token. */

import { badge, COLORS, drawRoute, outlineSquare } from "../board/marks.js";
import { arrowAt } from "../board/offscreen-arrows.js";
import { covers, pickedAt } from "../board/stacks.js";
import { examine } from "../square-actions.js";
import { aimedSearch, lengthOf, ownActions, titleOf } from "../terms.js";
import { button, div, el, hint, row, toggle } from "../ui/dom.js";
import { inFeet } from "../ui/feet.js";
import { menuButton } from "../ui/popups.js";
import { TAP } from "../ui/words.js";
import { actAs } from "./companions.js";
import { doorActions, doorsBeside, watchDoorsInReach } from "./doors.js";
import { stairsActions } from "./features.js";
import { movedText } from "./fight.js";
import { nearActions } from "./nearby-items.js";
import { nameOrSquare, squarePanel } from "./square.js";

/** @param {PhoneScreen} screen @returns {Tool} */
export function actTool(screen) {
  const route = screen.query("route");
  const ruling = screen.query("own_ruling");
  const doorsInReach = watchDoorsInReach(screen);
  /** @type {XY | null} */
  let target = null;
  /** The altitude of the creature that is meant, where several share the square. */
  let meant = 0;
  let ruledOn = "";
  /** How the game last stood. A refused plan is dropped once it moves on. */
  let moment = "";
  /** The part of the map that was last drawn. @type {Viewport | undefined} */
  let inView;
  let isDragged = false;
  const you = () => screen.parts.you;
  /** The player's creatures that sneak as they fly up and down. @type {Map<string, boolean>} */
  const sneaksAloft = new Map();
  screen.altitude.sneaks = (name) => sneaksAloft.get(name) ?? false;
  const markersAt = (/** @type {XY} */ square) =>
    screen.parts.creatures.filter((each) => covers(each, square));
  const markerAt = (/** @type {XY} */ square) =>
    markersAt(square).find(({ altitude = 0 }) => altitude === meant) ?? markersAt(square).at(0);

  /** @param {XY | null} square */
  function choose(square) {
    const isOwn =
      square && covers(you(), square) && !markersAt(square).some((each) => each.feet !== you().feet);
    target = square && you().at && !isOwn && Math.min(...square) >= 0 ? square : null;
    route.ask(target && !covers(you(), target) ? { name: you().name, to: target } : null);
    askForRuling();
    screen.render();
  }

  function askForRuling() {
    const marker = target && markerAt(target);
    if (String([target, meant]) !== ruledOn) ruling.ask(null);
    ruledOn = String([target, meant]);
    if (!marker?.ruling) return ruling.ask(null);
    const called = nameOrSquare(screen, marker);
    const isClear = typeof called === "string" || markersAt(called).length === 1;
    ruling.ask(isClear ? { viewer: you().name, target: called } : null);
  }

  /** @param {Partial<Page.MoveCommand>} [manner] */
  function go(manner = {}) {
    if (target && !covers(you(), target))
      screen.roll({ action: "move", name: you().name, path: [target], ...manner });
    choose(null);
  }

  /** Opening the door that a square lies behind, if there is just one. @param {XY} square */
  function doorInTheWay(square) {
    const shut = doorsBeside(screen, square).filter(({ kind, open }) => kind.endsWith("door") && !open);
    return shut.length === 1 && doorActions(screen, shut)[0];
  }

  /** @param {XY} at */
  function turnPanel(at) {
    const { name, stealth_result: result, hiding, turn } = you();
    const move = async () => choose(await screen.pick("Move to which square?"));
    async function attack() {
      const square = await screen.pick("Attack which square?");
      if (!square) return;
      if (markersAt(square).length > 1) return choose(square);
      await screen.act({ action: "attack", name, target: square, altitude: markerAt(square)?.altitude });
    }
    const isFlier = Boolean(you().altitude ?? you().fly_speed);
    const more = () => [
      { label: "Hide, calling out", run: () => screen.roll({ action: "hide", name, shout: true }) },
      aimedSearch(screen, name),
      { label: "Examine this square", run: () => examine(screen, name, at) },
      screen.altitude.action([you()]),
      { label: "Speak", run: () => screen.act({ action: "speak", name }) },
      { label: "Whisper", run: () => screen.act({ action: "speak", name, whisper: true }) },
      (hiding ?? result !== null) && {
        label: "Stop hiding",
        run: () => screen.act({ action: "unhide", name }),
      },
      { label: "Let go", run: () => screen.act({ action: "release", name }) },
    ];
    const actions = [
      { label: "Move", icon: "walk", run: move },
      { label: titleOf("hide", "Hide"), icon: "hidden", run: () => screen.roll({ action: "hide", name }) },
      {
        label: titleOf("search", "Search"),
        icon: "search",
        run: () => screen.roll({ action: "search", name }),
      },
      { label: titleOf("attack", "Attack"), icon: "sword", run: attack },
    ];
    return [
      div(
        "pad",
        actions.map((action) => button(action)),
      ),
      row(ownActions(screen, [you()], Boolean(turn)).map((action) => button(action, { class: "grow" }))),
      isFlier &&
        screen.altitude.field(
          you(),
          toggle("Sneak", screen.altitude.sneaks(you().name), (on) => sneaksAloft.set(you().name, on)),
        ),
      row(
        [...doorActions(screen, doorsInReach()), ...stairsActions(screen), ...nearActions(screen)].map(
          (action) => button(action),
        ),
      ),
      row(
        el("small", { class: "grow" }, `${TAP} a square, or drag your token.`),
        screen.die.field(screen.parts),
        menuButton("More actions", more),
      ),
    ];
  }

  function panel() {
    const { at } = you();
    if (!at) return hint("You are not on the map yet.");
    if (!target) return turnPanel(at);
    const cancel = () => choose(null);
    const mean = (/** @type {Server.Marker} */ { altitude = 0 }) => ((meant = altitude), choose(target));
    const [marker, stack] = [markerAt(target), markersAt(target)];
    return squarePanel(screen, {
      square: target,
      marker,
      stack,
      mean,
      route,
      ruling: ruling.answer,
      go,
      cancel,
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
      else askForRuling();
      moment = now;
    },
    wheel: (_, way) => (screen.altitude.step([you()], way), true),
    tap({ square, point }) {
      screen.take("Act");
      const arrow = inView && arrowAt(inView, screen.parts.creatures, point);
      if (arrow) {
        screen.board.reveal(arrow.square);
        return choose(arrow.square);
      }
      const { at, size, altitude } = you();
      /** @type {(Pick<Server.Marker, "at" | "size" | "altitude"> & Partial<Server.Marker>)[]} */
      const everyone = [...(at ? [{ at, size, altitude }] : []), ...screen.parts.creatures];
      const [tapped, before] = [pickedAt(everyone, point), meant];
      meant = tapped?.altitude ?? 0;
      const isAgain = String(square) === String(target) && meant === before;
      const door = isAgain && route.problem && !tapped && doorInTheWay(square);
      if (isAgain && route.answer) go();
      else if (door) (choose(null), door.run());
      else if (tapped?.yours && tapped.name) void actAs(screen, tapped.name);
      else choose(square);
    },
    grab({ square }) {
      if (!you().at || !covers(you(), square)) return undefined;
      isDragged = true;
      return {
        move: (to) => String(to.square) !== String(target) && choose(to.square),
        drop: () => ((isDragged = false), go()),
        cancel: () => ((isDragged = false), choose(null)),
      };
    },
    draw(pen, viewport) {
      const { at, size } = you();
      inView = viewport;
      if (!target || !at || !(isDragged || screen.tool.name === "Act")) return;
      if (route.answer) drawRoute(pen, viewport, [at, ...route.answer], size);
      const color = route.problem && !markerAt(target) ? COLORS.bad : COLORS.accent;
      outlineSquare(pen, viewport, target, 1, color);
      const length = route.answer && lengthOf([at, ...route.answer], you().turn?.spent);
      const far = length && (movedText(you(), length) || inFeet(length));
      if (far) badge(pen, viewport, [target[0] + 0.5, target[1]], far, { down: -12 });
    },
  };
}
