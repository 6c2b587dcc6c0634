// Behaviour that every page shares. Elements ask for it with data attributes, as the CSP bars inline script.

import "./requests.js";
import "./scopes.js";

const TOAST_MILLISECONDS = 10_000;
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });

document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;

// Toasts

export function showError(text, needsLogin = false) {
  const toast = document.getElementById("error-toast").content.firstElementChild.cloneNode(true);
  toast.querySelector("span").textContent = text;
  toast.querySelector("a").hidden = !needsLogin;
  document.getElementById("toasts").replaceChildren(toast);
}

function dismissWhenLeft(toast) {
  setTimeout(() => (toast.matches(":hover, :focus-within") ? dismissWhenLeft(toast) : toast.remove()), TOAST_MILLISECONDS);
}

export function keepNewestToast() {
  const toasts = all(".toast");
  const newest = toasts.pop();
  toasts.forEach((toast) => toast.remove());
  if (newest && !newest.matches(".error")) dismissWhenLeft(newest);
}

keepNewestToast();
on("click", "[data-dismiss]", (button) => button.closest(".toast").remove());
document.addEventListener("htmx:oobAfterSwap", keepNewestToast);
document.addEventListener("htmx:sendError", () => showError(document.getElementById("toasts").dataset.offline));
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const isJson = xhr.getResponseHeader("Content-Type")?.includes("json");
  showError(isJson ? JSON.parse(xhr.responseText).detail : `${xhr.status} ${xhr.statusText}`, xhr.status === 401);
});

// Requests

// The cookie, not the page, holds the current token: logging in again in another tab changes it.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
  detail.formData.delete("csrfmiddlewaretoken");
  if (detail.verb !== "get") return;
  for (const [name, value] of [...detail.formData]) if (value === "") detail.formData.delete(name);
});

// Lists

const rowLinks = () => all(".row a.open, .row[tabindex]");

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.target.id !== "panel") return;
  all(".row[aria-current]").forEach((each) => each.removeAttribute("aria-current"));
  detail.elt.closest(".row")?.setAttribute("aria-current", "true");
});

function showCount(list) {
  const everything = list.querySelector("[name=everything]:checked");
  const count = everything ? list.querySelector("[name=count]").value : all("[name=ids]:checked", list).length;
  all("[data-ticked]", list).forEach((shown) => (shown.textContent = Number(count).toLocaleString()));
}

document.addEventListener("htmx:afterSettle", () => all(".selectable").forEach(showCount));

on("change", ".selectable", (list, { target }) => {
  const boxes = all("[name=ids]", list);
  const everything = list.querySelector("[name=everything]");
  if (target.matches("[data-tick-all], [name=everything]:checked")) boxes.forEach((box) => (box.checked = target.checked));
  const count = boxes.filter((box) => box.checked).length;
  if (everything && count < boxes.length) everything.checked = false;
  list.querySelector("[data-tick-all]").checked = count === boxes.length;
  showCount(list);
});

// Keyboard: j and k move through rows; data-row-key acts on the focused row, data-key on the page.

function isInView(element) {
  const { top, bottom } = (element.closest(".row") ?? element).getBoundingClientRect();
  return top >= -1 ? bottom <= innerHeight + 1 || top < innerHeight / 2 : bottom > innerHeight;
}

on("keydown", "[data-enter-previews] input", (input, event) => {
  if (event.key === "Enter") event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  // With a Korean layout on, the key marked J reports ㅓ, so letters go by position.
  const key = event.code.startsWith("Key") && !/^[a-z]$/i.test(event.key) ? event.code[3].toLowerCase() : event.key;
  const row = event.target.closest(".row");
  if (key === "j" || key === "k") {
    const links = rowLinks();
    const index = links.findIndex((link) => row?.contains(link));
    links[Math.max(index + (key === "j" ? 1 : -1), 0)]?.focus();
    return;
  }
  const name = CSS.escape(key);
  // A key never acts on a row that is out of sight.
  const inRow = row?.querySelector(`[data-row-key="${name}"]`);
  const onPage = all(`[data-key="${name}"]`).find((each) => !each.closest(".row") || isInView(each));
  const control = inRow ? isInView(inRow) && inRow : onPage;
  if (inRow && !control) row.scrollIntoView({ block: "nearest" });
  if (!control || event.repeat) return;
  event.preventDefault();
  if (control.matches("input")) control.select();
  else control.click();
});

// Small controls

on("click", "[data-toggle]", (button) => {
  button.ariaExpanded = button.ariaExpanded !== "true";
  document.getElementById(button.getAttribute("aria-controls")).querySelector("textarea")?.focus();
});

on("click", "[data-copy]", async (button) => {
  const source = document.getElementById(button.dataset.copy);
  getSelection().selectAllChildren(source);
  if (!navigator.clipboard) return; // Browsers offer it only over HTTPS and on localhost.
  await navigator.clipboard.writeText(source.textContent);
  button.textContent = button.dataset.copied;
});
