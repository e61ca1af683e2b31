// Builds the page's elements. Text goes in only as text nodes, so no data can become markup.

/** @typedef {Node | string | false | null} Child */

/** @param {string} id */
export function $(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag with its classes, as in "td.number"
 * @param {object} properties
 * @param {Child[]} children
 */
export function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = Object.assign(
    document.createElement(name),
    { className: classes.join(" ") },
    properties,
  );
  fill(element, ...children);
  return element;
}

/** Replaces an element's children, unless they are the same, so that a selection and the focus last.
 * @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const fresh = /** @type {Element} */ (element.cloneNode());
  fresh.append(...children.filter((child) => child !== false && child !== null));
  if (!fresh.isEqualNode(element)) {
    const focused = [...element.children].indexOf(document.activeElement ?? element);
    element.replaceChildren(...fresh.childNodes);
    /** @type {HTMLElement | undefined} */ (element.children[focused])?.focus();
  }
}

/** @param {string} classes @param {Child[]} headings @param {Child[][]} rows */
export function table(classes, headings, rows) {
  return h(
    `table${classes}`,
    {},
    h("thead", {}, h("tr", {}, ...headings)),
    h("tbody", {}, ...rows.map((cells) => h("tr", {}, ...cells))),
  );
}

/** A cell that shows the whole of a long text under the pointer. @param {string} text */
export function cutCell(text) {
  return h("td.cut", { title: text }, text);
}

/** Buttons of which one is pressed.
 * @param {Element} holder @param {string[]} names @param {string} chosen @param {(name: string) => void} choose */
export function choices(holder, names, chosen, choose) {
  fill(
    holder,
    ...names.map((name) =>
      h("button", { ariaPressed: `${name === chosen}`, onclick: () => choose(name) }, name),
    ),
  );
}

/** @param {State<unknown>} state */
export function messages({ notices, failure }) {
  return [notices.length > 0 && h("p.message", {}, notices.join("\n")), failure && failed(failure)];
}

/** @param {{message: string}} failure */
export function failed({ message }) {
  return h("p.message.failed", { role: "alert" }, message);
}

/** @param {number} number */
export function whole(number) {
  return Math.round(number).toLocaleString("en");
}

/** As in 12.5K. @param {number} number */
export const compact = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
}).format;
