// Actions run one after another, so that a slow answer never overwrites a newer view.

import * as api from "./api.js";
import { byId } from "./dom.js";

let queue = Promise.resolve();

export const queued = (action) => (...values) => {
  queue = queue.then(async () => {
    byId("explorer").ariaBusy = true;
    await action(...values).catch(api.report);
    byId("explorer").ariaBusy = false;
  });
  return queue;
};

/** As `queued`, but a call is dropped while one with the same key is waiting or running. */
export function queuedOnce(keyOf, action) {
  const pending = new Set();
  return async (...values) => {
    const key = JSON.stringify(keyOf(...values));
    if (pending.has(key)) return;
    pending.add(key);
    await queued(action)(...values);
    pending.delete(key);
  };
}

/** After a quick answer, a double click's second half lands on whichever button has taken the first one's place. */
export function ignoreSecondClicks() {
  const ignore = (event) => {
    if (event.detail < 2 || !event.target.closest("button:not(#zoom-in, #zoom-out), dialog label:has([type=radio])")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", ignore, { capture: true });
}
