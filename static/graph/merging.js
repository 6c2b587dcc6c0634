// The dialog that picks the survivor of a merge and previews the result.

import * as api from "./api.js";
import { byId, render, spell } from "./dom.js";
import { dot } from "./legend.js";
import { idsOf, nameOf } from "./shown.js";

function choice(node, checked) {
  const label = render("survivor", { dot: dot(node.data("type")), name: nameOf(node), id: node.id() });
  Object.assign(label.querySelector("input"), { value: node.id(), checked, autofocus: checked });
  return label;
}

function outcome({ edges, aliases, attributes }, others) {
  return render("outcome", {
    entities: others.map(nameOf).join(", "),
    edges,
    aliases: aliases.map((text) => render("chip", { text })),
    attributes: attributes.map(({ name, kept, hidden }) => render("difference", { name, kept: spell(kept), hidden: spell(hidden) })),
  });
}

export function chooseSurvivor(nodes, merge) {
  if (document.querySelector("dialog[open]")) return;
  const busiest = nodes.max((node) => node.degree()).ele;
  const dialog = render("merge", { choices: nodes.map((node) => choice(node, node.same(busiest))) });
  const form = dialog.querySelector("form");
  const survivor = () => nodes.getElementById(form.elements.survivor.value);

  async function preview() {
    const into = survivor();
    const others = nodes.not(into);
    let content;
    let isRefused = false;
    form.elements.confirm.disabled = true;
    try {
      content = outcome(await api.previewMerge(into.id(), idsOf(others)), others);
    } catch (error) {
      [content, isRefused] = [render("failure", { text: error.message }), true];
    }
    if (!into.same(survivor())) return;
    dialog.querySelector("[aria-live]").replaceChildren(content);
    form.elements.confirm.disabled = isRefused;
  }

  form.addEventListener("change", preview);
  form.addEventListener("submit", () => merge(survivor(), nodes.not(survivor())));
  form.elements.cancel.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  // The page's shortcuts must not act on the selection behind the dialog.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.appendChild(dialog).showModal();
  preview();
}
