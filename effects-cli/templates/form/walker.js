// Evaluates the model, and notes what each value came from, as the runtime's `explaining/walker.rs` does.

/** @import { Effect, Expr, Fact, Found, Input, Instance, Item, Line, Operator, Parameter, Value } from "./types.js" */
/** @import { Term, Worked } from "./steps.js" */
import { book, modifierOf } from "./book.js";
import { whole } from "./ratio.js";
import { settle } from "./steps.js";
import { FOLDS, OPERATORS, converted, identity, isActor, isMember, isRatio, isSet } from "./values.js";
import { lookUp, restored } from "./values.js";

/** @typedef {{ actor: number, variables: Map<number, Value> }} Scope */
/** @typedef {{ fact(actor: number, fact: Fact, keys: number[]): Value, instances: Instance[] }} Actors */

/** @type {(scope: Scope, parameters: Parameter[], values: Value[]) => Scope} */
export function bound({ actor, variables }, parameters, values) {
  const all = new Map(variables);
  parameters.forEach(({ variable, type }, index) => all.set(variable, converted(values[index], type)));
  return { actor, variables: all };
}

export class Walker {
  /** @param {Actors} actors */
  constructor(actors) {
    this.actors = actors;
    /** @type {Map<string, Found>} */
    this.known = new Map();
    /** @type {Input[]} What the expressions that are under way have read so far. */
    this.reads = [];
  }

  /** @type {(id: string, asked: number, given: Value[]) => Found} */
  read(id, asked, given) {
    const item = book.items[id];
    const actor = item.is === "table" || (item.is === "fact" && item.isWorld) ? 0 : asked;
    const scope = bound({ actor, variables: new Map() }, item.parameters, given);
    const values = [...scope.variables.values()];
    return this.once(`${id} ${actor} ${values.map(identity)}`, () => {
      const isLacking = item.parameters.some(({ type }, index) => !type.isOptional && values[index] === null);
      const worked = isLacking ? { value: null, inputs: [] } : this.workOut(item, scope, values);
      return { what: { is: "item", item, arguments: values }, actor, ...worked };
    });
  }

  /** @type {(key: string, find: () => Found) => Found} */
  once(key, find) {
    const found = this.known.get(key) ?? find();
    this.known.set(key, found);
    return found;
  }

  /** @type {(item: Item, scope: Scope, values: Value[]) => Worked} */
  workOut(item, scope, values) {
    switch (item.is) {
      case "formula":
        return this.apart(item.body, scope);
      case "effect":
        return this.effect(item, scope);
      case "table":
        return { value: lookUp(item, values), inputs: [] };
      case "fact": {
        const said = values.every(isMember) ? this.actors.fact(scope.actor, item, values) : null;
        return { value: converted(said, item.type), inputs: [] };
      }
      case "modifier": {
        const stacks = this.instances(scope.actor, item).reduce((sum, instance) => sum + instance.stacks, 0);
        return { value: converted(whole(stacks), item.type), inputs: [] };
      }
    }
  }

  /** @type {(actor: number, modifier: Item) => Instance[]} */
  instances(actor, modifier) {
    return this.actors.instances.filter((each) => each.actor === actor && book.items[each.modifier] === modifier);
  }

  /** @type {(expr: Expr, scope: Scope) => Value} */
  value(expr, scope) {
    switch (expr[0]) {
      case "constant":
        return restored(expr[1]);
      case "variable":
        return scope.variables.get(expr[1]) ?? null;
      case "self":
        return { actor: scope.actor };
      case "read":
        return this.call(expr[1], expr[2], expr[3], scope);
      case "attribute":
        return this.attribute(expr[1], expr[2], scope);
      case "apply":
        return this.apply(expr[1], expr[2], scope);
      case "if":
        return this.value(this.value(expr[1], scope) === true ? expr[2] : expr[3], scope);
      case "fold": {
        const [, fold, variable, set, term] = expr;
        const members = this.value(set, scope);
        if (!isSet(members)) return null;
        const inner = { ...scope, variables: new Map(scope.variables) };
        const terms = members.map((member) =>
          this.value(term, { ...inner, variables: inner.variables.set(variable, member) }),
        );
        return FOLDS[fold](terms, members);
      }
    }
  }

