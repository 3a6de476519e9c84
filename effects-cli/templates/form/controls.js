// The control for one field of each type.

/** @import { Field, KindType, NumberType, Value } from "./types.js" */
/** @import { Offer } from "./elements.js" */
import { book } from "./book.js";
import { element, fieldset, inOrder, picker, remover, select } from "./elements.js";
import { memberCalled, readValue, spell } from "./spelling.js";
import { identity, isMember, isSet, setOf } from "./values.js";
import { decimal } from "./wording.js";

/**
 * `show` brings the elements up to date with the choice.
 * @typedef {{ root: HTMLElement, show: () => void }} Control
 */
/** @typedef {{ get: () => Value, set: (value: Value) => void }} Binding */

/** A set with more members to offer has a list to pick from. */
const MOST_CHECKBOXES = 16;
/** A list that is longer than this only has the values that matter, and one for the rest. */
const LONGEST_WHOLE_LIST = 100;

/** @type {(field: Field, binding: Binding) => Control} */
export function control(field, binding) {
  const { type } = field;
  if (type.sort === "number") return numberBox(field, type, binding);
  if (type.sort === "set") return setControl(field, type, binding);
  if (type.sort === "one") return list(field, oneOffers(field, type), binding);
  if (type.sort === "flag" && field.offersNone) {
    return list(
      field,
      [
        { value: "no", label: "No" },
        { value: "yes", label: "Yes" },
      ],
      binding,
    );
  }
  const [root, box] = checkbox(field.label, { name: field.key }, binding.set);
  return { root, show: () => (box.checked = binding.get() === true) };
}

/**
 * @param {string} label
 * @param {Partial<HTMLInputElement>} properties
 * @param {(isChecked: boolean) => void} change
 * @returns {[HTMLElement, HTMLInputElement]}
 */
function checkbox(label, properties, change) {
  const box = element("input", { type: "checkbox", ...properties });
  box.onchange = () => change(box.checked);
  return [element("label", { className: "check" }, [box, label]), box];
}

/** @type {(field: Field, type: NumberType, binding: Binding) => Control} */
function numberBox(field, type, binding) {
  const [min, max] = type.limits?.map((limit) => decimal(BigInt(limit))) ?? ["", ""];
  const [step, placeholder] = [type.isWhole ? "1" : "any", type.isOptional ? "none" : ""];
  const box = element("input", { type: "number", name: field.key, min, max, step, placeholder });
  const note = element("small", { className: "complaint", ariaLive: "polite" });
  /** @type {(complaint?: string) => void} */
  const complain = (complaint = "") => {
    note.textContent = complaint;
    box.ariaInvalid = complaint ? "true" : null;
  };
  /** What the box was last taken to say, so that `show` leaves what is being typed alone. */
  let taken = "";
  box.oninput = () => {
    // A box that holds no number at all gives the same empty text as an empty one.
    const { value = binding.get(), complaint } = readValue(box.validity.badInput ? "?" : box.value, field);
    taken = identity(value);
    binding.set(value);
    complain(complaint);
  };
  const show = () => {
    const value = binding.get();
    if (identity(value) === taken && document.activeElement === box) return;
    [box.value, taken] = [value === null ? "" : spell(value, field), identity(value)];
    complain();
  };
  return { root: element("div", { className: "field" }, [element("label", {}, [field.label, box]), note]), show };
}

/** @type {(kind: string, members?: number[] | null) => Offer[]} */
export function offersOf(kind, members = null) {
  const { names, labels } = book.kinds[kind];
  return (members ?? [...names.keys()]).map((member) => ({ value: names[member], label: labels[member] }));
}

/** @type {(field: Field, type: KindType) => Offer[]} */
function oneOffers({ matters }, { kind }) {
  const all = offersOf(kind);
  const other = matters && all.length > LONGEST_WHOLE_LIST ? all.find((_, member) => !matters.includes(member)) : null;
  if (!other) return inOrder(all);
  return [{ ...other, label: `Any other, such as ${other.label}` }, ...inOrder(offersOf(kind, matters))];
}

/** @type {(field: Field, offers: Offer[], binding: Binding) => Control} */
function list(field, offers, binding) {
  const none = { value: "", label: field.type.sort === "flag" ? "Does not apply" : "None" };
  const menu = select(field.offersNone ? [none, ...offers] : offers, { name: field.key });
  menu.onchange = () => binding.set(readValue(menu.value, field).value ?? null);
  const show = () => {
    const chosen = binding.get();
    const value = chosen === null ? "" : spell(chosen, field);
    if (menu.value === value && menu.selectedIndex >= 0) return;
    menu.value = value;
    // An address may choose what the list leaves out.
    if (menu.selectedIndex < 0) {
      const { label } = isMember(chosen) && "kind" in field.type ? offersOf(field.type.kind, [chosen])[0] : none;
      menu.add(new Option(label, value, false, true));
    }
  };
  return { root: element("div", { className: "field" }, [element("label", {}, [field.label, menu])]), show };
}

/** @type {(field: Field, type: KindType, binding: Binding) => Control} */
function setControl(field, { kind }, binding) {
  const members = () => {
    const value = binding.get();
    return isSet(value) ? value : [];
  };
  /** @type {(name: string, isIn: boolean) => void} */
  const put = (name, isIn) => {
    const member = memberCalled(name, kind);
    binding.set(setOf([...members().filter((other) => other !== member), ...(isIn ? [member] : [])]));
  };
  const offers = inOrder(offersOf(kind, field.matters));
  const ticked = offers.length <= MOST_CHECKBOXES ? offers : [];
  const boxes = ticked.map(({ value, label }) =>
    checkbox(label, { name: field.key, value }, (isIn) => put(value, isIn)),
  );
  const adder =
    offers.length > MOST_CHECKBOXES ? picker(field.key, field.label, [offers], ([name]) => put(name, true)) : null;
  const [absence, absent] = checkbox("Does not apply", { name: `no ${field.key}` }, (is) =>
    binding.set(is ? null : []),
  );
  const others = element("ul", { className: "chosen" });
  const checks = element("div", { className: "checks" }, [...boxes.map(([label]) => label), absence]);
  const root = fieldset(field.label, "set", [others, ...(adder ? [adder] : []), checks]);
  const show = () => {
    const chosen = offersOf(kind, members());
    for (const [, box] of boxes) box.checked = chosen.some(({ value }) => value === box.value);
    absent.checked = binding.get() === null;
    absence.hidden = !field.offersNone && !absent.checked;
    const rest = chosen.filter(({ value }) => !ticked.some((offer) => offer.value === value));
    const row = (/** @type {Offer} */ { value, label }) =>
      element("li", {}, [element("span", {}, [label]), remover(label, adder ?? root, () => put(value, false))]);
    others.replaceChildren(...rest.map(row));
  };
  return { root, show };
}
