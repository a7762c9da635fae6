/** The bar along the top, with the floors, the clock and undo, and the log under the panel. */

import { button, el, part, select, show } from "../ui/dom.js";
import { form, menuButton } from "../ui/popups.js";
import { logList, storyDeed } from "../ui/rulings.js";
import { clock } from "../ui/words.js";
import { commandLine } from "./command.js";
import { showKeys } from "./keys.js";
import { showStart } from "./start.js";

/** @import {GmScreen} from "./screen.js" */

/**
 * The deeds that have both a button and a key.
 * @param {GmScreen} screen
 * @returns {Record<string, Deed>}
 */
export function barDeeds(screen) {
  const { frozen } = screen.parts.game;
  return {
    next: { label: "Next round", icon: "next", key: "N", run: () => screen.act({ action: "next" }) },
    undo: { label: "Undo", icon: "undo", key: "Z", run: () => screen.ask("undo") },
    redo: { label: "Redo", icon: "redo", key: "Y", run: () => screen.ask("redo") },
    lock: {
      label: frozen ? "Unlock movement" : "Lock movement",
      icon: frozen ? "lock" : "unlock",
      key: "K",
      run: () => screen.act({ action: frozen ? "unfreeze" : "freeze" }),
    },
    light: { label: "Light by the rules", icon: "sun", key: "L", run: () => screen.lightOverlay.toggle() },
    command: { label: "Type a command", icon: "command", key: "/", run: () => commandLine(screen) },
    help: { label: "Keys and gestures", icon: "help", key: "?", run: () => showKeys(screen) },
  };
}

/** @param {GmScreen} screen */
function waits(screen) {
  const wait = (/** @type {string} */ time) => ({
    label: `Wait ${time}`,
    run: () => screen.act({ action: "wait", time }),
  });
  const fields = [{ name: "time", label: "How long", placeholder: "20 min", required: true }];
  const other = () =>
    form("Let time pass", fields, "Wait", (values) => screen.attempt({ action: "wait", ...values }));
  return [...["1 min", "10 min", "1 h", "8 h"].map(wait), { label: "Wait for…", run: other }];
}

/** @param {GmScreen} screen */
function marks(screen) {
  const fields = [{ name: "name", label: "Name", placeholder: "before the ambush", required: true }];
  const mark = () =>
    form("Mark this moment", fields, "Mark", (values) => screen.attempt({ action: "mark", ...values }));
  const back = (/** @type {string} */ to) => ({
    label: `Undo to “${to}”`,
    run: () => screen.ask("undo", { to }),
  });
  return [{ label: "Mark this moment…", run: mark }, ...screen.parts.history.marks.map(back)];
}

/** @param {GmScreen} screen */
function bar(screen) {
  const { game, floor, history, clock: time } = screen.parts;
  const deeds = barDeeds(screen);
  const onchange = (/** @type {Json} */ event) => screen.ask("show_floor", { floor: event.target.value });
  /** @type {(step: "undo" | "redo") => Node} */
  const winder = (step) =>
    button(deeds[step], {
      class: "bare",
      disabled: !history[step],
      title: `${deeds[step].label} (${deeds[step].key}): ${history[step] ?? "nothing"}`,
    });
  return [
    button({ label: "Gloam", run: showStart }, { class: "brand", title: "All games" }),
    el("h1", {}, game.title),
    game.floors.length > 1 && select(game.floors, floor.name, { "aria-label": "Floor", onchange }),
    el("span", { class: "grow" }),
    el(
      "div",
      { class: "cluster" },
      el("span", { class: "clock" }, `Round ${time.round}`, el("small", {}, clock(time.clock_s))),
      button(deeds.next, { class: "bare" }),
      menuButton("Let time pass", () => waits(screen), "hourglass"),
    ),
    el(
      "div",
      { class: "cluster" },
      winder("undo"),
      winder("redo"),
      menuButton("Marks", () => marks(screen), "flag"),
    ),
    el(
      "div",
      { class: "cluster" },
      button(deeds.lock, { class: "bare", "aria-pressed": String(game.frozen) }),
      button(deeds.light, { class: "bare", "aria-pressed": String(screen.lightOverlay.shown) }),
      button(deeds.command, { class: "bare" }),
      button(deeds.help, { class: "bare" }),
    ),
  ];
}

/** @param {GmScreen} screen */
export function mountBar(screen) {
  const heading = el("h2", {}, "Log", button(storyDeed(screen), { class: "link" }));
  /** @type {GameEvent[] | undefined} */
  let logged;
  part("log").append(heading, el("div", { tabindex: 0 }));
  screen.renderers.push(() => {
    if (!screen.isPlaying) return;
    show(part("bar"), bar(screen));
    if (logged !== screen.link.all("log"))
      show(part("log").children[1], logList((logged = screen.link.all("log"))));
  });
}
