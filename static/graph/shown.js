// Which part of the graph is on the canvas. Every change is read back from the server, then applied as a difference.

import * as api from "./api.js";
import { FONT_SIZE, hueOf } from "./appearance.js";
import { cy, fit } from "./canvas.js";
import { byId, debounced, say } from "./dom.js";
import { shorten, textWidth } from "./labels.js";
import { arrange, outwards, place } from "./layout.js";
import { forgetPositions, savedPositions, savePositions } from "./positions.js";

const MOST_NODES = 400;
const formerPositions = new Map();

export const idsOf = (elements) => elements.map((element) => element.id());
export const withIds = (ids) => cy.collection(ids.flatMap((id) => cy.getElementById(id).toArray()));
export const edgeId = ({ subject, relationship, object }) => JSON.stringify([subject, relationship, object]);

export function nameOf(element) {
  if (element.isNode()) return element.data("name");
  return `${nameOf(element.source())} → ${element.data("name")} → ${nameOf(element.target())}`;
}

function named(name, size) {
  const label = shorten(name);
  return { name, label, labelWidth: textWidth(label, size) };
}

const nodeData = ({ entity, type, name, token }) => ({ id: entity, type, token, ...named(name || entity, FONT_SIZE.node) });

function edgeData(edge) {
  const { subject: source, object: target, relationship, facts } = edge;
  return { id: edgeId(edge), source, target, facts, ...named(relationship, FONT_SIZE.edge) };
}

/** Makes the canvas hold exactly this view, and returns the nodes that have never had a place. */
function apply({ nodes, edges }) {
  const wanted = new Map([...nodes.map(nodeData), ...edges.map(edgeData)].map((data) => [data.id, data]));
  const gone = cy.elements().filter((element) => !wanted.has(element.id()));
  gone.nodes().forEach((node) => void formerPositions.set(node.id(), { ...node.position() }));
  gone.unselect().remove();
  [...new Set(nodes.map(({ type }) => type))].sort().forEach(hueOf);
  const [fresh, saved] = [[], savedPositions()];
  for (const data of wanted.values()) {
    if (cy.hasElementWithId(data.id)) cy.getElementById(data.id).data(data);
    else fresh.push({ data, position: formerPositions.get(data.id) ?? saved.get(data.token) });
  }
  return cy.add(fresh).nodes().filter((node) => !formerPositions.delete(node.id()) && !saved.has(node.data("token")));
}

function announce({ nodes, total, total_is_estimate: isEstimate }) {
  const shown = nodes.length;
  byId("count").textContent = say(isEstimate ? "showing-about" : "showing", { shown, total: Math.max(total, shown) });
  byId("no-triples").hidden = shown + total > 0;
  cy.resize().style().update(); // The canvas has no size while the graph is empty.
  cy.emit("changed");
}

export function open(view) {
  const unplaced = apply(view);
  announce(view);
  if (unplaced.length < view.nodes.length) place(outwards(unplaced), cy.collection(), []);
  else if (unplaced.nonempty()) arrange();
  fit();
}

/** Reads the shown entities again, with `more` added beside `anchor`. At the limit, the oldest make way. */
export async function refresh(more = [], anchor = cy.collection()) {
  const ids = new Set([...idsOf(anchor), ...more, ...idsOf(cy.nodes(":selected")), ...idsOf(cy.nodes()).reverse()]);
  const view = await api.graph(ids.size ? [...ids].slice(0, MOST_NODES) : undefined);
  if (cy.nodes().empty() && !formerPositions.size) return open(view);
  const added = apply(view);
  const inOrder = withIds(more).filter((node) => added.contains(node)).union(added);
  place(inOrder, anchor, [...formerPositions.values()]);
  announce(view);
}

export function startArranging() {
  // The whole drawing is saved, since a dragged node's place means something only among the others.
  cy.on("dragfree", "node", debounced(() => savePositions(cy.nodes())));
  byId("arrange").addEventListener("click", () => {
    forgetPositions(cy.nodes());
    formerPositions.clear();
    if (cy.nodes().nonempty()) arrange();
    fit();
  });
}
