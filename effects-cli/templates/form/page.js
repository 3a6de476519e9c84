// Puts the form on the page, and keeps its controls, its answer and the address in step.

/** @import { Form, Reason } from "./types.js" */
/** @import { Page } from "./groups.js" */
import { queryOf, readQuery } from "./address.js";
import { book } from "./book.js";
import { answer } from "./choice.js";
import { button, element } from "./elements.js";
import { groups } from "./groups.js";
import { tooltip } from "./tooltip.js";
import { actorOf, decimal, statement, valueInWords } from "./wording.js";

/** Browsers refuse to change the address many times a second, as a key that is held down would. */
const ADDRESS_DELAY_MS = 150;
const MOST_COMPLAINTS = 5;
/** A set with a longer list of members would cover the form, so it scrolls away. */
const LONGEST_PINNED_AMOUNT = 40;

/** @type {(form: Form, place: HTMLElement) => void} */
function start(form, place) {
  const effect = book.items[form.effect];
  const amount = element("b", { className: "amount" });
  const explanation = element("div", { className: "explanation" });
  const notice = element("div", { className: "notice", role: "status" });
  let timer = 0;
  /** @type {Page} */
  const page = {
    form,
    choice: { values: new Map(), instances: [] },
    changed() {
      show([]);
      clearTimeout(timer);
      timer = setTimeout(writeAddress, ADDRESS_DELAY_MS);
    },
  };
  const controls = groups(page);

  /** @type {(complaints: string[]) => void} */
  function show(complaints) {
    for (const { show } of controls) show();
    const found = answer(form, page.choice);
    amount.textContent = valueInWords(found.value, effect.type, decimal);
    amount.classList.toggle("long", amount.textContent.length > LONGEST_PINNED_AMOUNT);
    const { children } = tooltip(found);
    explanation.replaceChildren(
      children.length > 0 ? reasons(children, 0, form) : element("p", {}, ["With these choices, no rule changes it."]),
    );
    notice.replaceChildren(...noticeOf(complaints));
  }

  function writeAddress() {
    const address = new URL(location.href);
    address.search = queryOf(form, page.choice);
    history.replaceState(history.state, "", address);
  }

  function readAddress() {
    clearTimeout(timer);
    const { choice, complaints } = readQuery(form, location.search);
    page.choice = choice;
    show(complaints);
  }

  const reset = button("Start again", "Start again", () => {
    page.choice = { values: new Map(), instances: [] };
    page.changed();
  });
  const fields = element("form", { noValidate: true, autocomplete: "off", ariaLabel: "Try it" });
  fields.append(...controls.map(({ root }) => root), reset);
  fields.onsubmit = (event) => event.preventDefault();
  fields.hidden = controls.length === 0;
  readAddress();
  addEventListener("popstate", readAddress);
  const result = element("output", {}, [`${effect.label}: `, amount]);
  place.replaceChildren(notice, result, element("div", { className: "sides" }, [fields, explanation]));
  performance.mark("form ready");
}

/** @type {(complaints: string[]) => HTMLElement[]} */
function noticeOf(complaints) {
  if (complaints.length === 0) return [];
  const more = complaints.length - MOST_COMPLAINTS;
  const lines = [...complaints.slice(0, MOST_COMPLAINTS), ...(more > 0 ? [`And ${more} more.`] : [])];
  return [
    element("p", {}, ["Part of this address could not be used. The rules may have changed since it was made."]),
    element(
      "ul",
      {},
      lines.map((line) => element("li", {}, [line])),
    ),
  ];
}

/** @type {(list: Reason[], owner: number, form: Form) => HTMLElement} */
function reasons(list, owner, form) {
  const item = (/** @type {Reason} */ reason) => {
    const { what } = reason.found;
    const [before, label, after] = statement(reason, owner, form);
    const href = linkOf(reason, form);
    const isLeftOut = what.is === "step" && (what.status === "outranked" || what.status === "overridden");
    const words = [element("b", {}, [before]), href ? element("a", { href }, [label]) : label, after];
    const made = element("li", {}, [element("span", { className: isLeftOut ? "reason left-out" : "reason" }, words)]);
    if (what.is === "step" && what.line?.circumstances) made.append(element("small", {}, [what.line.circumstances]));
    if (reason.children.length > 0) made.append(reasons(reason.children, actorOf(reason) ?? owner, form));
    return made;
  };
  return element("ul", {}, list.map(item));
}

/**
 * A rule of this page has a link without the page's name, which keeps the choice.
 * @type {(reason: Reason, form: Form) => string | null}
 */
function linkOf({ found: { what } }, form) {
  if (what.is !== "step") return what.is === "item" ? what.item.page : null;
  if (!what.line || !what.effect.page) return null;
  return `${what.effect === book.items[form.effect] ? "" : what.effect.page}#${what.line.anchor}`;
}

start(effectsForm, /** @type {HTMLElement} */ (document.getElementById("try-it")));
