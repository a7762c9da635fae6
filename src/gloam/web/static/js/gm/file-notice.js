/** Telling the GM that the game's file has been moved, deleted, replaced or damaged. */

import { button, byId, el, show } from "../ui/dom.js";

/** @param {GmScreen} screen */
export function mountFileNotice(screen) {
  // It is above the start page, which is all that shows while a game cannot be read.
  const place = el("div", { class: "file-notice", role: "alert" });
  byId("start").after(place);
  let dismissed = "";

  function notice() {
    const { file } = screen.parts;
    if (!file || file.text === dismissed) return null;
    const saveAgain = { label: "Save again", run: () => screen.ask("save_again") };
    const dismiss = { label: "OK", run: () => ((dismissed = file.text), screen.render()) };
    return el(
      "div",
      { class: "notice" },
      el("span", {}, file.text),
      file.kind === "missing" && button(saveAgain, { class: "primary" }),
      file.kind === "replaced" && button(dismiss),
    );
  }

  screen.renderHooks.push(() => show(place, notice()));
}
