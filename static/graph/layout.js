// Where nodes go. Only the opening view is laid out as a whole; later nodes take free room, and nothing else moves.

import { cy } from "./canvas.js";
import { overlap } from "./labels.js";

const ROOM_HEIGHT = 54;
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
  taken.push(room);
}

/** Turns the drawing so that its long axis is level, then stretches it to the shape of the canvas. */
function shapedLikeCanvas(points) {
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [middleX, middleY] = [mean(({ x }) => x), mean(({ y }) => y)];
  const angle = Math.atan2(2 * mean(({ x, y }) => (x - middleX) * (y - middleY)), mean(({ x, y }) => (x - middleX) ** 2 - (y - middleY) ** 2)) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turned = points.map(({ x, y }) => ({ x: x * cos + y * sin, y: y * cos - x * sin }));
  const extent = (axis) => Math.max(...turned.map((point) => point[axis])) - Math.min(...turned.map((point) => point[axis])) + ROOM_HEIGHT;
  const stretch = Math.min(Math.max(Math.sqrt(cy.width() / cy.height() / (extent("x") / extent("y"))), 0.6), 1.6);
  return turned.map(({ x, y }) => ({ x: x * stretch, y: y / stretch }));
}

export function arrange() {
  cy.layout({ name: "fcose", quality: "proof", animate: false, fit: false, idealEdgeLength: 85, nodeRepulsion: 9000 }).run();
  const nodes = cy.nodes().sort((a, b) => b.degree() - a.degree());
  const points = shapedLikeCanvas(nodes.map((node) => node.position()));
  const taken = [];
  nodes.forEach((node, index) => settle(node, points[index], taken));
}

/** Puts each node beside a neighbour that has a place, or else beside `fallback`. `reserved` positions stay free. */
export function place(nodes, fallback, reserved) {
  let placed = cy.nodes().not(nodes);
  const taken = [
    ...placed.map((node) => roomAt(node, node.position())),
    ...reserved.map((position) => ({ ...position, width: ROOM_HEIGHT, height: ROOM_HEIGHT })),
  ];
  const { x1, y1, w, h } = cy.extent();
  nodes.forEach((node) => {
    const linked = node.neighborhood().intersection(placed);
    const anchor = linked.contains(fallback) && fallback.nonempty() ? fallback : linked.union(fallback)[0];
    const wanted = anchor ? { ...anchor.position() } : { x: x1 + w / 2, y: y1 + h / 2 };
    // The gap leaves the edge long enough to carry its label.
    const gap = { ...wanted, width: 2.5 * ROOM_HEIGHT, height: 2.5 * ROOM_HEIGHT };
    if (anchor) taken.push(gap);
    settle(node, wanted, taken);
    placed = placed.union(node);
  });
}
