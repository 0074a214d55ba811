/** Builds and updates elements in place, so that focus and pointer capture outlive a frame. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} name its class, after "bayes-"
 * @param {Element} [parent]
 * @param {Record<string, string>} [attributes]
 */
export function element(tag, name, parent, attributes = {}) {
  const node = document.createElement(tag);
  if (name) node.className = `bayes-${name}`;
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  parent?.append(node);
  return node;
}

/**
 * @param {Element} node
 * @param {string} text
 */
export function write(node, text) {
  if (node.textContent === text) return;
  // Editing the text node, where there is one, wakes none of the page's observers of elements.
  if (text && node.firstChild) node.firstChild.nodeValue = text;
  else node.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Empties `node` and calls `fill`, unless it already shows `content`.
 * @param {Element} node
 * @param {unknown} content
 * @param {() => void} fill
 */
export function refill(node, content, fill) {
  const key = JSON.stringify(content);
  if (shown.get(node) === key) return;
  shown.set(node, key);
  node.replaceChildren();
  fill();
}

/** @param {string} colour a name in the theme's palette */
export const css = (colour) => `var(--bayes-${colour})`;

/**
 * A marker as an inline picture.
 * @param {import("./types").Point[]} outline
 */
export function icon(outline) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "-1.6 -1.6 3.2 3.2");
  svg.setAttribute("aria-hidden", "true");
  const polygon = svg.appendChild(document.createElementNS(namespace, "polygon"));
  polygon.setAttribute("points", outline.map(([x, y]) => `${x},${-y}`).join(" "));
  return svg;
}
