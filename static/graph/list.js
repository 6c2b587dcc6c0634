// The canvas as a list with checkboxes, for the keyboard, screen readers and touch.

import { cy, reveal, unfiltered } from "./canvas.js";
import { byId, byText, render } from "./dom.js";
import { dot } from "./legend.js";
import { nameOf } from "./shown.js";

const list = byId("list");
const boxes = () => [...list.querySelectorAll("input")];

function row(element) {
  const values = element.isNode() ? { dot: dot(element.data("type")), id: element.id() } : {};
  const item = render("row", { name: nameOf(element), ...values });
  const box = Object.assign(item.querySelector("input"), { value: element.id(), checked: element.selected() });
  // The console's j and k focus the row, but Space has to reach its checkbox.
  item.addEventListener("focus", () => box.focus());
  box.addEventListener("change", () => {
    if (box.checked) reveal(element.select().union(element.connectedNodes()).nodes());
    else element.unselect();
  });
  return item;
}

function draw() {
  if (list.hidden) return;
  const focused = boxes().indexOf(document.activeElement);
  const rows = (elements) => elements.toArray().sort((a, b) => byText(nameOf(a), nameOf(b))).map(row);
  byId("node-rows").replaceChildren(...rows(unfiltered().nodes()));
  byId("edge-rows").replaceChildren(...rows(unfiltered().edges()));
  if (focused >= 0) (boxes()[focused] ?? boxes().at(-1))?.focus();
}

export function showPane(name) {
  for (const button of byId("panes").children) {
    const pane = byId(button.getAttribute("aria-controls"));
    pane.hidden = pane.id !== name;
    button.ariaPressed = !pane.hidden;
  }
  draw();
}

export function startList() {
  cy.on("filtered", draw);
  cy.on("chosen", () => boxes().forEach((box) => (box.checked = cy.getElementById(box.value).selected())));
  cy.on("tap", "node, edge", ({ originalEvent }) => originalEvent.shiftKey || showPane("details"));
  for (const button of byId("panes").children) {
    button.addEventListener("click", () => {
      showPane(button.getAttribute("aria-controls"));
      (list.hidden ? byId("details") : (list.querySelector(":checked") ?? boxes()[0]))?.focus();
    });
  }
  list.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    boxes()[boxes().indexOf(event.target) + step]?.focus();
  });
}
