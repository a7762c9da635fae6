/** Sending files to the table, with progress shown. */

import { seatKey } from "../link.js";
import { el, part } from "../ui/dom.js";
import { toast } from "../ui/popups.js";

/** @import {GmScreen} from "./screen.js" */

export const PICTURES = "image/png,image/jpeg,image/webp";

/** @param {Json} [attributes] @returns {Promise<File[]>} */
export function chooseFiles(attributes = {}) {
  return new Promise((resolve) => {
    const input = el("input", {
      type: "file",
      ...attributes,
      onchange: () => resolve([...(input.files ?? [])]),
    });
    input.click();
  });
}

/**
 * A failure is shown, and gives undefined.
 * @param {"game" | "floor" | "token" | "picture"} use
 * @param {File} file
 * @param {File} [picture]
 * @returns {Promise<Json | undefined>}
 */
export function upload(use, file, picture) {
  const [label, bar] = [el("span", {}, `Sending ${file.name}…`), el("progress", { max: 1, value: 0 })];
  const notice = el("div", { class: "work", role: "status" }, label, bar);
  part("work").append(notice);
  const query = new URLSearchParams({ use, name: file.name, picture_bytes: String(picture?.size ?? 0) });
  // Unlike fetch, this reports how much has been sent.
  const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
  request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
  request.upload.onload = () => {
    label.textContent = `Reading ${file.name}…`;
    bar.removeAttribute("value");
  };
  return new Promise((resolve) => {
    request.onloadend = () => {
      notice.remove();
      const { answer, error } = request.response ?? {};
      resolve(
        answer ?? toast(error?.message ?? `${file.name} did not reach the table. Try again.`, "refusal"),
      );
    };
    request.open("POST", `/upload/${seatKey()}?${query}`);
    request.send(new Blob(picture ? [file, picture] : [file]));
  });
}

/** @param {GmScreen} screen @returns {Deed} */
export const pictureDeed = (screen) => ({
  label: "Set the picture…",
  async run() {
    const [file] = await chooseFiles({ accept: PICTURES });
    const [answer, { width, height, picture }] = [await upload("picture", file), screen.parts.floor];
    if (answer)
      await screen.edit({ picture: { x: 0, y: 0, width, height, ...picture, digest: answer.digest } });
  },
});

/** @param {GmScreen} screen @param {File} file */
export const takeHouseRules = async (screen, file) =>
  screen.act({ action: "rules", rules: file.name, text: await file.text() });

/** Only house rules extend something. @param {File} file */
const isHouseRules = async (file) =>
  /\.toml$/i.test(file.name) && /^\s*extends\s*=/im.test(await file.text());

/**
 * One map dropped with one picture is a scene and its background. Otherwise each file is a floor.
 * @param {GmScreen} screen
 * @param {File[]} files
 * @param {"game" | "floor"} use What the first becomes.
 */
export async function openMaps(screen, files, use) {
  const pictures = files.filter(({ type }) => type.startsWith("image/"));
  const picture = files.length === 2 && pictures.length === 1 ? pictures[0] : undefined;
  for (const [index, file] of files.filter((each) => each !== picture).entries()) {
    if (await isHouseRules(file)) {
      if (index || use === "floor") await takeHouseRules(screen, file);
      else toast(`${file.name} holds house rules. Open a map first, then drop it on the game.`, "refusal");
      continue;
    }
    const answer = await upload(index ? "floor" : use, file, picture);
    if (!answer) return;
    const floor = answer.events?.find((/** @type {GameEvent} */ event) => event.floors)?.floors[0];
    if (floor) await screen.ask("show_floor", { floor });
  }
}

/** @param {(files: File[]) => unknown} take */
export function watchDrops(take) {
  const mark = (/** @type {boolean} */ over) => document.body.classList.toggle("dropping", over);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    mark(Boolean(event.dataTransfer?.types.includes("Files")));
  });
  addEventListener("dragleave", (event) => event.relatedTarget || mark(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    mark(false);
    take([...(event.dataTransfer?.files ?? [])]);
  });
}
