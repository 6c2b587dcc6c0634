// The details of whatever is selected.

import { unmerge } from "./actions.js";
import * as api from "./api.js";
import { cy } from "./canvas.js";
import { byId, debounced, moment, render, say, slot, spell } from "./dom.js";
import { dot } from "./legend.js";
import { selected } from "./selection.js";
import { nameOf } from "./shown.js";

const MOST_FACTS = 10;
const MOST_WRITES = 3;
let latest;

const chip = (text, key) => render("chip", { key, text });
const property = ([name, value]) => render("property", { name, value: spell(value) });
const item = (element) => render("item", { dot: element.isNode() ? dot(element.data("type")) : "", name: nameOf(element) });

function scope(labels) {
  const chips = Object.entries(labels).map(([key, value]) => chip(value, key));
  return chips.length ? chips : [render("shared")];
}

function source({ actor, run, quote, observed_at: observed }) {
  return render("source", { origin: [actor ?? say("system"), moment(observed), run].filter(Boolean).join(" · "), quote });
}

function fact({ id, content, scope: labels, times_written: times }, sources) {
  const isScoped = Object.keys(labels).length > 0;
  const entry = render("fact", { content, times: times > 1 ? `×${times}` : "", scope: isScoped ? scope(labels) : [], sources: sources.map(source) });
  slot(entry, "content").search = `fact=${id}`;
  return entry;
}

function member({ entity, name }, survivor) {
  const entry = render("member", { name, id: entity });
  entry.querySelector("button").addEventListener("click", () => unmerge(entity, name, survivor));
  return entry;
}

async function describeNode(node) {
  const entity = await api.entity(node.id());
  return render("entity", {
    dot: dot(entity.type),
    name: nameOf(node),
    id: entity.entity,
    scopes: entity.scopes.flatMap(scope),
    created: moment(entity.created_at),
    degree: say(entity.degree_is_capped ? "degree-capped" : "degree", { shown: node.degree(), total: Math.max(entity.degree, node.degree()) }),
    aliases: entity.aliases.map((alias) => chip(alias)),
    attributes: Object.entries(entity.attributes).map(property),
    members: entity.members.map((each) => member(each, node)),
    facts: entity.facts.map((each) => fact(each, [{ ...each.source, observed_at: each.observed_at }])),
  });
}

async function describeEdge(edge) {
  const read = async (id) => {
    const [found, writes] = await Promise.all([api.fact(id), api.writes(id, MOST_WRITES)]);
    return fact(found, writes.items);
  };
  const ids = edge.data("facts");
  return render("edge", {
    name: edge.data("name"),
    subject: nameOf(edge.source()),
    object: nameOf(edge.target()),
    facts: await Promise.all(ids.slice(0, MOST_FACTS).map(read)),
    more: ids.length > MOST_FACTS ? say("more-facts", { count: ids.length - MOST_FACTS }) : "",
  });
}

function describe(elements) {
  if (elements.empty()) return render("guide");
  if (elements.length > 1) return render("several", { title: say("selected", { count: elements.length }), items: elements.nodes().union(elements).map(item) });
  return elements.isNode() ? describeNode(elements[0]) : describeEdge(elements[0]);
}

async function draw(view) {
  latest = view;
  const pane = byId("details");
  const content = await Promise.resolve(view).catch((error) => render("failure", { text: error.message }));
  if (view !== latest) return;
  const hadFocus = pane.contains(document.activeElement);
  pane.replaceChildren(content);
  if (hadFocus) pane.focus({ preventScroll: true });
}

export function startDetails() {
  const redraw = debounced(() => {
    const steps = cy.scratch("path");
    draw(steps ? render("several", { title: say("path"), items: steps.map(item) }) : describe(selected()));
  });
  cy.on("chosen changed traced", redraw);
  cy.on("chosen", () => {
    byId("details").scrollTo(0, 0);
    // On a phone, the page's heading pushes the details below the screen.
    if (selected().nonempty()) byId("explorer").scrollIntoView({ block: "nearest" });
  });
}
