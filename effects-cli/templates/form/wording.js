// The words of an explanation, as the runtime's `explain/printer.rs` has them for players.

/** @import { Form, Reason, Step, Type, Value } from "./types.js" */
import { book } from "./book.js";
import { MILLION, clamped, divided, magnitude, millionths } from "./ratio.js";
import { typeOf } from "./tooltip.js";
import { isMember, isRatio, isSet } from "./values.js";

const STEP_LABELS = { base: "Base", line: "", rounding: "Rounding", limit: "Limit" };
/** The most millionths that an explanation shows. */
const GREATEST_SHOWN = (1n << 63n) - 1n;

/**
 * A reason as what comes before its label, the label, and what follows: "+20% ", "Zeal", " (+4)".
 * `owner` is the actor of its parent, who need not be named again.
 * @type {(reason: Reason, owner: number, form: Form) => [string, string, string]}
 */
export function statement(reason, owner, form) {
  const { what, value } = reason.found;
  const actor = actorOf(reason) ?? owner;
  const rest = bracketed(argumentWords(reason)) + (actor === owner ? "" : ` of ${form.actors[actor].label}`);
  const text = valueInWords(value, typeOf(reason.found));
  if (what.is !== "step") return ["", (what.is === "item" ? what.item : what.attribute).label, `${rest}: ${text}`];
  const [before, after] = aroundStep(what, value, text, reason.isIndirect);
  return [
    before,
    what.line?.label ?? STEP_LABELS[what.role],
    rest + after + bracketed(remarks(what, reason.isIndirect)),
  ];
}

/**
 * Data and world facts are nobody's.
 * @type {(reason: Reason) => number | null}
 */
export function actorOf({ found: { what, actor } }) {
  const item = what.is === "item" ? what.item : null;
  return what.is === "attribute" || item?.is === "table" || (item?.is === "fact" && item.isWorld) ? null : actor;
}

/** @type {(reason: Reason) => string[]} */
function argumentWords({ found: { what }, arguments: shown }) {
  const isCell = what.is === "item" && what.item.is === "table";
  return shown.map(({ label, type, value }) => {
    if (value === true) return label;
    return (isRatio(value) && !isCell ? `${label} ` : "") + valueInWords(value, type);
  });
}

/** @type {(step: Step, value: Value, text: string, isIndirect: boolean) => [string, string]} */
function aroundStep({ op }, value, text, isIndirect) {
  if (isRatio(value) && (op === "add" || op === "percent")) {
    return [`${signed(millionths(value))}${op === "percent" ? "%" : ""} `, ""];
  }
  if (op === "multiply") return [`x${text} `, ""];
  if (op === "add" || op === "remove") return ["", `: ${op === "add" ? "+" : "-"}${text}`];
  // "Set to 0" would seem to be about the parent, and it is about something that has no name to show.
  if (isIndirect) return ["", ""];
  if (op === "at_least" || op === "at_most") return ["", `: ${op.replace("_", " ")} ${text}`];
  return ["", op === "override" && isRatio(value) ? `: set to ${text}` : `: ${text}`];
}

/** @type {(step: Step, isIndirect: boolean) => string[]} */
function remarks({ op, status, moved, rank = 1, instance }, isIndirect) {
  const said = [];
  if (status === "outranked") said.push("does not stack");
  else if (status === "overridden") said.push("overridden");
  else if (moved !== undefined && !isIndirect && !["base", "add", "override"].includes(op)) said.push(signed(moved));
  if (rank > 1) said.push(`rank ${rank}`);
  if (instance && instance.stacks !== 1) said.push(`${instance.stacks} stacks`);
  return said;
}

/** @type {(parts: string[]) => string} */
const bracketed = (parts) => (parts.length === 0 ? "" : ` (${parts.join(", ")})`);

/** @type {(value: Value, type: Type, number?: (count: bigint) => string) => string} */
export function valueInWords(value, type, number = brief) {
  if (isRatio(value)) return number(millionths(value));
  if (typeof value === "boolean") return value ? "yes" : "no";
  const members = isMember(value) ? [value] : isSet(value) ? value : [];
  return "kind" in type && members.length > 0
    ? members.map((each) => book.kinds[type.kind].labels[each]).join(", ")
    : "none";
}

/** @type {(count: bigint) => string} */
const signed = (count) => (count < 0n ? "" : "+") + brief(count);

/**
 * Millionths to two decimals, or to three digits below 1. No fraction becomes whole, so nothing reads "x1" or "+0".
 * @type {(exact: bigint) => string}
 */
function brief(exact) {
  const count = clamped(exact, -GREATEST_SHOWN - 1n, GREATEST_SHOWN);
  for (let unit = count % 1000n === 0n ? 1000n : 10_000n; unit > 1n; unit /= 10n) {
    const units = divided(count, unit, "round");
    const fits = magnitude(units * unit) <= GREATEST_SHOWN;
    if (fits && magnitude(units) >= 100n && (units * unit) % MILLION !== 0n) return decimal(units * unit);
  }
  return decimal(count);
}

/**
 * Millionths, with every decimal that they have.
 * @type {(count: bigint) => string}
 */
export function decimal(count) {
  const decimals = String(magnitude(count) % MILLION)
    .padStart(6, "0")
    .replace(/0+$/, "");
  return `${count < 0n ? "-" : ""}${magnitude(count) / MILLION}${decimals && "."}${decimals}`;
}
