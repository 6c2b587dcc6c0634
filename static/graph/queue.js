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

/** After a quick answer, a double click's second half lands on whatever has taken the button's place, such as the canvas. */
export function ignoreSecondClicks() {
  let beganOnButton = false;
  const ignore = (event) => {
    const isOnButton = event.target.closest("button:not(#zoom-in, #zoom-out), dialog label:has([type=radio])");
    if (event.detail < 2) beganOnButton = Boolean(isOnButton);
    else if (isOnButton || beganOnButton) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  for (const type of ["mousedown", "click"]) document.addEventListener(type, ignore, { capture: true });
}
