// The form's controls, in a group for the arguments, for each actor and for the world.

/** @import { Choice, Field, Form, Instance } from "./types.js" */
/** @import { Control } from "./controls.js" */
import { fieldCalled } from "./address.js";
import { modifierOf } from "./book.js";
import { choose, entryOf, fieldOfParameter, keyOf, mostStacks, newInstance, refusal } from "./choice.js";
import { stacksField, valueOf } from "./choice.js";
import { control, offersOf } from "./controls.js";
import { element, fieldset, picker, remover } from "./elements.js";
import { whole } from "./ratio.js";
import { memberCalled } from "./spelling.js";
import { isRatio, restored } from "./values.js";

/**
 * A control changes the choice, and then calls `changed`.
 * @typedef {{ form: Form, choice: Choice, changed: () => void }} Page
 */

/** @type {(page: Page) => Control[]} */
export function groups(page) {
  const { form } = page;
  /** @type {(field: Field) => Control} */
  const of = (field) => (field.keyKinds.length > 0 ? entries(page, field) : fieldControl(page, field));
  const actors = form.actors.map((actor, position) => {
    const presence = form.arguments.find(({ key, type }) => key === actor.name && type.isOptional);
    const parts = [
      ...actor.facts.filter(isOpen).map(of),
      ...(actor.modifiers.length > 0 ? [modifiers(page, position)] : []),
    ];
    const legend = position === 0 ? "Own facts" : `The ${actor.label}`;
    if (!presence) return { legend, parts };
    const whileThere = joined(element("div", { className: "fields" }), parts);
    const show = () => {
      whileThere.root.hidden = valueOf(page.choice, presence) !== true;
      whileThere.show();
    };
    return { legend, parts: [of({ ...presence, label: `The ${actor.label} is there` }), { ...whileThere, show }] };
  });
  const asked = { legend: "Asked for", parts: form.arguments.filter(({ type }) => type.sort !== "actor").map(of) };
  const all = [asked, ...actors, { legend: "The world", parts: form.world.filter(isOpen).map(of) }];
  const filled = all.filter(({ parts }) => parts.length > 0);
  const needsLegends = filled.some((group) => group !== filled[0]) || actors.slice(1).includes(filled[0]);
  return filled.map(({ legend, parts }) => {
    const { root, show } = joined(element("div", { className: "fields" }), parts);
    return { root: needsLegends ? fieldset(legend, "group", [root]) : root, show };
  });
}

/**
 * There is nothing to ask if the rules only test that a fact is there, and it always is.
 * @type {(field: Field) => boolean}
 */
const isOpen = (field) => field.offersNone || field.matters?.length !== 0;

/** @type {(root: HTMLElement, parts: Control[]) => Control} */
function joined(root, parts) {
  root.append(...parts.map((part) => part.root));
  return { root, show: () => parts.forEach((part) => part.show()) };
}

/** @type {(page: Page, field: Field) => Control} */
function fieldControl(page, field) {
  return control(field, {
    get: () => valueOf(page.choice, field),
    set(value) {
      choose(page.form, page.choice, field, value);
      page.changed();
    },
  });
}

/**
 * Rows that come and go. One that stays keeps its elements, and so the keyboard's place.
 * @template Key
 * @param {() => Key[]} keys
 * @param {(key: Key) => Control} make
 * @returns {Control}
 */
function rows(keys, make) {
  const root = element("div", { className: "rows" });
  /** @type {Map<Key, Control>} */
  const made = new Map();
  const show = () => {
    const wanted = keys();
    for (const [key, row] of made) {
      if (wanted.includes(key)) continue;
      row.root.remove();
      made.delete(key);
    }
    for (const key of wanted) {
      const row = made.get(key) ?? make(key);
      if (!made.has(key)) root.append(row.root);
      made.set(key, row);
      row.show();
    }
  };
  return { root, show };
}

/**
 * A fact with many entries has a row for each that the reader adds.
 * @type {(page: Page, field: Field) => Control}
 */
function entries(page, field) {
  const adder = picker(
    field.key,
    field.label,
    field.keyKinds.map((kind) => offersOf(kind)),
    (names) => {
      const entry = entryOf(
        field,
        names.map((name, index) => memberCalled(name, field.keyKinds[index])),
      );
      if (!page.choice.values.has(entry.key)) page.choice.values.set(entry.key, restored(entry.start));
      page.changed();
    },
  );
  const keys = () => [...page.choice.values.keys()].filter((key) => key.startsWith(`${field.key}(`));
  const added = rows(keys, (key) => {
    const entry = fieldCalled(key, page.form) ?? field;
    const row = joined(element("div", { className: "row" }), [fieldControl(page, entry)]);
    const remove = () => {
      page.choice.values.delete(key);
      page.changed();
    };
    row.root.append(remover(entry.label, adder, remove));
    return row;
  });
  return { root: fieldset(field.label, "set", [added.root, adder]), show: added.show };
}

/** @type {(page: Page, actor: number) => Control} */
function modifiers(page, actor) {
  const note = element("small", { className: "complaint", ariaLive: "polite" });
  const owner = page.form.actors[actor];
  const offers = owner.modifiers.map(modifierOf).map(({ name, label }) => ({ value: name, label }));
  const adder = picker(keyOf(owner, "modifiers"), "Modifiers", [offers], ([name]) => {
    const modifier = owner.modifiers[offers.findIndex(({ value }) => value === name)];
    const refused = refusal(page.choice, actor, modifier);
    if (!refused) page.choice.instances.push(newInstance(actor, modifier));
    page.changed();
    note.textContent = refused;
  });
  const instances = () => page.choice.instances.filter((instance) => instance.actor === actor);
  const added = rows(instances, (instance) => instanceRow(page, instance, adder));
  const show = () => {
    note.textContent = "";
    added.show();
  };
  return { root: fieldset("Modifiers", "set", [added.root, adder, note]), show };
}

/** @type {(page: Page, instance: Instance, adder: HTMLElement) => Control} */
function instanceRow(page, instance, adder) {
  const { label, takes } = modifierOf(instance.modifier);
  const parameters = takes.map((parameter, index) =>
    control(fieldOfParameter(parameter), {
      get: () => instance.arguments[index],
      set(value) {
        instance.arguments[index] = value;
        instance.stacks = Math.min(instance.stacks, mostStacks(instance));
        page.changed();
      },
    }),
  );
  // The box is made anew when an argument changes the most stacks, and there is none while that is 1.
  const stacks = rows(
    () => [mostStacks(instance)].filter((most) => most > 1),
    () =>
      control(stacksField(instance), {
        get: () => whole(instance.stacks),
        set(value) {
          if (isRatio(value)) instance.stacks = Number(value.numerator);
          page.changed();
        },
      }),
  );
  const remove = () => {
    page.choice.instances.splice(page.choice.instances.indexOf(instance), 1);
    page.changed();
  };
  const row = joined(fieldset(label, "row instance", []), [...parameters, stacks]);
  row.root.append(remover(label, adder, remove));
  return row;
}
