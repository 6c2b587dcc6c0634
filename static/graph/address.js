// The selection and the type filter in the URL: ?entity=ID, ?edge=ID and ?hide=TYPE, each repeatable.

import { nextNeighbours } from "./actions.js";
import * as api from "./api.js";
import { cy, reveal } from "./canvas.js";
import { debounced, say, showToast } from "./dom.js";
import { filter, hiddenTypes } from "./legend.js";
import { queued } from "./queue.js";
import { select, selected } from "./selection.js";
import { open, refresh, withIds } from "./shown.js";

// Servers refuse long request lines, so a large selection is recorded only in part.
const LONGEST_QUERY = 3000;
let isFollowing = false;

function endsOf(edge) {
  try {
    const [subject, , object] = JSON.parse(edge);
    return [subject, object].filter((end) => typeof end === "string");
  } catch {
    return [];
  }
}

function read() {
  const query = new URLSearchParams(location.search);
  const [entities, edges, types] = ["entity", "edge", "hide"].map((name) => query.getAll(name).filter(Boolean));
  return { entities, edges, types, needed: [...entities, ...edges.flatMap(endsOf)] };
}

function currentUrl() {
  const url = new URL(location);
  for (const name of ["entity", "edge", "hide"]) url.searchParams.delete(name);
  for (const type of hiddenTypes) url.searchParams.append("hide", type);
  for (const element of selected()) {
    if (url.search.length < LONGEST_QUERY) url.searchParams.append(element.isNode() ? "entity" : "edge", element.id());
  }
  return url.href;
}

function record() {
  if (!isFollowing && currentUrl() !== location.href) history.pushState(null, "", currentUrl());
}

/** The ids as they are now: a merged entity gives its survivor, and an excluded one nothing. */
async function surviving(ids) {
  if (ids.every((id) => cy.hasElementWithId(id))) return ids;
  return (await api.graph(ids)).nodes.map(({ entity }) => entity);
}

async function openAround(ids) {
  const view = await api.graph();
  if (!view.truncated || !ids.length) return open(view);
  open(await api.graph([...new Set([...ids, ...(await nextNeighbours(ids[0])).ids])]));
}

const follow = queued(async () => {
  const { entities, edges, types, needed } = read();
  isFollowing = true;
  try {
    const ids = await surviving(needed);
    if (cy.nodes().empty()) await openAround(ids);
    if (!ids.every((id) => cy.hasElementWithId(id))) await refresh(ids);
    if (needed.length && !ids.length) showToast(say("gone"));
    hiddenTypes.clear();
    types.forEach((type) => hiddenTypes.add(type));
    filter();
    select(withIds([...(edges.length ? entities : ids), ...edges]).not(".filtered"));
    reveal(selected().nodes());
    history.replaceState(null, "", currentUrl());
  } finally {
    isFollowing = false;
  }
});

export function startAddress() {
  cy.on("chosen filtered", debounced(record));
  addEventListener("popstate", () => follow());
  follow();
}
