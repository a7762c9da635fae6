/** Toasts, menus and forms. Menus and forms are native dialogs, which keep and restore the focus. */

import { button, byId, el, iconButton, labelled, select } from "./dom.js";
import { inFeet, typedSquares } from "./feet.js";

const TOASTS_SHOWN = 2;

/** @param {string} text @param {"news" | "refusal"} [kind] @returns {undefined} */
export function toast(text, kind = "news") {
  const shelf = byId("toasts");
  const onclick = () => note.remove();
  const note = el("p", { class: kind, role: kind === "refusal" && "alert", onclick }, text);
  withdrawToast(text);
  shelf.append(note);
  if (shelf.children.length > TOASTS_SHOWN) shelf.firstElementChild?.remove();
  setTimeout(() => note.remove(), 2500 + 45 * text.length);
}

/** @param {string} text */
export function withdrawToast(text) {
  for (const old of [...byId("toasts").children]) if (old.textContent === text) old.remove();
}

export const clearToasts = () => byId("toasts").replaceChildren();

/**
 * Open a dialog. A click outside it closes it, unless something has been typed or chosen in it.
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function popUp(attributes, ...children) {
  const dialog = el("dialog", attributes, el("div", {}, children));
  let isFilledIn = false;
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("input", () => (isFilledIn = true));
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && !isFilledIn && dialog.close());
  dialog.addEventListener("contextmenu", (event) => event.target === dialog && event.preventDefault());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A dialog with a title and a button to close it.
 * @param {string} title
 * @param {Child} body
 * @param {string} [kind]
 */
export function sheet(title, body, kind = "") {
  const close = iconButton({ label: "Close", icon: "close", run: () => dialog.close() });
  const dialog = popUp({ class: `sheet ${kind}`, "aria-label": title }, el("h1", {}, title), body, close);
  return dialog;
}

/** @param {XY} at @param {MenuEntry[]} entries */
export function menu([x, y], entries) {
  const open = async (/** @type {Submenu} */ { label, submenu }) =>
    menu([x, y], [label, ...(Array.isArray(submenu) ? submenu : await submenu())]);
  const item = (/** @type {Action | Submenu} */ entry) => {
    const action = "submenu" in entry ? { label: entry.label, key: "›", run: () => open(entry) } : entry;
    const run = () => (dialog.close(), action.run());
    return button({ ...action, run }, { role: "menuitem", "data-key": action.key });
  };
  const items = entries.map(
    (entry) => entry && (typeof entry === "string" ? el("h2", { role: "presentation" }, entry) : item(entry)),
  );
  const dialog = popUp({ class: "menu", "aria-label": "Menu" }, items);
  dialog.firstElementChild?.setAttribute("role", "menu");
  dialog.style.left = `${Math.max(8, Math.min(x, innerWidth - dialog.offsetWidth - 8))}px`;
  dialog.style.top = `${Math.max(8, Math.min(y, innerHeight - dialog.offsetHeight - 8))}px`;
  dialog.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const buttons = [...dialog.querySelectorAll("button")];
    if (!step) return;
    event.preventDefault();
    const current = buttons.findIndex((each) => each === document.activeElement);
    buttons.at((current + step) % buttons.length)?.focus();
  };
}

/** @param {string} label @param {() => MenuEntry[]} entries @param {string} [icon] */
export function menuButton(label, entries, icon = "more") {
  const onclick = (/** @type {{currentTarget: Element}} */ event) => {
    const { left, bottom } = event.currentTarget.getBoundingClientRect();
    menu([left, bottom + 4], entries());
  };
  return button({ label, icon, run() {} }, { class: "bare", "aria-haspopup": "menu", onclick });
}

/** @param {Field} field */
function input({ name, label, value, type = "text", choices, hints, required }) {
  if (type === "checkbox")
    return el("label", { class: "inline" }, el("input", { type, name, checked: value }), label);
  if (type === "lines")
    return el(
      "div",
      { class: "lines" },
      labelled(label, el("textarea", { name, rows: 5 }, String(value ?? ""))),
    );
  const feet = type === "feet" && {
    type: "text",
    inputmode: "decimal",
    value: typeof value === "number" ? inFeet(value) : value,
  };
  const options = hints?.map((each) => el("option", {}, each));
  const list = options && el("datalist", { id: `hints-${name}` }, options);
  const control = choices
    ? select(choices, value ?? choices[0], { name })
    : el("input", { type, name, value, required, list: list?.id, autocomplete: "off", ...feet });
  return [labelled(label, control), list];
}

/** @param {Field[]} fields @param {HTMLFormElement} body */
function showPlaceholders(fields, body) {
  for (const { name, placeholder } of fields) {
    const text = typeof placeholder === "function" ? placeholder(new FormData(body)) : placeholder;
    if (text) body.querySelector(`[name="${name}"]`)?.setAttribute("placeholder", text);
  }
}

/** @param {Field} field @param {FormData} typed */
function valueOf({ name, label, type, whole }, typed) {
  if (type === "checkbox") return typed.has(name);
  const text = String(typed.get(name) ?? "").trim();
  if (!text) return undefined;
  if (type === "feet") return typedSquares(label, text, { whole });
  return type === "number" ? Number(text) : text;
}

/** Refuse a field that is blank or is no whole number, and put the cursor in it. @param {Field} field @param {HTMLFormElement} body */
function checkField({ name, label, required }, body) {
  const control = /** @type {HTMLInputElement} */ (body.querySelector(`[name="${name}"]`));
  const { badInput, stepMismatch } = control.validity;
  const isBlank = required && !control.value.trim();
  if (!(badInput || stepMismatch || isBlank)) return;
  control.focus();
  throw new Error(badInput || stepMismatch ? `“${label}” takes a whole number.` : `Fill in “${label}”.`);
}

/**
 * Ask for some values. The form stays open, with all that was typed and the cause shown, for as long as
 * `submit` throws. It is not sent again while it waits for an answer.
 * @template {string} Name
 * @param {string} title
 * @param {Field<Name>[]} fields
 * @param {string} verb
 * @param {(values: Record<Name, ReturnType<typeof valueOf>>) => unknown} submit Is given nothing for a field that was left empty.
 */
export function form(title, fields, verb, submit) {
  const problem = el("p", { class: "problem", role: "alert" });
  let isSent = false;
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    if (isSent) return;
    isSent = true;
    try {
      for (const field of fields) checkField(field, body);
      const typed = new FormData(body);
      await submit(Object.fromEntries(fields.map((field) => [field.name, valueOf(field, typed)])));
      dialog.close();
    } catch (error) {
      isSent = false;
      const { message } = /** @type {Error} */ (error);
      if (!dialog.open) return toast(message, "refusal");
      problem.textContent = message;
      problem.scrollIntoView({ block: "nearest" });
    }
  };
  const send = el("button", { class: "primary" }, verb);
  const onchange = () => showPlaceholders(fields, body);
  const body = el("form", { onsubmit, onchange, novalidate: true }, fields.map(input), problem, send);
  onchange();
  const dialog = sheet(title, body);
  return body;
}
