// The canvas's stylesheet. Cytoscape cannot read CSS, so the colours are resolved from the page's tokens.

export const FONT_SIZE = { node: 12, edge: 10.5 };
export const EDGE_LABEL_SHIFT = 8;
const HUES = 9;
const hues = new Map();

export function hueOf(type) {
  if (!hues.has(type)) hues.set(type, hues.size % HUES);
  return hues.get(type);
}

export const diameter = (node) => Math.min(10 + 2.5 * Math.sqrt(node.degree() ?? 0), 28);

function colour(token) {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = `var(--${token})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** Sizes are divided by the zoom: zooming spreads the nodes, and text stays at a size that can be read. */
export function stylesheet(zoom) {
  const pixels = (size) => size / zoom;
  const [page, text, muted, accent, line] = ["page", "text", "muted", "accent", "edge"].map(colour);
  const fills = Array.from({ length: HUES }, (_, hue) => colour(`hue-${hue}`));
  const label = {
    label: "data(label)",
    "font-family": getComputedStyle(document.body).fontFamily.replaceAll('"', ""),
    "text-background-color": page,
    "text-background-opacity": 0.85,
    "text-background-padding": pixels(1),
    "text-background-shape": "round-rectangle",
    "overlay-opacity": 0,
  };
  const rules = {
    node: {
      ...label,
      width: (node) => pixels(diameter(node)),
      height: (node) => pixels(diameter(node)),
      "background-color": (node) => fills[hueOf(node.data("type"))],
      color: text,
      "font-size": pixels(FONT_SIZE.node),
      "text-valign": "bottom",
      "text-margin-y": pixels(4),
      "text-events": "yes",
    },
    edge: {
      ...label,
      width: pixels(1),
      "z-index": 1,
      "curve-style": "bezier",
      "control-point-step-size": pixels(16),
      "loop-sweep": "70deg",
      "line-color": line,
      "target-arrow-color": line,
      "target-arrow-shape": "triangle",
      "target-distance-from-node": pixels(2),
      "arrow-scale": Math.min(pixels(0.85), 1.5),
      color: muted,
      "font-size": pixels(FONT_SIZE.edge),
      "text-events": "yes",
    },
    "node.above": { "text-valign": "top", "text-margin-y": pixels(-4) },
    "edge.above": { "text-margin-y": pixels(-EDGE_LABEL_SHIFT) },
    "edge.below": { "text-margin-y": pixels(EDGE_LABEL_SHIFT) },
    ".unlabelled": { label: "" },
    "edge.unlabelled": { "z-index": 0 },
    ".hovered": { label: "data(label)", "text-background-opacity": 1 },
    ".filtered": { display: "none" },
    ".faded": { opacity: 0.2 },
    "edge.faded": { label: "" },
    "edge.near, edge.hovered": { "line-color": muted, "target-arrow-color": muted, "z-index": 2 },
    "edge:selected, edge.path": { width: pixels(2), "line-color": accent, "target-arrow-color": accent, color: accent, "z-index": 3 },
    "node:selected, node.path": { "outline-width": pixels(2), "outline-offset": pixels(3), "outline-color": accent, "font-weight": 600, "z-index": 3 },
    "node.hovered": { "z-index": 4 },
    core: { "selection-box-color": accent, "selection-box-opacity": 0.15, "selection-box-border-width": 0, "active-bg-opacity": 0 },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
