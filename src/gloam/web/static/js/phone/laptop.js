/** What a player's page adds on a laptop: the log beside the map, and a key for each tab. */

import { button, byId, el, show } from "../ui/dom.js";
import { logList, wholeLogAction } from "../ui/log.js";

/** The same as in css/laptop.css. */
export const LAPTOP = matchMedia("(min-width: 1000px) and (min-height: 560px)");

/** @param {PhoneScreen} screen @param {() => void} findMe */
export function mountLaptop(screen, findMe) {
  screen.tools.forEach((tool, index) => (tool.key = String(index + 1)));
  addEventListener("keydown", (event) => {
    const isBusy = document.querySelector("dialog[open], :is(input, select, textarea):focus");
    if (isBusy || !screen.isPlaying || event.ctrlKey || event.metaKey || event.altKey) return;
    const tool = screen.tools.find(({ key }) => key === event.key);
    if (tool) screen.take(tool.name);
    else if (event.key.toUpperCase() === "F") findMe();
  });

  const log = el("section", { id: "story" });
  byId("side").append(log);
  LAPTOP.addEventListener("change", () => screen.render());
  screen.renderHooks.push(() => {
    log.hidden = !LAPTOP.matches || !screen.isPlaying || screen.tool.name === "Log";
    if (log.hidden) return show(log, null);
    show(log, [
      el("h2", {}, "Log", button(wholeLogAction(screen), { class: "link" })),
      el("div", { tabindex: 0 }, logList(screen.link.all("log"))),
    ]);
  });
}

/** How many squares to show across the map's shorter side. */
export const squaresInView = () => (LAPTOP.matches ? 17 : 11);