  /** @type {(expr: Expr, scope: Scope) => Worked} */
  apart(expr, scope) {
    const start = this.reads.length;
    return { value: this.value(expr, scope), inputs: this.reads.splice(start) };
  }

  /** @type {(operator: Operator, operands: Expr[], scope: Scope) => Value} */
  apply(operator, operands, scope) {
    const [values, starts] = [/** @type {Value[]} */ ([]), /** @type {number[]} */ ([])];
    for (const operand of operands) {
      starts.push(this.reads.length);
      const value = this.value(operand, scope);
      values.push(value);
      if (operator === (value === true ? "any" : "all") || (operator === "otherwise" && value !== null)) break;
    }
    const zero = operator === "multiply" ? values.findIndex((value) => isRatio(value) && value.numerator === 0n) : -1;
    if (zero >= 0) {
      const moot = zero === 0 ? this.reads.slice(starts[1]) : this.reads.slice(starts[0], starts[1]);
      for (const read of moot) read.purpose = "aside";
    }
    return OPERATORS[operator](values);
  }

  /**
   * The value of something that its reader's name will show.
   * @type {(expr: Expr, scope: Scope) => Value}
   */
  argument(expr, scope) {
    const start = this.reads.length;
    const value = this.value(expr, scope);
    const last = this.reads.length > start ? this.reads[this.reads.length - 1] : null;
    if (last?.purpose === "value" && identity(last.found.value) === identity(value)) last.purpose = "argument";
    return value;
  }

  /** @type {(id: string, owner: Expr, scope: Scope) => Value} */
  attribute(id, owner, scope) {
    const [attribute, of] = [book.attributes[id], this.argument(owner, scope)];
    if (!isMember(of)) return null;
    const value = restored(attribute.cells[of]);
    const found = this.once(`${id} ${of}`, () => ({
      what: { is: "attribute", attribute, of },
      actor: 0,
      value,
      inputs: [],
    }));
    this.reads.push({ found, purpose: "value" });
    return value;
  }

  /** @type {(id: string, owner: Expr | null, operands: Expr[], scope: Scope) => Value} */
  call(id, owner, operands, scope) {
    const whose = owner ? this.value(owner, scope) : { actor: scope.actor };
    if (!isActor(whose)) return null;
    const values = operands.map((expr) =>
      book.items[id].isScaffolding ? this.value(expr, scope) : this.argument(expr, scope),
    );
    const found = this.read(id, whose.actor, values);
    this.reads.push({ found, purpose: "value" });
    return found.value;
  }

  /** @type {(effect: Effect, scope: Scope) => Worked} */
  effect(effect, scope) {
    const base = this.apart(effect.base, scope);
    const terms = effect.lines.flatMap((line) => {
      if (!line.modifier) return this.term(line, scope);
      const modifier = modifierOf(line.modifier);
      return this.instances(scope.actor, modifier).flatMap((instance) => {
        const inner = bound(scope, modifier.takes, instance.arguments);
        inner.variables.set(modifier.stacks, whole(instance.stacks));
        return this.term(line, inner, instance);
      });
    });
    return settle(effect, scope.actor, base, terms, (table, rank) => this.read(table, 0, [whole(rank)]).value);
  }

  /**
   * The line, if it counts. No explanation shows what its conditions read.
   * @type {(line: Line, scope: Scope, instance?: Instance) => Term[]}
   */
  term(line, scope, instance) {
    if (!line.conditions.every((condition) => this.apart(condition, scope).value === true)) return [];
    const worked = this.apart(line.value, scope);
    return worked.value === null && !line.clears ? [] : [{ ...worked, line, instance }];
  }
}
