// Where nodes go. Only the opening view is laid out as a whole; later nodes take free room, and nothing else moves.

import { cy } from "./canvas.js";
import { overlap } from "./labels.js";

const ROOM_HEIGHT = 54;
const ISLAND_DISTANCE = 320;
const ATTEMPTS = 6;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SPIRAL_PITCH = 7;

const roomAt = (node, { x, y }) => ({ x, y, width: Math.max(node.data("labelWidth") + 16, 64), height: ROOM_HEIGHT });

/** The free room nearest to a point, found along a sunflower spiral. */
function freeRoom(node, wanted, taken) {
  for (let step = 0; ; step++) {
    const [radius, angle] = [SPIRAL_PITCH * Math.sqrt(step), step * GOLDEN_ANGLE];
    const room = roomAt(node, { x: wanted.x + radius * Math.cos(angle), y: wanted.y + radius * Math.sin(angle) });
    if (!taken.some((other) => overlap(room, other))) return room;
  }
}

function settle(node, wanted, taken) {
  const room = freeRoom(node, wanted, taken);
  node.position({ x: room.x, y: room.y });
  return room;
}

function extent(points, axis) {
  const values = points.map((point) => point[axis]);
  return Math.max(...values) - Math.min(...values) + ROOM_HEIGHT;
}

/** Turns the drawing so that its long axis is that of the canvas, then stretches it to the same shape. */
function shapedLikeCanvas(points) {
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [middleX, middleY] = [mean(({ x }) => x), mean(({ y }) => y)];
  const axis = Math.atan2(2 * mean(({ x, y }) => (x - middleX) * (y - middleY)), mean(({ x, y }) => (x - middleX) ** 2 - (y - middleY) ** 2)) / 2;
  const angle = cy.width() < cy.height() ? axis + Math.PI / 2 : axis;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turned = points.map(({ x, y }) => ({ x: x * cos + y * sin, y: y * cos - x * sin }));
  const mismatch = (cy.width() * extent(turned, "y")) / (cy.height() * extent(turned, "x"));
  const stretch = Math.min(Math.max(Math.sqrt(mismatch), 0.6), 1.6);
  return turned.map(({ x, y }) => ({ x: x * stretch, y: y / stretch }));
}

function countCrossings() {
  const turn = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  const straddles = ([a, b], [c, d]) => turn(a, b, c) * turn(a, b, d) < 0;
  const lines = cy.edges().map((edge) => [edge.source().position(), edge.target().position()]);
  return lines.reduce((sum, line) => sum + lines.filter((other) => straddles(line, other) && straddles(other, line)).length, 0) / 2;
}

/** One run of the force layout. A sprawling drawing has to be shrunk to fit, which costs it its labels. */
function attempt(nodes) {
  cy.layout({ name: "fcose", quality: "proof", animate: false, fit: false, idealEdgeLength: 85, nodeRepulsion: 9000 }).run();
  const points = shapedLikeCanvas(nodes.map((node) => node.position()));
  return { points, cost: (countCrossings() + 4) * extent(points, "x") * extent(points, "y") };
}

/** The force layout starts at random, so the best of a few runs is kept. */
export function arrange() {
  const nodes = cy.nodes().sort((a, b) => b.degree() - a.degree());
  const [{ points }] = Array.from({ length: ATTEMPTS }, () => attempt(nodes)).sort((a, b) => a.cost - b.cost);
  const taken = [];
  nodes.forEach((node, index) => void taken.push(settle(node, points[index], taken)));
}

/** Amid the anchors or, for a node that has none, clear of everything drawn so far. */
function wantedPosition(anchors, placed) {
  const { x1, x2, y1, y2 } = (anchors.empty() ? placed : anchors).boundingBox({ includeLabels: false });
  return { x: anchors.empty() ? x2 + ISLAND_DISTANCE : (x1 + x2) / 2, y: (y1 + y2) / 2 };
}

/** The nodes in an order that lets each be placed beside an earlier neighbour, if it has any. */
export function outwards(nodes) {
  let ordered = cy.collection();
  let ring = cy.nodes().not(nodes);
  while (ordered.length < nodes.length) {
    const rest = nodes.not(ordered);
    ring = ring.neighborhood().intersection(rest);
    if (ring.empty()) ring = rest.max((node) => node.degree()).ele;
    ordered = ordered.union(ring);
  }
  return ordered;
}

/** Puts each node beside `anchor`, or else beside its neighbours that have a place. `reserved` positions stay free. */
export function place(nodes, anchor, reserved) {
  const square = (position, side) => ({ ...position, width: side, height: side });
  let placed = cy.nodes().not(nodes);
  const taken = [...placed.map((node) => roomAt(node, node.position())), ...reserved.map((position) => square(position, ROOM_HEIGHT))];
  nodes.forEach((node) => {
    const linked = node.neighborhood().intersection(placed);
    const anchors = anchor.nonempty() ? anchor : linked;
    // The gaps leave each edge long enough to carry its label.
    const gaps = anchors.map((each) => square(each.position(), 2.5 * ROOM_HEIGHT));
    taken.push(settle(node, wantedPosition(anchors, placed), [...taken, ...gaps]));
    placed = placed.union(node);
  });
}
