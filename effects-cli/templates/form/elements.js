// Makes the form's elements. Text only ever goes in as text.

/** Longer lists of choices are in alphabetical order, and shorter ones as the rules declare them. */
const LONGEST_UNSORTED = 20;
/** Thousands of options take longer to make than all the rest of a page. */
const LONGEST_FILLED_AT_ONCE = 100;
const FILL_DELAY_MS = 500;

/** @typedef {{ value: string, label: string }} Offer */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, children = []) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {(text: string, description: string, press: () => void) => HTMLButtonElement} */
export const button = (text, description, press) =>
  element("button", { type: "button", ariaLabel: description, onclick: press }, [text]);

/** @type {(legend: string, className: string, children: Node[]) => HTMLFieldSetElement} */
export const fieldset = (legend, className, children) =>
  element("fieldset", { className }, [element("legend", {}, [legend]), ...children]);

/** @type {(offers: Offer[]) => Offer[]} */
export function inOrder(offers) {
  if (offers.length <= LONGEST_UNSORTED) return offers;
  const keyed = offers.map((offer) => ({ offer, key: offer.label.toLowerCase() }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key))).map(({ offer }) => offer);
}

/**
 * A long list gets its options once the page is up, or as soon as the reader comes to it.
 * @type {(offers: Offer[], properties: Partial<HTMLSelectElement>) => HTMLSelectElement}
 */
export function select(offers, properties) {
  const options = (/** @type {Offer[]} */ some) => some.map(({ value, label }) => new Option(label, value));
  let isFilled = offers.length <= LONGEST_FILLED_AT_ONCE;
  const list = element("select", properties, options(isFilled ? offers : offers.slice(0, 1)));
  const fill = () => {
    if (isFilled) return;
    isFilled = true;
    const [chosen] = list.selectedOptions;
    list.replaceChildren(...options(offers), ...(offers.some(({ value }) => value === chosen.value) ? [] : [chosen]));
    list.value = chosen.value;
  };
  list.onfocus = list.onpointerdown = fill;
  if (!isFilled) setTimeout(fill, FILL_DELAY_MS);
  return list;
}

/**
 * Lists to pick from, with a button that adds the pick. Without the button, each arrow key would add one.
 * @type {(name: string, label: string, lists: Offer[][], add: (picked: string[]) => void) => HTMLElement}
 */
export function picker(name, label, lists, add) {
  const selects = lists.map((offers, index) => {
    const ariaLabel = `To add to ${label}${lists.length > 1 ? `, part ${index + 1}` : ""}`;
    return select(inOrder(offers), { name: `add ${name}`, ariaLabel });
  });
  const adder = button("Add", `Add to ${label}`, () => add(selects.map(({ value }) => value)));
  return element("div", { className: "picker" }, [...selects, adder]);
}

/**
 * A button that takes something off a picker's list. The keyboard's place then moves to the picker.
 * @type {(label: string, from: HTMLElement, remove: () => void) => HTMLButtonElement}
 */
export function remover(label, from, remove) {
  return button("Remove", `Remove ${label}`, () => {
    remove();
    from.querySelector("button")?.focus();
  });
}
