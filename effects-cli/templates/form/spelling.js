// A field's value as text, for the address and for boxes that take numbers.

/** @import { Field, KindType, NumberType, Value } from "./types.js" */
import { book } from "./book.js";
import { millionths, ratio } from "./ratio.js";
import { converted, identity, isMember, isRatio, isSet, setOf } from "./values.js";
import { decimal } from "./wording.js";

/**
 * What some text says. It has no value if it makes no sense, and a complaint if it was not taken as it stands.
 * @typedef {{ value?: Value, complaint?: string }} Reading
 */

/** Longer numbers are outside every range, and slow to work with. */
const LONGEST_NUMBER = 60;

/** @type {(value: Value, field: Field) => string} */
export function spell(value, { type }) {
  if (isRatio(value)) return decimal(millionths(value));
  if (typeof value === "boolean") return value ? "yes" : "no";
  const members = isMember(value) ? [value] : isSet(value) ? value : null;
  return members && "kind" in type ? members.map((member) => book.kinds[type.kind].names[member]).join() : "none";
}

/** @type {(text: string, field: Field) => Reading} */
export function readValue(text, { label, type }) {
  const isName = "kind" in type && book.kinds[type.kind].names.includes(text);
  if (type.isOptional && !isName && (text === "none" || (text === "" && type.sort !== "set"))) return { value: null };
  if (type.sort === "number") return readNumber(text, label, type);
  if ("kind" in type) return readMembers(text, label, type);
  const word = text.toLowerCase();
  if (["yes", "true", "1"].includes(word)) return { value: true };
  if (["no", "false", "0"].includes(word) && (type.sort === "flag" || type.isOptional)) return { value: false };
  return { complaint: `${label} cannot be ${quoted(text)}.` };
}

/** @type {(text: string, label: string, type: NumberType) => Reading} */
function readNumber(text, label, type) {
  const [, sign, wholes, decimals = "", exponent = "0"] =
    /^([-+]?)(\d*)(?:\.(\d*))?(?:e([-+]?\d\d?))?$/i.exec(text) ?? [];
  if (!(wholes || decimals) || text.length > LONGEST_NUMBER) return { complaint: `${label} needs a number.` };
  const [digits, shift] = [BigInt(sign + wholes + decimals), BigInt(exponent) - BigInt(decimals.length)];
  const typed = shift < 0n ? ratio(digits, 10n ** -shift) : ratio(digits * 10n ** shift, 1n);
  const value = converted(typed, type);
  if (identity(value) === identity(typed) || !isRatio(value) || !type.limits) return { value };
  const [least, greatest] = type.limits.map(BigInt);
  let demand = type.isWhole ? "a whole number" : "kept to six decimals";
  if (millionths(typed) < least) demand = `at least ${decimal(least)}`;
  if (millionths(typed) > greatest) demand = `at most ${decimal(greatest)}`;
  return { value, complaint: `${label} is ${demand}, so ${decimal(millionths(value))} is used.` };
}

/** @type {(text: string, label: string, type: KindType) => Reading} */
function readMembers(text, label, type) {
  const names = type.sort === "one" ? [text] : text.split(",").filter((name) => name.trim() !== "");
  const found = names.map((name) => memberCalled(name, type.kind));
  const [members, unknown] = [found.filter((member) => member >= 0), names.filter((_, index) => found[index] < 0)];
  const complaint = unknown.length > 0 ? `${label} has no choice ${quoted(unknown.join(", "))}.` : undefined;
  return { value: type.sort === "one" ? members[0] : setOf(members), complaint };
}

/**
 * By its name, by a name that it had, or by its label. It is -1 if there is none.
 * @type {(name: string, kind: string) => number}
 */
export function memberCalled(name, kind) {
  const { names, labels, formerNames } = book.kinds[kind];
  if (names.includes(name)) return names.indexOf(name);
  const wanted = loosely(name);
  const alike = names.findIndex((each, index) => loosely(each) === wanted || loosely(labels[index]) === wanted);
  return alike >= 0 ? alike : (formerNames.find(([former]) => loosely(former) === wanted)?.[1] ?? -1);
}

/**
 * A name without what people vary when they type it.
 * @type {(name: string) => string}
 */
export const loosely = (name) => name.toLowerCase().replace(/[\s_'’-]/g, "");

/** @type {(text: string) => string} */
export const quoted = (text) => `“${text.length > 60 ? `${text.slice(0, 60)}…` : text}”`;
