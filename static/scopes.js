// Every Scope field suggests the space's scopes, and says beside itself when its text is not a scope.

const FIELD = "input[name=scope]:not([type=hidden]), input[name=pinned]";
const DELAY_MILLISECONDS = 150;
let timer;

async function suggest(field) {
  const list = document.getElementById("scopes");
  if (!list) return;
  field.setAttribute("list", list.id);
  if (!list.dataset.url) return;
  const typed = field.value;
  const response = await fetch(`${list.dataset.url}?${new URLSearchParams({ q: typed })}`);
  if (!response.ok || typed !== field.value) return;
  list.replaceChildren(...(await response.json()).items.map((scope) => new Option(scope)));
}

function check(field) {
  const text = field.value.trim();
  const isScope = !text || text.startsWith("{") || text.split(",").every((pair) => /\S\s*=\s*\S/.test(pair));
  const message = isScope ? "" : document.getElementById("scopes").dataset.message;
  field.setCustomValidity(message);
  if (field.nextElementSibling?.matches(".scope-hint")) field.nextElementSibling.remove();
  if (message) field.after(Object.assign(document.createElement("span"), { className: "scope-hint", role: "status", textContent: message }));
}

document.addEventListener("focusin", ({ target }) => target.matches?.(FIELD) && suggest(target));
document.addEventListener(
  "input",
  ({ target }) => {
    if (!target.matches(FIELD)) return;
    check(target);
    clearTimeout(timer);
    timer = setTimeout(suggest, DELAY_MILLISECONDS, target);
  },
  true,
);
