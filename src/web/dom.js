// Small helpers for the document.

/**
 * The element with an id, which must be of that type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`#${id} is not a ${type.name}`);
  return element;
}

/**
 * All that the server or the user wrote reaches the page through here or textContent, as text.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id, Element);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} id
 * @param {boolean} visible
 */
export function setVisible(id, visible) {
  byId(id, HTMLElement).hidden = !visible;
}

/**
 * A button that is really disabled would lose the keyboard's focus, so onClick() ignores it instead.
 * @param {string} id
 * @param {boolean} enabled
 */
export function setEnabled(id, enabled) {
  byId(id, HTMLButtonElement).setAttribute("aria-disabled", String(!enabled));
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  byId(id, HTMLButtonElement).addEventListener("click", (event) => {
    if (/** @type {Element} */ (event.currentTarget).getAttribute("aria-disabled") !== "true") action();
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
export function create(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}
