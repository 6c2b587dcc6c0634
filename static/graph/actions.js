// What a person can do with the selection.

import * as api from "./api.js";
import { cy, reveal } from "./canvas.js";
import { byId, say, showToast } from "./dom.js";
import { hiddenTypes, unhide } from "./legend.js";
import { showPane } from "./list.js";
import { chooseSurvivor } from "./merging.js";
import { queued, queuedOnce } from "./queue.js";
import { select, selected } from "./selection.js";
import { edgeId, idsOf, nameOf, refresh, withIds } from "./shown.js";
import { recordChange, undo } from "./undoing.js";

const BATCH = 20;
const MOST_PAGES = 25;
const cursors = new Map();

/** Runs a change, shows its result, and offers an Undo that also brings back what left the canvas. */
export async function change(request, message, more, anchor) {
  const [shown, chosen] = [idsOf(cy.nodes()), idsOf(selected())];
  recordChange((await request).event, shown, chosen);
  cursors.clear();
  try {
    await refresh(more, anchor);
  } finally {
    showToast(typeof message === "function" ? message() : message, undo);
  }
}

/** The next batch of an entity's neighbours that are not on the canvas. */
export async function nextNeighbours(entity) {
  let ids = [];
  for (let page = 0; page < MOST_PAGES && !ids.length; page++) {
    const { items, next } = await api.neighbours(entity, BATCH, cursors.get(entity));
    ids = [...new Set(items.map((item) => item.entity))].filter((id) => !cy.hasElementWithId(id));
    cursors.set(entity, next);
    if (!next) break;
  }
  return { ids, hasMore: Boolean(cursors.get(entity)) };
}

const expand = queued(async (node) => {
  const { ids, hasMore } = await nextNeighbours(node.id());
  await refresh(ids, node);
  reveal(withIds(ids).not(".filtered").union(node));
  showToast(say(hasMore ? "expanded-partly" : ids.length ? "expanded" : "nothing-to-expand", { count: ids.length }));
});

export const visit = queued(async (entity, keepSelection) => {
  const isNew = !cy.hasElementWithId(entity);
  const around = isNew ? (await nextNeighbours(entity)).ids : [];
  if (isNew) await refresh([entity, ...around]);
  const node = withIds([entity]);
  unhide(node);
  select(keepSelection ? selected().union(node) : node);
  reveal(withIds(around).union(node));
  showPane("details");
});

function clearPath() {
  cy.removeScratch("path").elements().removeClass("path faded");
}

const trace = queuedOnce(idsOf, async (ends) => {
  const { found, truncated, entities, steps } = await api.path(...idsOf(ends));
  if (!found) return showToast(say(truncated ? "no-path-nearby" : "no-path"));
  await refresh(entities);
  const [nodes, edges] = [withIds(entities), withIds(steps.map(edgeId))];
  unhide(nodes);
  cy.elements().not(nodes.union(edges).addClass("path")).addClass("faded");
  cy.scratch("path", edges).emit("traced");
  reveal(nodes);
  showPane("details");
  showToast(say("path-found", { count: steps.length }));
});

const merge = queuedOnce((survivor, others) => idsOf(survivor.union(others)), async (survivor, others) => {
  await change(api.merge(survivor.id(), idsOf(others)), say("merged", { name: nameOf(survivor) }));
  select(withIds([survivor.id()]));
});

export const unmerge = queuedOnce(
  (entity) => entity,
  (entity, name, survivor) => change(api.unmerge([entity]), say("unmerged", { name }), [entity], survivor),
);

function exclusionMessage(elements, { count, kept }) {
  if (kept.length) return say("excluded-within-filter", { count, names: withIds(kept).map(nameOf).join(", ") });
  return elements.length > 1 ? say("excluded-several", { count: elements.length }) : say("excluded", { name: nameOf(elements[0]) });
}

const exclude = queuedOnce(idsOf, async (elements) => {
  const present = elements.filter((element) => element.inside());
  if (present.empty()) return;
  const facts = present.edges().toArray().flatMap((edge) => edge.data("facts"));
  const answer = await api.exclude(idsOf(present.nodes()), facts, [...hiddenTypes]);
  await change(answer, exclusionMessage(present, answer));
});

const BUTTONS = {
  expand: { applies: (chosen) => chosen.nodes().length === 1, run: (chosen) => expand(chosen.nodes()) },
  trace: { applies: (chosen) => chosen.nodes().length === 2, run: (chosen) => trace(chosen.nodes()) },
  merge: { applies: (chosen) => chosen.nodes().length > 1, run: (chosen) => chooseSurvivor(chosen.nodes(), merge) },
  exclude: { applies: (chosen) => chosen.nonempty(), run: exclude },
  deselect: { applies: (chosen) => chosen.nonempty(), run: (chosen) => chosen.unselect() },
};

export function startActions() {
  for (const [id, { applies, run }] of Object.entries(BUTTONS)) {
    // aria-disabled, as a disabled button would drop the keyboard's focus once its action is done.
    cy.on("chosen", () => (byId(id).ariaDisabled = !applies(selected())));
    byId(id).addEventListener("click", () => applies(selected()) && run(selected()));
  }
  cy.on("chosen changed", clearPath);
  cy.on("dbltap", "node", ({ target, originalEvent }) => originalEvent.shiftKey || expand(target.select()));
  // The key that a Mac labels "delete".
  document.addEventListener("keydown", ({ key, target }) => {
    if (key === "Backspace" && !target.matches("input:not([type=checkbox])")) byId("exclude").click();
  });
}
