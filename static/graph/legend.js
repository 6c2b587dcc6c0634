// The colour of each type, doubling as the filter by type.

import { hueOf } from "./appearance.js";
import { cy } from "./canvas.js";
import { byId, byText, render } from "./dom.js";

export const hiddenTypes = new Set();

export function dot(type) {
  const mark = render("dot");
  mark.style.color = `var(--hue-${hueOf(type)})`;
  return mark;
}

export function filter() {
  const nodes = cy.nodes().filter((node) => hiddenTypes.has(node.data("type")));
  cy.elements().removeClass("filtered");
  nodes.union(nodes.connectedEdges()).unselect().addClass("filtered");
  for (const button of byId("legend").children) button.ariaPressed = !hiddenTypes.has(button.value);
  cy.emit("filtered");
}

export function unhide(nodes) {
  nodes.forEach((node) => void hiddenTypes.delete(node.data("type")));
  filter();
}

function entry([type, nodes]) {
  const button = render("legend", { dot: dot(type), type, count: nodes.length });
  button.value = type;
  button.addEventListener("click", () => {
    if (!hiddenTypes.delete(type)) hiddenTypes.add(type);
    filter();
  });
  return button;
}

export function startLegend() {
  cy.on("changed", () => {
    const types = [...Map.groupBy(cy.nodes().toArray(), (node) => node.data("type"))];
    byId("legend").replaceChildren(...types.sort(([a], [b]) => byText(a, b)).map(entry));
    filter();
  });
}
