// What the reader has chosen, and what the effect comes to for that.

/** @import { Actor, Choice, Field, Form, Found, Instance, Parameter, Type, Value } from "./types.js" */
import { book, modifierOf } from "./book.js";
import { ONE } from "./ratio.js";
import { converted, isRatio, isSet, restored, setOf } from "./values.js";
import { Walker, bound } from "./walker.js";

/** More would make each answer slow, and no player lists as many. */
const MOST_INSTANCES = 200;
const MOST_STACKS = 2 ** 31 - 1;

/** @type {(form: Form) => Field[]} */
export const fieldsOf = (form) => [...form.arguments, ...form.actors.flatMap((actor) => actor.facts), ...form.world];

/** @type {(choice: Choice, field: Field) => Value} */
export function valueOf(choice, field) {
  const chosen = choice.values.get(field.key);
  return chosen === undefined ? restored(field.start) : chosen;
}

/** @type {(actor: Actor, name: string) => string} */
export const keyOf = (actor, name) => (actor.name === "self" ? name : `${actor.name}.${name}`);

/** @type {(kinds: string[], members: number[], spelling: "names" | "labels") => string[]} */
const spelt = (kinds, members, spelling) => kinds.map((kind, index) => book.kinds[kind][spelling][members[index]]);

/**
 * One entry of a fact that has many.
 * @type {(field: Field, keys: number[]) => Field}
 */
export const entryOf = (field, keys) => ({
  ...field,
  key: `${field.key}(${spelt(field.keyKinds, keys, "names").join()})`,
  label: `${field.label} (${spelt(field.keyKinds, keys, "labels").join(", ")})`,
  keyKinds: [],
});

/** @type {(form: Form, choice: Choice) => Found} */
export function answer(form, choice) {
  const fields = new Map(fieldsOf(form).map((field) => [field.key, field]));
  const walker = new Walker({
    instances: choice.instances,
    fact(actor, fact, keys) {
      const kinds = fact.parameters.flatMap(({ type }) => ("kind" in type ? [type.kind] : []));
      const name = keyOf(form.actors[actor], fact.name);
      const key = keys.length === 0 ? name : `${name}(${spelt(kinds, keys, "names").join()})`;
      const field = fields.get(key) ?? fields.get(name);
      return field ? valueOf(choice, { ...field, key }) : restored(fact.default);
    },
  });
  // The field of an actor says whether it is there.
  const values = form.arguments.map((field) => {
    const [value, actor] = [valueOf(choice, field), form.actors.findIndex(({ name }) => name === field.key)];
    return field.type.sort !== "actor" ? value : value === true ? { actor } : null;
  });
  return walker.read(form.effect, 0, values);
}

/**
 * Sets a field, and keeps the sets that hold one another so: what the player knows, the world knows too.
 * @type {(form: Form, choice: Choice, field: Field, value: Value) => void}
 */
export function choose(form, choice, field, value) {
  choice.values.set(field.key, value);
  if (!isSet(value)) return;
  for (const other of fieldsOf(form)) {
    const members = valueOf(choice, other);
    if (!isSet(members)) continue;
    if (field.within.includes(other.key)) {
      choice.values.set(
        other.key,
        setOf([...members, ...value.filter((member) => other.matters?.includes(member) ?? true)]),
      );
    } else if (other.within.includes(field.key)) {
      const isUnsaid = (/** @type {number} */ member) => field.matters?.includes(member) === false;
      choice.values.set(
        other.key,
        members.filter((member) => value.includes(member) || isUnsaid(member)),
      );
    }
  }
}

/**
 * A modifier's parameter, or an instance's stacks, as something to ask for.
 * @type {(parameter: Pick<Parameter, "name" | "label" | "type">) => Field}
 */
export function fieldOfParameter({ name, label, type }) {
  const capitalised = label.charAt(0).toUpperCase() + label.slice(1);
  return {
    key: name,
    label: capitalised,
    type,
    start: null,
    matters: null,
    offersNone: type.isOptional,
    keyKinds: [],
    within: [],
  };
}

/** @type {(type: Type) => Value} */
function firstArgument(type) {
  if (type.sort === "number") return converted(ONE, type);
  return type.sort === "one" && book.kinds[type.kind].names.length > 0
    ? 0
    : type.sort === "set"
      ? []
      : type.sort === "flag"
        ? false
        : null;
}

/** @type {(actor: number, modifier: string) => Instance} */
export function newInstance(actor, modifier) {
  return { actor, modifier, arguments: modifierOf(modifier).takes.map(({ type }) => firstArgument(type)), stacks: 1 };
}

/** @type {(instance: Instance) => number} */
export function mostStacks(instance) {
  const modifier = modifierOf(instance.modifier);
  const scope = bound({ actor: 0, variables: new Map() }, modifier.takes, instance.arguments);
  const most = new Walker({ instances: [], fact: () => null }).value(modifier.mostStacks, scope);
  return isRatio(most) ? Math.min(Math.max(Number(most.numerator / most.denominator), 1), MOST_STACKS) : 1;
}

/** @type {(instance: Instance) => Field} */
export function stacksField(instance) {
  /** @type {Type} */
  const type = {
    sort: "number",
    isOptional: false,
    isWhole: true,
    limits: ["1000000", `${mostStacks(instance)}000000`],
  };
  return fieldOfParameter({ name: "stacks", label: "stacks", type });
}

/**
 * Why an actor can take no more of a modifier, if it cannot.
 * @type {(choice: Choice, actor: number, modifier: string) => string | null}
 */
export function refusal({ instances }, actor, modifier) {
  const { label, isSingle } = modifierOf(modifier);
  if (isSingle && instances.some((each) => each.actor === actor && each.modifier === modifier)) {
    return `${label} can be on only once.`;
  }
  return instances.length >= MOST_INSTANCES ? `This page takes at most ${MOST_INSTANCES} modifiers.` : null;
}
