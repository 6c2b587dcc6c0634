// One click is one action, and the reader keeps their place when the page is swapped.

const SETTLE_MILLISECONDS = 400;
const CONTROLS = "button, a[hx-post], [type=submit]";
const rows = () => [...document.querySelectorAll(".row a.open, .row[tabindex]")];
const isAction = ({ requestConfig: { verb, triggeringEvent } }) => verb !== "get" && ["click", "submit"].includes(triggeringEvent?.type);
const changesSomething = (control) => control.matches("[hx-post]") || (control.type === "submit" && control.form?.matches("[hx-post], [method=post]"));

let running = null;
let lastClick = null;
let finishedAt = -Infinity;
let place = null;

// A quick answer puts another row's button under the pointer before the second click of a double click.
document.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest?.(CONTROLS);
    if (!control || !changesSomething(control) || !event.detail) return;
    const isSameSpot = lastClick && Math.hypot(event.clientX - lastClick.clientX, event.clientY - lastClick.clientY) < 4;
    const isRepeat = event.detail > 1 || (isSameSpot && event.timeStamp - finishedAt < SETTLE_MILLISECONDS);
    lastClick = event;
    if (!isRepeat) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);

// A form that htmx does not send leaves the page, so it is sent once.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.ariaBusy) event.preventDefault();
  form.ariaBusy = "true";
});
addEventListener("pageshow", () => document.querySelectorAll("form[aria-busy]").forEach((form) => (form.ariaBusy = null)));

document.addEventListener("htmx:beforeRequest", (event) => {
  if (!isAction(event.detail)) return;
  if (running) return event.preventDefault();
  const { elt, xhr } = event.detail;
  const controls = (elt.matches("form") ? [...elt.querySelectorAll("button")] : [elt]).filter((each) => !each.disabled);
  running = xhr;
  place = { focus: selectorOf(document.activeElement), row: rows().findIndex((each) => elt.closest(".row")?.contains(each)) };
  controls.forEach((each) => (each.disabled = true));
  xhr.addEventListener("loadend", () => {
    running = null;
    if (xhr.status >= 200 && xhr.status < 400) finishedAt = performance.now();
    if (xhr.getResponseHeader("HX-Redirect")) return;
    controls.forEach((each) => (each.disabled = false));
    if (document.activeElement === document.body && elt.isConnected) (controls[0] ?? elt).focus({ preventScroll: true });
  });
});

function selectorOf(element) {
  if (element.id) return `#${CSS.escape(element.id)}`;
  const action = element.closest("[hx-post]");
  if (!action) return null;
  const selector = `[hx-post="${CSS.escape(action.getAttribute("hx-post"))}"]`;
  return action === element ? selector : `${selector} ${element.matches(".primary") ? ".primary" : element.localName}`;
}

let view = null;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const open = [...document.querySelectorAll("details[open] > summary")].map((each) => each.textContent);
  const drafts = [...document.querySelectorAll("[data-toggle][aria-expanded=true] + form[id] textarea")].filter(
    (each) => each.value !== each.defaultValue && each.form !== detail.requestConfig.elt,
  );
  view = { top: scrollY, open, drafts, wasAction: isAction(detail) };
});

// An action on one row keeps what was being typed in another, unless that row's text has changed.
function restoreDraft({ form, value, defaultValue }) {
  const field = document.getElementById(form.id)?.querySelector("textarea");
  if (field?.defaultValue !== defaultValue) return;
  field.value = value;
  field.form.previousElementSibling.ariaExpanded = "true";
}

document.addEventListener("htmx:afterSwap", () => {
  if (!view) return;
  const { top, open, drafts, wasAction } = view;
  view = null;
  if (!wasAction) return;
  document.querySelectorAll("details > summary").forEach((each) => (each.parentElement.open ||= open.includes(each.textContent)));
  drafts.forEach(restoreDraft);
  scrollTo({ top, behavior: "instant" });
  if (showFirstError()) return;
  const links = rows();
  const next = place.row >= 0 ? links[Math.min(place.row, links.length - 1)] : place.focus && document.querySelector(place.focus);
  next?.focus({ preventScroll: true });
});

function showFirstError() {
  const error = document.querySelector("main [aria-invalid=true]") ?? document.querySelector("main form .errorlist");
  if (!error) return false;
  for (let details = error.closest("details"); details; details = details.parentElement.closest("details")) details.open = true;
  if (error.matches(".errorlist")) error.tabIndex = -1;
  error.focus({ preventScroll: true });
  error.scrollIntoView({ block: "center" });
  return true;
}

showFirstError();

// After Back, the browser restores what was typed into a fresh page. It restores a field only if its value is not its
// default, so this makes it restore the version that the typing began from, too.
document.addEventListener("input", ({ target }) => {
  for (const field of target.form?.querySelectorAll("[data-shown]") ?? []) {
    const { value } = field;
    field.defaultValue = "";
    field.value = value;
  }
});
