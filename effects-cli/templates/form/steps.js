// An effect's value and its steps, from its base and the lines that hold. The runtime has this in `arithmetic`
// and `explaining/steps.rs`.

/** @import { Effect, Found, Input, Instance, Line, Op, Ratio, Status, Step, Steps, Value } from "./types.js" */
import { ONE, ZERO, clamped, compare, fromMillionths, millionths, minus, plus, ratio, scaled, times } from "./ratio.js";
import { OPERATORS, isMember, isRatio } from "./values.js";

/** @typedef {{ value: Value, inputs: Input[] }} Worked */
/** @typedef {Worked & { line: Line, instance?: Instance }} Term A line that holds, for one instance if it has any. */
/** @typedef {Omit<Step, "is" | "effect"> & Worked} WorkedStep */
/** @typedef {(table: string, rank: number) => Value} Shares */
/** @typedef {Term & { value: Ratio, rank?: number, isDropped?: boolean, loses?: boolean }} Entry */

/** @type {Op[]} */
const ORDER = ["add", "percent", "multiply", "override", "at_least", "at_most"];
/** These are in millionths. */
const HUNDRED_PERCENT = 100_000_000n;
const TERM_LIMIT = 1n << 109n;
const INSTANCE_TERM_LIMIT = 1n << 84n;
const GREATEST_TOTAL = (1n << 62n) - 1n;

/** @type {(effect: Effect, actor: number, base: Worked, terms: Term[], shares: Shares) => Worked} */
export function settle(effect, actor, base, terms, shares) {
  const settleOther = effect.type.sort === "set" ? settleSet : settleChoice;
  const [value, steps] = effect.steps ? settleNumber(effect.steps, base, terms, shares) : settleOther(base, terms);
  /** @type {Found[]} */
  const found = steps.map(({ value, inputs, ...step }) => ({
    what: { is: "step", effect, ...step },
    actor,
    value,
    inputs,
  }));
  return { value, inputs: found.map((step) => ({ found: step, purpose: "value" })) };
}

/** @type {(base: Worked, status: Status) => WorkedStep} */
const baseStep = (base, status) => ({ ...base, role: "base", op: "base", status });

/** @type {(term: Term, status: Status) => WorkedStep} */
const lineStep = (term, status) => ({ ...term, role: "line", op: term.line.op, status });

/**
 * Taking away comes last, and so it wins.
 * @type {(base: Worked, terms: Term[]) => [Value, WorkedStep[]]}
 */
function settleSet(base, terms) {
  terms.sort((a, b) => Number(a.line.op === "remove") - Number(b.line.op === "remove"));
  let value = base.value;
  for (const term of terms) value = OPERATORS[term.line.op === "remove" ? "without" : "union"]([value, term.value]);
  return [value, [baseStep(base, "applied"), ...terms.map((term) => lineStep(term, "applied"))]];
}

/**
 * The highest priority wins, and then `true` or the earlier value. `none` is last.
 * @type {(base: Worked, terms: Term[]) => [Value, WorkedStep[]]}
 */
function settleChoice(base, terms) {
  /** @type {(term: Term) => number} */
  const preference = ({ value }) => (isMember(value) ? value : value === null ? Number.MAX_VALUE : Number(!value));
  terms.sort((a, b) => b.line.priority - a.line.priority || preference(a) - preference(b));
  const lines = terms.map((term, place) => lineStep(term, place === 0 ? "applied" : "overridden"));
  return [(terms[0] ?? base).value, [baseStep(base, terms.length === 0 ? "applied" : "overridden"), ...lines]];
}

/** @type {(steps: Steps, base: Worked, terms: Term[], shares: Shares) => [Value, WorkedStep[]]} */
function settleNumber(steps, base, terms, shares) {
  const entries = ordered(terms, steps, shares);
  const override = entries.find((entry) => entry.line.op === "override");
  const start = isRatio(base.value) ? base.value : ZERO;
  const ledger = new Ledger(steps, override ? 0n : clamped(millionths(start), -TERM_LIMIT, TERM_LIMIT));

  let shown = 0n;
  /** @type {(step: WorkedStep, total: bigint) => WorkedStep} */
  const moving = (step, total) => {
    const before = shown;
    shown = clamped(total, -GREATEST_TOTAL, GREATEST_TOTAL);
    return { ...step, moved: shown - before };
  };
  let unrounded = override ? 0n : millionths(start);
  const worked = [moving(baseStep({ ...base, value: start }, override ? "overridden" : "applied"), unrounded)];
  for (const entry of entries) {
    const status = statusOf(entry, override);
    if (status === "applied") ledger.enter(entry.line.op, entry.value);
    unrounded = ledger.total;
    worked.push(moving(lineStep(entry, status), unrounded));
  }

  const rounded = scaled(ledger.total, ONE, steps.rounding, BigInt(steps.unit));
  const amount = clamped(rounded, BigInt(steps.limits[0]), BigInt(steps.limits[1]));
  if (rounded !== unrounded) {
    const value = fromMillionths(rounded - unrounded);
    worked.push(moving({ role: "rounding", op: "add", status: "applied", value, inputs: [] }, rounded));
  }
  if (amount !== rounded) {
    const op = amount < rounded ? "at_most" : "at_least";
    worked.push(moving({ role: "limit", op, status: "limited", value: fromMillionths(amount), inputs: [] }, amount));
  }
  return [fromMillionths(amount), worked];
}

