// The dialog that adds a triple. The server renders and checks its form.

import { change } from "./actions.js";
import * as api from "./api.js";
import { cy, reveal } from "./canvas.js";
import { byId, byText, debounced, say } from "./dom.js";
import { unhide } from "./legend.js";
import { queued } from "./queue.js";
import { select, selected } from "./selection.js";
import { idsOf, nameOf } from "./shown.js";

const MOST_SUGGESTIONS = 8;
const dialog = byId("adding");

async function open() {
  const [subject = "", object = ""] = idsOf(selected().nodes());
  const scope = new URLSearchParams(location.search).get("scope") ?? "";
  const relationships = [...new Set(cy.edges().map((edge) => edge.data("name")))].sort(byText);
  byId("relationships").replaceChildren(...relationships.map((name) => new Option("", name)));
  await htmx.ajax("get", dialog.dataset.url, { source: byId("add"), target: "#triple", values: { subject, object, scope } });
}

function showForm() {
  if (!dialog.open) dialog.showModal();
  const inputs = [...dialog.querySelectorAll("input")];
  (inputs.find((input) => input.ariaInvalid === "true") ?? inputs.find((input) => !input.value))?.focus();
}

async function suggestEntities() {
  const input = document.activeElement;
  const text = input.list?.id === "entities" && input.value.trim();
  if (!text) return;
  const { items } = await api.find(text, MOST_SUGGESTIONS);
  if (text === input.value.trim()) input.list.replaceChildren(...items.map(({ name, entity }) => new Option(name, entity)));
}

const draw = queued(async ({ event, fact, outcome, state, ends }) => {
  const edge = () => cy.edges().filter((each) => each.data("facts").includes(fact));
  const message = () => {
    if (state !== "live") return say(["held", "superseded"].includes(state) ? `added-${state}` : "added-excluded");
    if (edge().empty()) return say("added-elsewhere");
    return say(outcome === "folded" ? "added-again" : "added", { name: nameOf(edge()[0]) });
  };
  await change({ event }, message, ends);
  if (edge().empty()) return;
  unhide(edge().connectedNodes());
  select(edge());
  reveal(edge().connectedNodes());
});

export function startAdding() {
  byId("add").addEventListener("click", () => open().catch(() => {})); // console.js reports a failed request.
  dialog.addEventListener("htmx:load", showForm);
  dialog.addEventListener("added", ({ detail }) => {
    dialog.close();
    draw(detail);
  });
  dialog.addEventListener("input", debounced(() => suggestEntities().catch(api.report), 150));
  dialog.addEventListener("click", ({ target }) => target.name === "cancel" && dialog.close());
  // The page's shortcuts must not act on the selection behind the dialog.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
}
