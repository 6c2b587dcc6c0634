// Markup and wording come from the page's templates, which are translated. Data enters them only as text.

import { keepNewestToast } from "../console.js";

const language = document.documentElement.lang;

export const byId = (id) => document.getElementById(id);
export const slot = (root, name) => root.querySelector(`[data-slot="${name}"]`);
export const byText = new Intl.Collator(language, { numeric: true }).compare;
export const moment = (iso) => new Date(iso).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
export const spell = (value) => (typeof value === "string" ? value : JSON.stringify(value));

/** A copy of a template with its slots filled. A part marked data-if is dropped when its value is empty. */
export function render(template, values = {}) {
  const copy = byId(`${template}-template`).content.firstElementChild.cloneNode(true);
  const contents = (name) => [values[name] ?? []].flat().filter((each) => each !== "");
  for (const part of copy.querySelectorAll("[data-if]")) if (!contents(part.dataset.if).length) part.remove();
  for (const part of copy.querySelectorAll("[data-slot]")) part.replaceChildren(...contents(part.dataset.slot));
  return copy;
}

export function say(phrase, values = {}) {
  const { textContent } = byId("wording").content.querySelector(`[data-phrase="${phrase}"]`);
  return textContent.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(language));
}

export function showToast(text, undo) {
  const toast = render("toast", { text, undo: undo ? say("undo") : "" });
  slot(toast, "undo")?.addEventListener("click", () => {
    toast.remove();
    undo();
  });
  byId("toasts").append(toast);
  keepNewestToast();
}

/** Wraps a function so that a burst of calls runs it once, afterwards. */
export function debounced(run, milliseconds = 0) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(run, milliseconds);
  };
}
