// The search box: a combobox over every entity of the space, shown or not.

import { visit } from "./actions.js";
import * as api from "./api.js";
import { byId, debounced, render } from "./dom.js";
import { dot } from "./legend.js";

const MOST_MATCHES = 8;
const input = byId("find");
const listbox = byId("matches");
let matches = [];
let matchedText = "";
let active = 0;

function activate(index) {
  active = (index + matches.length) % matches.length;
  [...listbox.children].forEach((option, each) => (option.ariaSelected = each === active));
  input.setAttribute("aria-activedescendant", `match-${active}`);
}

function close() {
  listbox.hidden = byId("no-match").hidden = true;
  input.ariaExpanded = false;
  input.removeAttribute("aria-activedescendant");
  [matches, matchedText] = [[], ""];
}

function pick({ entity }, { shiftKey }) {
  input.value = "";
  input.blur();
  visit(entity, shiftKey);
}

function option(match, index) {
  const item = render("match", { dot: dot(match.type), name: match.name, id: match.entity });
  item.id = `match-${index}`;
  item.addEventListener("click", (event) => pick(match, event));
  return item;
}

async function search() {
  const text = input.value.trim();
  if (!text) return close();
  if (text === matchedText) return;
  const { items } = await api.find(text, MOST_MATCHES);
  if (text !== input.value.trim() || document.activeElement !== input) return;
  [matches, matchedText] = [items, text];
  listbox.replaceChildren(...items.map(option));
  listbox.hidden = !items.length;
  byId("no-match").hidden = !listbox.hidden;
  input.ariaExpanded = !listbox.hidden;
  if (items.length) activate(0);
}

async function steer(event) {
  if (event.isComposing) return; // While Hangul is being composed, these keys belong to the input method.
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && matches.length) {
    event.preventDefault();
    activate(active + step);
  } else if (event.key === "Enter") {
    await search();
    if (matches.length) pick(matches[active], event);
  } else if (event.key === "Escape") {
    input.blur();
  }
}

export function startSearch() {
  input.addEventListener("input", debounced(() => search().catch(api.report), 150));
  input.addEventListener("keydown", (event) => steer(event).catch(api.report));
  input.addEventListener("blur", close);
  // Keeps the focus in the box, whose blur would close the list before the click lands.
  listbox.addEventListener("mousedown", (event) => event.preventDefault());
}
