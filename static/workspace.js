// The workspace's time zone and phone region: names the regions, and proposes both from the browser.

const values = (select) => [...select.options].map((option) => option.value).filter(Boolean);

function nameRegions(regions) {
  const language = document.documentElement.lang;
  const names = new Intl.DisplayNames(language, { type: "region" });
  const chosen = regions.value;
  const options = [...regions.options].filter((option) => option.value);
  for (const option of options) option.text = option.text.replace(option.value, names.of(option.value));
  regions.append(...options.sort((one, other) => one.text.localeCompare(other.text, language)));
  regions.value = chosen;
}

// A browser may use an older name than the server has: Asia/Calcutta for Asia/Kolkata.
function inBrowser(timeZone) {
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    return null;
  }
}

function offeredZone(zones, zone) {
  const offered = values(zones);
  return offered.includes(zone) ? zone : offered.find((name) => inBrowser(name) === zone);
}

// The zone comes first, since many browsers in Seoul are set to en-US. Not every browser knows a region's zones.
function offeredRegion(regions, zone) {
  const offered = values(regions);
  const byZone = offered.find((region) => new Intl.Locale("und", { region }).getTimeZones?.()?.includes(zone));
  const byLanguage = new Intl.Locale(navigator.language).maximize().region;
  return byZone ?? offered.find((region) => region === byLanguage);
}

function prepare() {
  const form = document.querySelector("[name=time_zone]")?.form;
  if (!form || "prepared" in form.dataset) return;
  form.dataset.prepared = "";
  const { time_zone: zones, phone_region: regions } = form.elements;
  nameRegions(regions);
  if ("propose" in form.dataset) {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    zones.value = offeredZone(zones, zone) ?? "";
    regions.value ||= offeredRegion(regions, zone) ?? "";
  }
}

prepare();
document.addEventListener("htmx:afterSettle", prepare); // Undo replaces the form.
