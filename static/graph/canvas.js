// The Cytoscape instance and its viewport.

import { stylesheet } from "./appearance.js";
import { byId, debounced } from "./dom.js";

const MARGIN = { x: 40, y: 44 };
const CLOSEST_FIT = 1.4;
const ZOOM_STEP = 1.4;

export const cy = cytoscape({ container: byId("canvas"), style: stylesheet(1), minZoom: 0.1, maxZoom: 4 });
export const unfiltered = () => cy.elements().not(".filtered");

function restyle() {
  cy.style(stylesheet(cy.zoom()));
  // Otherwise a label drawn before the change keeps its old bounds, and is clipped or stretched to them.
  cy.elements().boundingBox({ useCache: false });
  cy.emit("restyled");
}

export function fit(nodes = unfiltered().nodes()) {
  if (nodes.empty()) return;
  const [x, y] = ["x", "y"].map((axis) => {
    const values = nodes.map((node) => node.position(axis));
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return { middle: (least + most) / 2, length: most - least };
  });
  const sides = nodes.filter((node) => Math.abs(node.position("x") - x.middle) >= 0.4 * x.length);
  const labelWidth = Math.max(...sides.map((node) => node.data("labelWidth")));
  const fitting = Math.min((cy.width() - labelWidth - MARGIN.x) / x.length, (cy.height() - 2 * MARGIN.y) / y.length);
  const zoom = Math.max(Math.min(fitting, CLOSEST_FIT), cy.minZoom());
  cy.viewport({ zoom, pan: { x: cy.width() / 2 - zoom * x.middle, y: cy.height() / 2 - zoom * y.middle } });
  restyle();
}

/** Moves the viewport only if some of the nodes lie outside it. */
export function reveal(nodes) {
  const isInside = (node) => {
    const { x, y } = node.renderedPosition();
    return x > MARGIN.x / 2 && x < cy.width() - MARGIN.x / 2 && y > MARGIN.y / 2 && y < cy.height() - MARGIN.y / 2;
  };
  if (nodes.every(isInside)) return;
  if (nodes.length === 1) cy.center(nodes);
  else fit(nodes);
}

function zoomBy(factor) {
  cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
}

export function startCanvas() {
  cy.on("zoom", debounced(restyle, 60));
  cy.on("mouseover mouseout", "node, edge", ({ type, target }) => {
    target.toggleClass("hovered", type === "mouseover");
    cy.container().classList.toggle("pointing", type === "mouseover");
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);
  // Cytoscape remembers where the canvas is on the page, and the toolbar above it can wrap.
  new ResizeObserver(() => cy.resize()).observe(byId("explorer"));
  byId("zoom-in").addEventListener("click", () => zoomBy(ZOOM_STEP));
  byId("zoom-out").addEventListener("click", () => zoomBy(1 / ZOOM_STEP));
  byId("fit").addEventListener("click", () => fit());
}