/** @type {(entry: Entry, override: Entry | undefined) => Status} */
function statusOf(entry, override) {
  const isBound = entry.line.op === "at_least" || entry.line.op === "at_most";
  if (override && override !== entry && !isBound && !entry.isDropped) return "overridden";
  return entry.isDropped || entry.loses ? "outranked" : "applied";
}

/**
 * The terms in the order in which they apply, once groups and stacking have had their say.
 * @type {(terms: Term[], steps: Steps, shares: Shares) => Entry[]}
 */
function ordered(terms, { stacking }, shares) {
  /** @type {Entry[]} */
  const entries = terms.flatMap((term) => {
    if (!isRatio(term.value)) return [];
    return { ...term, value: term.line.op === "multiply" ? term.value : cut(term, millionths(term.value)) };
  });
  for (const rivals of fields(entries)) rank(rivals, shares);
  entries.sort((a, b) => {
    const isOrdered = a.line.op === "multiply" || a.line.op === "override";
    const byOp = ORDER.indexOf(a.line.op) - ORDER.indexOf(b.line.op);
    return byOp || (isOrdered ? b.line.priority - a.line.priority || compare(b.value, a.value) : 0);
  });
  if (stacking !== "sum") {
    const adds = entries.filter((entry) => entry.line.op === "add" && !entry.isDropped && !entry.loses);
    adds.sort((a, b) => (stacking === "max" ? -1 : 1) * compare(a.value, b.value));
    for (const loser of adds.slice(1)) loser.loses = true;
  }
  return entries;
}

/** @type {(term: Term, count: bigint) => Ratio} */
function cut(term, count) {
  const limit = term.instance ? INSTANCE_TERM_LIMIT : TERM_LIMIT;
  return fromMillionths(clamped(count, -limit, limit));
}

/**
 * 1 for a bonus and -1 for a penalty.
 * @type {(entry: Entry) => number}
 */
const side = (entry) => compare(entry.value, entry.line.op === "multiply" ? ONE : ZERO);

/**
 * The entries that compete: those of one group, one operation and one side.
 * @type {(entries: Entry[]) => Iterable<Entry[]>}
 */
function fields(entries) {
  /** @type {Map<string, Entry[]>} */
  const byField = new Map();
  for (const entry of entries.filter((each) => each.line.group && side(each) !== 0)) {
    const field = [entry.line.group?.number, entry.line.op, side(entry)].join();
    byField.set(field, [...(byField.get(field) ?? []), entry]);
  }
  return byField.values();
}

/** @type {(rivals: Entry[], shares: Shares) => void} */
function rank(rivals, shares) {
  rivals.sort((a, b) => side(a) * compare(b.value, a.value) || b.line.priority - a.line.priority);
  for (const [place, entry] of rivals.entries()) {
    const table = entry.line.group?.shares;
    if (!table) {
      entry.loses = place > 0;
      continue;
    }
    entry.rank = place + 1;
    const share = shares(table, entry.rank);
    if (!isRatio(share)) entry.isDropped = true;
    else if (entry.line.op === "multiply") entry.value = plus(ONE, times(minus(entry.value, ONE), share));
    else entry.value = cut(entry, scaled(millionths(entry.value), share));
  }
}

/** A running total, in millionths. */
class Ledger {
  /**
   * @param {Steps} steps
   * @param {bigint} base
   */
  constructor(steps, base) {
    this.steps = steps;
    this.added = base;
    this.percent = HUNDRED_PERCENT;
    this.total = base;
  }

  /** @type {(op: Op, value: Ratio) => void} */
  enter(op, value) {
    const { rounding, unit, roundsEach } = this.steps;
    const count = millionths(value);
    if (op === "add") {
      this.added += count;
      this.total = this.added;
    } else if (op === "percent") {
      this.percent += count;
      this.total = scaled(this.added, ratio(this.percent, HUNDRED_PERCENT));
    } else if (op === "multiply") {
      this.total = roundsEach ? scaled(this.total, value, rounding, BigInt(unit)) : scaled(this.total, value);
    } else if (op === "override" || (op === "at_least" ? this.total < count : this.total > count)) {
      this.total = count;
    }
  }
}
