// What operators, folds and tables make of values, as the runtime's `values` has it.

/** @import { Axis, Fold, Operator, Ratio, Rounding, Stored, Table, Type, Value } from "./types.js" */
import { power, squareRoot } from "./power.js";
import { MILLION, ONE, ZERO, clamped, compare, divided, fromMillionths, magnitude, millionths } from "./ratio.js";
import { minus, modulo, negated, over, plus, storedRatio, times, whole } from "./ratio.js";

/** @type {(value: Value) => value is Ratio} */
export const isRatio = (value) => typeof value === "object" && value !== null && "numerator" in value;

/** @type {(value: Value) => value is { actor: number }} */
export const isActor = (value) => typeof value === "object" && value !== null && "actor" in value;

/** @type {(value: Value) => value is number} */
export const isMember = (value) => typeof value === "number";

/** @type {(value: Value) => value is number[]} */
export const isSet = (value) => Array.isArray(value);

/** @type {(stored: Stored) => Value} */
export const restored = (stored) => (typeof stored === "string" ? storedRatio(stored) : stored);

/** @type {(members: number[]) => number[]} */
export const setOf = (members) => [...new Set(members)].sort((a, b) => a - b);

/**
 * Text that two values share only if they are equal.
 * @type {(value: Value) => string}
 */
export const identity = (value) => (isRatio(value) ? `${value.numerator}/${value.denominator}` : JSON.stringify(value));

/**
 * A value as a fact or an argument of a type: a number is cut and clamped.
 * @type {(value: Value, type: Type) => Value}
 */
export function converted(value, type) {
  if (!isRatio(value) || type.sort !== "number" || !type.limits) return value;
  const count = clamped(millionths(value), BigInt(type.limits[0]), BigInt(type.limits[1]));
  return fromMillionths(type.isWhole ? count - (count % MILLION) : count);
}

/** @typedef {(operands: Value[]) => Value} Meaning */

/** @type {(meaning: (...numbers: Ratio[]) => Value, lacking?: Value) => Meaning} */
const ofNumbers =
  (meaning, lacking = null) =>
  (operands) =>
    operands.every(isRatio) ? meaning(...operands) : lacking;

/** @type {(meaning: (...sets: number[][]) => Value, lacking?: Value) => Meaning} */
const ofSets =
  (meaning, lacking = null) =>
  (operands) =>
    operands.every(isSet) ? meaning(...operands) : lacking;

/** @type {(rounding: Rounding) => Meaning} */
const roundedBy = (rounding) => ofNumbers((a) => whole(divided(a.numerator, a.denominator, rounding)));

/** @type {(...numbers: Ratio[]) => Ratio} */
const leastOf = (...numbers) => numbers.reduce((a, b) => (compare(b, a) < 0 ? b : a));

/** @type {(...numbers: Ratio[]) => Ratio} */
const greatestOf = (...numbers) => numbers.reduce((a, b) => (compare(b, a) > 0 ? b : a));

/** @type {Record<Operator, Meaning>} */
export const OPERATORS = {
  add: ofNumbers(plus),
  subtract: ofNumbers(minus),
  multiply: ofNumbers(times),
  divide: ofNumbers(over),
  negate: ofNumbers(negated),
  abs: ofNumbers((a) => ({ ...a, numerator: magnitude(a.numerator) })),
  min: ofNumbers(leastOf),
  max: ofNumbers(greatestOf),
  clamp: ofNumbers((a, least, greatest) => leastOf(greatestOf(a, least), greatest)),
  sqrt: ofNumbers(squareRoot),
  pow: ofNumbers(power),
  mod: ofNumbers(modulo),
  floor: roundedBy("floor"),
  ceil: roundedBy("ceil"),
  trunc: roundedBy("trunc"),
  round: roundedBy("round"),
  round_half_down: roundedBy("round_half_down"),

  equal: ([a, b]) => identity(a) === identity(b),
  not_equal: ([a, b]) => identity(a) !== identity(b),
  less: ofNumbers((a, b) => compare(a, b) < 0, false),
  at_most: ofNumbers((a, b) => compare(a, b) <= 0, false),
  greater: ofNumbers((a, b) => compare(a, b) > 0, false),
  at_least: ofNumbers((a, b) => compare(a, b) >= 0, false),
  in: ([member, set]) => isMember(member) && isSet(set) && set.includes(member),
  has_all: ofSets((a, b) => b.every((member) => a.includes(member)), false),
  has_any: ofSets((a, b) => b.some((member) => a.includes(member)), false),

  set_of: (operands) => setOf(operands.filter(isMember)),
  union: ofSets((a, b) => setOf([...a, ...b])),
  without: ofSets((a, b) => a.filter((member) => !b.includes(member))),
  count: ofSets((a) => whole(a.length)),

  not: ([a]) => a !== true,
  all: (operands) => operands.every((operand) => operand === true),
  any: (operands) => operands.includes(true),
  otherwise: (operands) => operands.find((operand) => operand !== null) ?? null,
};

/**
 * Each takes the term of every member.
 * @type {Record<Fold, (terms: Value[], members: number[]) => Value>}
 */
export const FOLDS = {
  sum: (terms) => terms.filter(isRatio).reduce(plus, ZERO),
  product: (terms) => terms.filter(isRatio).reduce(times, ONE),
  any: (terms) => terms.includes(true),
  all: (terms) => !terms.includes(false),
  count: (terms) => whole(terms.filter((term) => term === true).length),
  min: (terms) => (terms.some(isRatio) ? leastOf(...terms.filter(isRatio)) : null),
  max: (terms) => (terms.some(isRatio) ? greatestOf(...terms.filter(isRatio)) : null),
  best: (terms, members) => (terms.some(isRatio) ? members[terms.indexOf(FOLDS.max(terms, members))] : null),
};

/**
 * A table's result, for keys that have been converted to their types.
 * @type {(table: Table, keys: Value[]) => Value}
 */
export function lookUp(table, keys) {
  if ("points" in table) return isRatio(keys[0]) ? interpolated(table.points, keys[0]) : null;
  let position = 0;
  for (const [index, axis] of table.axes.entries()) {
    const row = rowOf(axis, keys[index]);
    if (row === null) return null;
    position = position * axis.size + row;
  }
  return restored(table.cells[position]);
}

/** @type {(axis: Axis, key: Value) => number | null} */
function rowOf({ rows, starts }, key) {
  if (isRatio(key)) return starts?.filter((start) => compare(storedRatio(start), key) <= 0).length ?? null;
  return isMember(key) ? (rows?.[key] ?? key) : null;
}

/** @type {(points: [string, string][], key: Ratio) => Ratio} */
function interpolated(points, key) {
  const ahead = points.findIndex(([at]) => compare(storedRatio(at), key) > 0);
  if (ahead <= 0) return storedRatio(points[ahead === 0 ? 0 : points.length - 1][1]);
  const [[start, from], [end, to]] = [points[ahead - 1].map(storedRatio), points[ahead].map(storedRatio)];
  return plus(from, over(times(minus(to, from), minus(key, start)), minus(end, start)));
}
