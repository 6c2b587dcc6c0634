// Calls to the API, within the page's space and scope filter.

import { csrfToken, showError } from "../console.js";
import { byId } from "./dom.js";

const root = "/api/v1";
const space = `${root}/spaces/${byId("explorer").dataset.space}`;
const labels = JSON.parse(byId("scope-labels").textContent) || {};
const scope = Object.keys(labels).length ? labels : undefined;

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function call(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Refusal(byId("toasts").dataset.offline);
  });
  if (response.ok) return response.json();
  const { detail } = await response.json().catch(() => ({}));
  throw new Refusal(detail ?? `${response.status} ${response.statusText}`, response.status);
}

function get(path, parameters = {}) {
  const given = Object.entries({ scope: JSON.stringify(scope), ...parameters }).filter(([, value]) => value);
  return call(`${space}/${path}?${new URLSearchParams(given)}`);
}

function send(url, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  return call(url, { method: "POST", headers, body: JSON.stringify(body) });
}

const post = (path, body) => send(`${space}/${path}`, { scope, ...body });

export const graph = (entities) => post("graph", { entities });
export const find = (q, limit) => get("entities", { q, limit });
export const entity = (id) => get(`entities/${encodeURIComponent(id)}`);
export const neighbours = (entity, limit, cursor) => get("neighbours", { entity, limit, cursor });
export const path = (start, end) => post("path", { start, end });
export const fact = (id) => get(`facts/${id}`, { scope: null });
export const writes = (id, limit) => get(`facts/${id}/history`, { scope: null, limit });
export const previewMerge = (into, entities) => post("entities/merge", { into, entities, dry_run: true });
export const merge = (into, entities) => post("entities/merge", { into, entities });
export const unmerge = (entities) => post("entities/unmerge", { entities });
export const exclude = (entities, facts, hiddenTypes) => post("graph/exclude", { entities, facts, hidden_types: hiddenTypes });
export const undo = (event) => send(`${root}/events/${event}/undo`, {});

export function report(error) {
  if (error instanceof Refusal) showError(error.message, error.status === 401);
  else reportError(error);
}
