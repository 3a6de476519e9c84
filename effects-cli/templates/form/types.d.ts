// What `src/manual/form` writes for the scripts, and the values that they work with.

/** A fraction in lowest terms. The denominator is above 0. */
export type Ratio = { numerator: bigint; denominator: bigint };
export type Rounding = "floor" | "ceil" | "trunc" | "round" | "round_half_down";

/** `null` is `none`. A plain number is a value's position in its kind, and a set is a rising list of those. */
export type Value = null | boolean | number | number[] | Ratio | { actor: number };
/** A value as it is written down, where a fraction is text: "3/2". */
export type Stored = null | boolean | number | number[] | string;

export type NumberType = { sort: "number"; isOptional: boolean; isWhole: boolean; limits: [string, string] | null };
export type KindType = { sort: "one" | "set"; isOptional: boolean; kind: string };
export type Type = NumberType | KindType | { sort: "flag" | "actor" | "nothing"; isOptional: boolean };

/** The parts of a model that a page has loaded, each by a name such as `effect3`. */
export type Book = {
  items: Record<string, Item>;
  kinds: Record<string, Kind>;
  attributes: Record<string, Attribute>;
};
export type Kind = { label: string; names: string[]; labels: string[]; formerNames: [string, number][] };
export type Attribute = { label: string; kind: string; type: Type; cells: Stored[] };
export type Parameter = { name: string; label: string; variable: number; type: Type };

type Named = {
  name: string;
  label: string;
  page: string | null;
  isScaffolding: boolean;
  parameters: Parameter[];
  type: Type;
};
export type Fact = Named & { is: "fact"; isWorld: boolean; default: Stored };
export type Formula = Named & { is: "formula"; body: Expr };
export type Table = Named & { is: "table" } & ({ axes: Axis[]; cells: Stored[] } | { points: [string, string][] });
export type Effect = Named & { is: "effect"; base: Expr; steps: Steps | null; lines: Line[] };
export type Modifier = Named & {
  is: "modifier";
  /** What an instance is given. Reading the modifier, for its stacks, takes nothing. */
  takes: Parameter[];
  stacks: number;
  mostStacks: Expr;
  isSingle: boolean;
  formerNames: string[];
};
export type Item = Fact | Formula | Table | Effect | Modifier;

export type Axis = { size: number; rows?: number[]; starts?: string[] };
export type Steps = {
  stacking: "sum" | "max" | "min";
  rounding: Rounding;
  unit: number;
  roundsEach: boolean;
  limits: [string, string];
};
export type Op = "base" | "add" | "percent" | "multiply" | "override" | "limit" | "at_least" | "at_most" | "remove";
export type Line = {
  label: string;
  /** When it counts, for a rule whose label does not tell. */
  circumstances: string | null;
  anchor: string;
  op: Op;
  conditions: Expr[];
  value: Expr;
  clears: boolean;
  /** `shares` is the table of a ranked group. */
  group: { number: number; shares: string | null } | null;
  priority: number;
  modifier: string | null;
};

export type Operator =
  | "add" | "subtract" | "multiply" | "divide" | "negate" | "abs" | "min" | "max" | "clamp" | "sqrt" | "pow" | "mod"
  | "equal" | "not_equal" | "less" | "at_most" | "greater" | "at_least" | "in" | "has_all" | "has_any"
  | "set_of" | "union" | "without" | "count" | "not" | "all" | "any" | "otherwise" | Rounding;
export type Fold = "sum" | "product" | "any" | "all" | "count" | "min" | "max" | "best";
export type Expr =
  | [is: "constant", value: Stored]
  | [is: "variable", variable: number]
  | [is: "self"]
  | [is: "read", item: string, actor: Expr | null, arguments: Expr[]]
  | [is: "attribute", attribute: string, of: Expr]
  | [is: "apply", operator: Operator, operands: Expr[]]
  | [is: "if", condition: Expr, then: Expr, otherwise: Expr]
  | [is: "fold", fold: Fold, variable: number, over: Expr, term: Expr];

/** What one page asks its reader. The actors start with the one that the effect is asked about. */
export type Form = { effect: string; arguments: Field[]; world: Field[]; actors: Actor[] };
export type Actor = { name: string; label: string; facts: Field[]; modifiers: string[] };
export type Field = {
  /** Its name in the address: `foe.Score(Dex)`. */
  key: string;
  label: string;
  type: Type;
  start: Stored;
  /** The values that the rules tell apart from the rest, if that is known. */
  matters: number[] | null;
  offersNone: boolean;
  /** The kinds of a fact's keys, if it has too many entries to show. The reader then adds those to change. */
  keyKinds: string[];
  /** The keys of the sets that hold all of this one, in any real game. */
  within: string[];
};

export type Instance = { actor: number; modifier: string; arguments: Value[]; stacks: number };
/** What the reader has chosen: the value of each field by its key, and the modifiers that are on. */
export type Choice = { values: Map<string, Value>; instances: Instance[] };

export type Status = "applied" | "outranked" | "overridden" | "limited";
/** One step of an effect. `moved` is how far it moved the amount, in millionths. */
export type Step = {
  is: "step";
  role: "base" | "line" | "rounding" | "limit";
  effect: Effect;
  op: Op;
  status: Status;
  moved?: bigint;
  rank?: number;
  line?: Line;
  instance?: Instance;
};
export type What =
  | Step
  | { is: "item"; item: Item; arguments: Value[] }
  | { is: "attribute"; attribute: Attribute; of: number };
/** A value that was worked out, and from what. */
export type Found = { what: What; actor: number; value: Value; inputs: Input[] };
/** An argument is shown in its reader's name. What is aside was multiplied by 0. */
export type Input = { found: Found; purpose: "value" | "argument" | "aside" };

export type Argument = { name: string; label: string; type: Type; value: Value };
/** One line of an explanation. An indirect one is a line of a private effect that is looked through. */
export type Reason = { found: Found; arguments: Argument[]; isIndirect: boolean; children: Reason[] };

declare global {
  /** Each script of data adds to these. */
  var effectsBooks: Book[];
  var effectsForm: Form;
}
