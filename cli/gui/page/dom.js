// Typed shorthands for the DOM.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no ${type.name} #${id}`);
  return element;
}

/** @param {string} id */
export function button(id) {
  return find(id, HTMLButtonElement);
}

/**
 * Leaves equal text alone, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string | number} value
 */
export function setText(id, value) {
  const element = find(id, HTMLElement);
  if (element.textContent !== String(value)) element.textContent = String(value);
}

/**
 * @param {Element} element
 * @param {Record<string, string | number>} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/**
 * Appends a new SVG element to `parent`.
 * @template {keyof SVGElementTagNameMap} K
 * @param {Element} parent
 * @param {K} tag
 * @param {Record<string, string | number>} attributes
 */
export function addShape(parent, tag, attributes = {}) {
  const shape = document.createElementNS('http://www.w3.org/2000/svg', tag);
  setAttributes(shape, attributes);
  return parent.appendChild(shape);
}

/**
 * "1 bit", "1,024 bits".
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * Shows an error above the board, or hides the last one.
 * @param {unknown} [problem]
 */
export function showProblem(problem = '') {
  const text = problem instanceof Error ? problem.message : String(problem);
  setText('problem', text);
  find('problem', HTMLElement).hidden = text === '';
}
