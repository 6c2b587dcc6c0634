// The changes made on this page, which U takes back one at a time, newest first.

import * as api from "./api.js";
import { byId, say, showToast } from "./dom.js";
import { queued } from "./queue.js";
import { select } from "./selection.js";
import { refresh, withIds } from "./shown.js";

const changes = [];

function updateButton() {
  byId("undo").ariaDisabled = !changes.length;
  // With nothing to take back, U is left to a toast that another page sent here.
  if (changes.length) byId("undo").dataset.key = "u";
  else delete byId("undo").dataset.key;
}

/** `shown` and `chosen` are the ids that were on the canvas and selected before the event. */
export function recordChange(event, shown, chosen) {
  changes.push({ event, shown, chosen });
  updateButton();
}

export const undo = queued(async () => {
  const change = changes.pop();
  if (!change) return;
  try {
    await api.undo(change.event);
  } catch (error) {
    // One that was undone, erased or built upon elsewhere would bar the way to the rest for good.
    if (![404, 409].includes(error.status)) changes.push(change);
    throw error;
  } finally {
    updateButton();
  }
  await refresh(change.shown);
  select(withIds(change.chosen).not(".filtered"));
  showToast(say("undone"));
});

export function startUndoing() {
  byId("undo").addEventListener("click", () => undo());
}
