// The choice as the query of the page's address. It goes by names, so it outlives a new order of the rules:
//
//     ?Level=12&Tags=Fire,Cold&Score(Dex)=14&foe.Race=Undead&Brute=roll:9&foe.Poison=stacks:3

/** @import { Choice, Field, Form, Instance } from "./types.js" */
import { modifierOf } from "./book.js";
import { entryOf, fieldOfParameter, fieldsOf, keyOf, newInstance, refusal, stacksField } from "./choice.js";
import { loosely, memberCalled, quoted, readValue, spell } from "./spelling.js";
import { identity, isRatio, restored } from "./values.js";

/**
 * It leaves out what is as it starts.
 * @type {(form: Form, choice: Choice) => string}
 */
export function queryOf(form, choice) {
  const pairs = [];
  for (const [key, value] of choice.values) {
    const field = fieldCalled(key, form);
    if (field && identity(value) !== identity(restored(field.start))) pairs.push([key, spell(value, field)]);
  }
  for (const instance of choice.instances) {
    const { name, takes } = modifierOf(instance.modifier);
    const parts = takes.map((to, index) => `${to.name}:${spell(instance.arguments[index], fieldOfParameter(to))}`);
    if (instance.stacks > 1 || parts.length === 0) parts.push(`stacks:${instance.stacks}`);
    pairs.push([keyOf(form.actors[instance.actor], name), parts.join(";")]);
  }
  /** @type {(text: string) => string} */
  const escaped = (text) => encodeURIComponent(text).replace(/%2C|%3A|%3B/g, decodeURIComponent);
  return pairs.map((pair) => pair.map(escaped).join("=")).join("&");
}

/**
 * What a query chooses, and what is wrong with it. The rest of it still counts.
 * @type {(form: Form, query: string) => { choice: Choice, complaints: string[] }}
 */
export function readQuery(form, query) {
  /** @type {Choice} */
  const choice = { values: new Map(), instances: [] };
  /** @type {(string | null | undefined)[]} */
  const complaints = [];
  for (const [key, text] of new URLSearchParams(query)) {
    const field = fieldCalled(key, form);
    const instance = field ? undefined : instanceCalled(key, form);
    if (field) {
      const { value, complaint } = readValue(text.trim(), field);
      complaints.push(choice.values.has(field.key) ? `${field.label} is given twice.` : null, complaint);
      if (value !== undefined) choice.values.set(field.key, value);
    } else if (instance) {
      const refused = refusal(choice, instance.actor, instance.modifier);
      complaints.push(...(refused ? [refused] : fillIn(instance, text)));
      if (!refused) choice.instances.push(instance);
    } else {
      complaints.push(`This effect does not depend on ${quoted(key)}.`);
    }
  }
  return { choice, complaints: [...new Set(complaints.filter((complaint) => typeof complaint === "string"))] };
}

/** @type {(key: string, form: Form) => Field | undefined} */
export function fieldCalled(key, form) {
  const fields = fieldsOf(form);
  const plain = fields.filter((field) => field.keyKinds.length === 0);
  const found = plain.find((field) => field.key === key) ?? plain.find((field) => loosely(field.key) === loosely(key));
  if (found) return found;
  const [, name, list = ""] = /^([^(]*)\((.*)\)$/.exec(key) ?? [];
  const names = list.split(",");
  const family = fields.find((field) => field.key === name && field.keyKinds.length === names.length);
  const keys = family?.keyKinds.map((kind, index) => memberCalled(names[index], kind)) ?? [];
  return family && !keys.includes(-1) ? entryOf(family, keys) : undefined;
}

/** @type {(key: string, form: Form) => Instance | undefined} */
function instanceCalled(key, form) {
  const offered = form.actors.flatMap((actor, position) => actor.modifiers.map((id) => ({ actor, position, id })));
  const found =
    offered.find(({ actor, id }) => keyOf(actor, modifierOf(id).name) === key) ??
    offered.find(({ actor, id }) => {
      const { name, formerNames } = modifierOf(id);
      return [name, ...formerNames].some((each) => loosely(keyOf(actor, each)) === loosely(key));
    });
  return found && newInstance(found.position, found.id);
}

/**
 * Gives an instance the arguments and stacks of `roll:9;stacks:2`, and says what is wrong with those.
 * @type {(instance: Instance, text: string) => string[]}
 */
function fillIn(instance, text) {
  const { label, takes } = modifierOf(instance.modifier);
  const parts = text.split(";").filter((part) => part !== "");
  const given = new Map(parts.map((part) => [part.split(":")[0].trim(), part.split(":").slice(1).join(":").trim()]));
  const complaints = [];
  for (const [index, parameter] of takes.entries()) {
    const [field, said] = [fieldOfParameter(parameter), given.get(parameter.name)];
    const { value, complaint } =
      said === undefined ? { complaint: `${field.label} is not given.` } : readValue(said, field);
    if (value !== undefined) instance.arguments[index] = value;
    complaints.push(complaint);
    given.delete(parameter.name);
  }
  // The most stacks may depend on the arguments.
  const { value = null, complaint } = readValue(given.get("stacks") ?? "1", stacksField(instance));
  if (isRatio(value)) instance.stacks = Number(value.numerator);
  given.delete("stacks");
  complaints.push(complaint, ...[...given.keys()].map((name) => `It takes no ${quoted(name)}.`));
  return complaints.flatMap((each) => (each ? [`${label}: ${each}`] : []));
}
