// Labels never overlap: as on a map, the important ones are drawn first and zooming in brings out the rest.

import { EDGE_LABEL_SHIFT, FONT_SIZE, diameter } from "./appearance.js";
import { cy, unfiltered } from "./canvas.js";
import { debounced } from "./dom.js";

const LONGEST = 24;
const ruler = new OffscreenCanvas(1, 1).getContext("2d");
const letters = new Intl.Segmenter();

export function shorten(text) {
  const parts = Array.from(letters.segment(text.replace(/\s+/g, " ")), ({ segment }) => segment);
  return parts.length > LONGEST ? `${parts.slice(0, LONGEST - 1).join("")}…` : parts.join("");
}

export function textWidth(text, size = FONT_SIZE.node) {
  ruler.font = `${size}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

export const overlap = (a, b) => 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;

const dotBox = (node) => ({ ...node.renderedPosition(), width: diameter(node) - 4, height: diameter(node) - 4 });

/** Below or above the node, starting with the side where it covers fewer edges and arrowheads. */
function nodeLabelBoxes(node) {
  const { x, y } = node.renderedPosition();
  const downward = node.connectedEdges().reduce((sum, edge) => {
    const arrives = edge.target().same(node);
    const other = (arrives ? edge.source() : edge.target()).renderedPosition();
    return sum + (arrives ? 2 : 1) * Math.sin(Math.atan2(other.y - y, other.x - x));
  }, 0);
  return (downward > 0.3 ? [-1, 1] : [1, -1]).map((side) => ({
    x,
    y: y + side * (diameter(node) / 2 + 10),
    width: node.data("labelWidth") + 4,
    height: FONT_SIZE.node + 1,
    side,
  }));
}

/** On the edge's midpoint, or just above or below it. */
function edgeLabelBoxes(edge) {
  const { x, y } = edge.renderedMidpoint();
  const size = { width: edge.data("labelWidth") + 4, height: FONT_SIZE.edge + 2 };
  return [0, -1, 1].map((side) => ({ x, y: y + side * EDGE_LABEL_SHIFT, ...size, side }));
}

const isInsisted = (element) => element.selected() || element.hasClass("path");

function rank(element) {
  const tier = isInsisted(element) ? 0 : element.hasClass("faded") ? 3 : element.isNode() ? 1 : 2;
  return [tier, element.hasClass("near") ? 0 : 1, element.isNode() ? -element.degree() : 0];
}

function byRank(a, b) {
  return a.rank.map((value, index) => value - b.rank[index]).find(Boolean) ?? 0;
}

function chooseLabels() {
  const elements = unfiltered();
  const taken = elements.nodes().not(".faded").map(dotBox);
  const isFree = (box) => !taken.some((other) => overlap(box, other));
  const choices = elements.map((element) => ({ element, rank: rank(element) })).sort(byRank);
  for (const choice of choices) {
    const boxes = choice.element.isNode() ? nodeLabelBoxes(choice.element) : edgeLabelBoxes(choice.element);
    choice.box = boxes.find(isFree) ?? (isInsisted(choice.element) ? boxes[0] : undefined);
    if (choice.box) taken.push(choice.box);
  }
  cy.batch(() => {
    for (const { element, box } of choices) {
      element.toggleClass("unlabelled", !box).toggleClass("above", box?.side === -1).toggleClass("below", box?.side === 1);
    }
  });
}

export function startLabels() {
  cy.on("restyled changed filtered chosen traced dragfree", debounced(chooseLabels, 20));
}
