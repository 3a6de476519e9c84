// Picks what made a difference from all that was worked out, as the runtime's `explaining/tooltip.rs` does.

/** @import { Argument, Found, Input, Reason, Step, Type, Value } from "./types.js" */
import { book } from "./book.js";
import { ONE, millionths } from "./ratio.js";
import { identity, isMember, isRatio, isSet } from "./values.js";

/** Past so many reasons, only the effects that have been begun are finished. */
const MOST_REASONS = 10_000;

/**
 * The children of one reason, as they are gathered. A fact that is 0 tells nothing, unless it may be why the parent is.
 * @typedef {{ reasons: Reason[], showsBlanks: boolean }} Siblings
 */

/** @type {(found: Found) => Reason} */
export const tooltip = (found) => new Tooltip().reason(found, false);

class Tooltip {
  /** @type {Set<Found>} */
  shown = new Set();
  /** @type {Set<Found>} */
  lookedThrough = new Set();
  /** @type {Argument[]} Those that the reasons above have shown. */
  said = [];
  count = 0;

  /** @type {(found: Found, isIndirect: boolean) => Reason} */
  reason(found, isIndirect) {
    const reason = { found, arguments: this.argumentsToShow(found), isIndirect, children: [] };
    if (!this.shown.has(found) && (found.what.is !== "step" || found.what.status === "applied")) {
      this.shown.add(found);
      this.fill(reason);
    }
    return reason;
  }

  /** @type {(reason: Reason) => void} */
  fill(reason) {
    const [{ what, value, inputs }, outer] = [reason.found, this.said.length];
    this.said.push(...reason.arguments);
    const siblings = { reasons: reason.children, showsBlanks: isBlank(value) };
    if (what.is === "item" && what.item.is === "effect") this.steps(inputs, siblings);
    else this.gather(inputs, siblings);
    this.said.length = outer;
    // "Category: Special" gains nothing from "Category (Ember): Special".
    const only = reason.children.length === 1 ? reason.children[0].found : null;
    if (only?.what.is === "attribute" && !isRatio(value) && meaningOf(only) === meaningOf(reason.found)) {
      reason.children = [];
    }
  }

  /** @type {(steps: Input[], siblings: Siblings) => void} */
  steps(steps, siblings) {
    const telling = steps.map((step) => step.found).filter(tells);
    if (telling.some(({ what }) => what.is === "step" && (what.role === "line" || what.role === "limit"))) {
      for (const step of telling) this.show(step, siblings);
    } else if (steps.length > 0) {
      // The effect is its base, so there is no need to say so.
      this.gather(steps[0].found.inputs, siblings);
    }
  }

  /** @type {(inputs: Input[], siblings: Siblings) => void} */
  gather(inputs, siblings) {
    for (const input of inputs.filter(({ purpose }) => purpose !== "aside")) {
      if (this.count >= MOST_REASONS) return;
      const { found } = input;
      if (found.what.is === "step") {
        this.indirectStep(found, found.what, siblings);
      } else if (found.what.is === "item" && found.what.item.isScaffolding) {
        if (this.lookedThrough.has(found)) continue;
        this.lookedThrough.add(found);
        this.gather(found.inputs, siblings);
      } else if (!goesWithoutSaying(input, siblings) && !siblings.reasons.some((other) => other.found === found)) {
        this.show(found, siblings);
      }
    }
  }

  /**
   * A step of an effect that is looked through. One line can reach a reason by several ways, and is shown once.
   * @type {(found: Found, step: Step, siblings: Siblings) => void}
   */
  indirectStep(found, step, siblings) {
    /** @type {(other: Reason) => boolean} */
    const isSame = ({ found: { what, actor, value } }) =>
      what.is === "step" &&
      what.line === step.line &&
      what.instance === step.instance &&
      actor === found.actor &&
      identity(value) === identity(found.value);
    if (step.role === "base" && step.status === "applied") this.gather(found.inputs, siblings);
    else if (step.role === "line" && tells(found) && !siblings.reasons.some(isSame)) this.show(found, siblings, true);
  }

  /** @type {(found: Found, siblings: Siblings, isIndirect?: boolean) => void} */
  show(found, siblings, isIndirect = false) {
    this.count++;
    siblings.reasons.push(this.reason(found, isIndirect));
  }

  /**
   * Those that tell one reading of a thing from another. An instance's are in its line's value.
   * @type {(found: Found) => Argument[]}
   */
  argumentsToShow({ what }) {
    if (what.is === "step") return [];
    if (what.is === "attribute") {
      const { kind } = what.attribute;
      return [
        { name: kind, label: book.kinds[kind].label, type: { sort: "one", kind, isOptional: false }, value: what.of },
      ];
    }
    const all = what.item.parameters.map((parameter, index) => ({ ...parameter, value: what.arguments[index] }));
    if (what.item.is === "fact" || what.item.is === "table") return all;
    return all.filter(({ name, type, value }) => {
      const above = this.said.findLast((said) => said.name === name);
      const isSaid = above && meaning(above.value, above.type) === meaning(value, type);
      return type.sort !== "actor" && (isRatio(value) || !isBlank(value)) && !isSaid;
    });
  }
}

/** @type {(found: Found) => Type} */
export function typeOf({ what }) {
  return what.is === "step" ? what.effect.type : what.is === "item" ? what.item.type : what.attribute.type;
}

/**
 * Like `identity`, but it tells the values of two kinds apart.
 * @type {(value: Value, type: Type) => string}
 */
function meaning(value, type) {
  const hasMembers = isMember(value) || (isSet(value) && value.length > 0);
  return (hasMembers && "kind" in type ? `${type.kind} ` : "") + identity(value);
}

/** @type {(found: Found) => string} */
const meaningOf = (found) => meaning(found.value, typeOf(found));

/** @type {(input: Input, siblings: Siblings) => boolean} */
function goesWithoutSaying({ found: { what, value, inputs }, purpose }, siblings) {
  const isCell = what.is === "item" && what.item.is === "table";
  const isIdle = isBlank(value) && !siblings.showsBlanks && (!isCell || value === null);
  const isNamed = purpose === "argument" && (isMember(value) || isSet(value));
  return inputs.length === 0 && (isIdle || isNamed);
}

/**
 * Whether a step made a difference, or would have if it had not lost.
 * @type {(found: Found) => boolean}
 */
function tells({ what, value }) {
  if (what.is !== "step") return false;
  if (what.op === "override") return true;
  if ((what.status === "applied" || what.status === "limited") && what.moved !== undefined) return what.moved !== 0n;
  return what.op === "multiply" ? identity(value) !== identity(ONE) : !isBlank(value);
}

/**
 * Whether it is 0, `none`, `false` or empty.
 * @type {(value: Value) => boolean}
 */
function isBlank(value) {
  if (isRatio(value)) return millionths(value) === 0n;
  return isSet(value) ? value.length === 0 : value === null || value === false;
}
