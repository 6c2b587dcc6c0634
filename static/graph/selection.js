// What is selected. Cytoscape holds the state; this adds the order, and one "chosen" event for each gesture.

import { cy } from "./canvas.js";
import { debounced } from "./dom.js";

const inOrder = new Set();

export const selected = () => cy.collection([...inOrder]);

export function select(elements) {
  selected().not(elements).unselect();
  elements.select();
}

function emphasise() {
  const edges = selected().nodes().connectedEdges();
  cy.elements().removeClass("near");
  edges.union(edges.connectedNodes()).addClass("near");
}

export function startSelection() {
  cy.on("select", ({ target }) => inOrder.add(target));
  cy.on("unselect", ({ target }) => inOrder.delete(target));
  cy.on("select unselect", debounced(() => cy.emit("chosen")));
  cy.on("chosen changed", emphasise);
}
