// Where the person left the nodes, kept in this browser. A node goes by its token, which does not reveal its id.

import { byId } from "./dom.js";

const MOST_KEPT = 2000;
const NAME = `graph-positions:${byId("explorer").dataset.space}`;

/** By token. Storage can be barred or full, and the graph then works without it. */
export function savedPositions() {
  try {
    return new Map(JSON.parse(localStorage.getItem(NAME)).map(([token, x, y]) => [token, { x, y }]));
  } catch {
    return new Map();
  }
}

function store(positions) {
  const rows = [...positions].slice(-MOST_KEPT).map(([token, { x, y }]) => [token, Math.round(x), Math.round(y)]);
  try {
    localStorage.setItem(NAME, JSON.stringify(rows));
  } catch {
    // As above.
  }
}

export function forgetPositions(nodes) {
  const positions = savedPositions();
  nodes.forEach((node) => void positions.delete(node.data("token")));
  store(positions);
}

export function savePositions(nodes) {
  forgetPositions(nodes); // So that they count as the newest.
  store([...savedPositions(), ...nodes.map((node) => [node.data("token"), node.position()])]);
}
