//! What the language's own words mean. The texts are Markdown.

pub(super) struct Function {
    pub(super) name: &'static str,
    pub(super) parameters: &'static [&'static str],
    pub(super) help: &'static str,
}

pub(super) const ROUNDINGS: [Function; 5] = [
    Function { name: "floor", parameters: &["x"], help: "Rounds down." },
    Function { name: "ceil", parameters: &["x"], help: "Rounds up." },
    Function { name: "trunc", parameters: &["x"], help: "Rounds towards zero." },
    Function { name: "round", parameters: &["x"], help: "Rounds to the nearest. A half goes away from zero." },
    Function { name: "round_half_down", parameters: &["x"], help: "Rounds to the nearest. A half goes towards zero." },
];

const TERMS: &[&str] = &["for x in Set: term"];
const CONDITIONS: &[&str] = &["for x in Set: condition"];

/// Those that give a number, beside the roundings.
pub(super) const OF_NUMBERS: [Function; 10] = [
    Function {
        name: "min",
        parameters: &["a", "b", "..."],
        help: "The least of some numbers, or of `for x in Set: term`.",
    },
    Function {
        name: "max",
        parameters: &["a", "b", "..."],
        help: "The greatest of some numbers, or of `for x in Set: term`.",
    },
    Function { name: "abs", parameters: &["x"], help: "The number without its sign." },
    Function { name: "clamp", parameters: &["x", "low", "high"], help: "`x`, kept from `low` to `high`. `high` wins." },
    Function {
        name: "sqrt",
        parameters: &["x"],
        help: "The square root, to the nearest millionth. It is 0 for a negative number.",
    },
    Function { name: "pow", parameters: &["base", "exponent"], help: "`base` to the power of `exponent`." },
    Function { name: "mod", parameters: &["a", "b"], help: "What is left over: `a - b * floor(a / b)`." },
    Function { name: "sum", parameters: TERMS, help: "Adds up a term for each value of a set or a kind." },
    Function { name: "product", parameters: TERMS, help: "Multiplies a term for each value of a set or a kind." },
    Function {
        name: "count",
        parameters: CONDITIONS,
        help: "For how many values it holds. `count(Set)` is the size of a set.",
    },
];

pub(super) const OF_CONDITIONS: [Function; 2] = [
    Function { name: "any", parameters: CONDITIONS, help: "Whether it holds for some value of a set or a kind." },
    Function { name: "all", parameters: CONDITIONS, help: "Whether it holds for every value of a set or a kind." },
];

pub(super) const BEST: Function = Function {
    name: "best",
    parameters: TERMS,
    help: "The earliest value with the greatest term.\n\nIn a `best` group, only the greatest bonus and the worst penalty count.",
};

pub(super) const PULSED: Function =
    Function { name: "pulsed", parameters: &["event"], help: "The total so far of a pulse of `self`, in a test." };

/// What may follow `again`.
pub(super) const AGAIN: [(&str, &str); 5] = [
    ("refresh", "Applying it again takes the new parameters, and restarts what `lasts`."),
    ("extend", "Applying it again takes the new parameters, and adds the new duration to what is left."),
    ("keep", "Applying it again adds a stack if it stacks, and changes nothing else."),
    ("highest", "As `refresh`, but it keeps the greater of the old and the new stacks."),
    ("separate", "Applying it again makes a new instance."),
];

const KEYWORDS: &[(&str, &str)] = &[
    ("kind", "A closed list of names: `kind Race { Human, Undead }`."),
    ("fact", "What the game says of an actor: `fact Level: 1..60`."),
    ("world", "A `world fact` has one value for all actors."),
    ("let", "A named formula, private to the rules: `let Wounded = Health < 10`."),
    ("table", "A lookup by one or two keys: `table Bonus(rank: 1..): 1..3 { 1..5: 1, else: 3 }`."),
    ("effect", "Something that rules change and the game asks for: `effect Strength = 10 + Level`."),
    ("private", "The game cannot ask for a `private effect`."),
    ("with", "Gives these parameters to each `let` and effect inside: `with foe: Actor { ... }`."),
    ("rule", "Lines that always apply: `rule Zeal: Damage +20% when Level >= 10`."),
    ("group", "How the lines in it stack: `group Status: best`."),
    ("clock", "Anything that the game counts: `clock Turn`."),
    ("modifier", "Lines that the game puts on an actor and takes off: `modifier Rage { lasts 3 Turn  Damage +2 }`."),
    ("test", "An example that must hold: `test \"zeal\" { given Level = 10  expect Damage = 12 }`."),
    ("use", "Reads another file, relative to this one: `use \"base.rules\"`."),
    (
        "replace",
        "Changes a rule, a modifier, a `let`, a table, an effect or an attribute of a file that this one uses.",
    ),
    ("remove", "Drops a rule or a test of a file that this one uses. In a test, it takes a modifier off."),
    ("was", "A former name, so that saved games keep loading: `was \"Old name\"`."),
    ("from", "Reads a spreadsheet: `from \"weapons.csv\"`. In a test, it gives a modifier's source."),
    ("set", "Any number of values of a kind: `set Race`."),
    ("number", "A whole number."),
    ("decimal", "A number with up to six decimals."),
    ("flag", "`true` or `false`."),
    ("Actor", "Someone with facts. Only a parameter of an effect or of a `let` can be one."),
    ("smooth", "The table draws straight lines between its points, and is flat beyond them."),
    ("rounds", "How the effect rounds: `rounds floor`, or `rounds round to 0.01`."),
    ("to", "The decimals that the effect keeps: `rounds round to 0.01`."),
    ("each", "The effect also rounds after each multiplication."),
    ("limit", "The range that the effect is clamped to, last of all: `limit 1..999`."),
    ("ranked", "The nth strongest line of the group is scaled by this table's entry for n."),
    ("when", "It counts only while this holds."),
    ("per", "Once for each whole count: `Life +1 per 2 Strength`. A modifier may also say `per source`."),
    ("source", "With `per source`, \"again\" means from the same source."),
    ("priority", "The higher priority multiplies first, and wins among overrides."),
    ("at", "A bound: `Speed at least 1`, or `Resist at most 75`. `at most` wins."),
    ("least", "The effect is no less than this."),
    ("most", "The effect is no more than this."),
    ("lasts", "The modifier ends with whichever comes first: `lasts 3 Turn or 1 HitTaken`."),
    ("stacks", "Applying the modifier again adds a stack, up to this many. In a formula, how many the instance has."),
    ("adds", "How many stacks an application brings."),
    ("decays", "The modifier loses a stack, and ends with the last: `decays every 1 Turn`."),
    ("again", "What applying the modifier again does: `refresh`, `extend`, `keep`, `highest` or `separate`."),
    ("every", "A period. As a clause, a pulse that the game is handed: `every 1 Second: Hurt 5`."),
    ("tags", "Values by which the game can find or remove the modifier."),
    ("given", "Sets facts: `given Level = 3, foe.Race = Undead`."),
    ("apply", "Applies modifiers: `apply Brute(9), foe.Rage`."),
    ("tagged", "All the modifiers of `self` with this tag: `remove tagged Debuff`."),
    ("wait", "Advances a clock for every actor: `wait 2 Turn`."),
    ("expect", "Each of these must be true."),
    ("if", "A choice: `if a then b else c`."),
    ("then", "What the `if` gives where its condition holds."),
    ("else", "What the `if` gives otherwise. In a table, the row for the rest."),
    ("otherwise", "`a otherwise b` is `b` if `a` is `none`."),
    ("and", "Both hold."),
    ("or", "Either holds."),
    ("not", "It does not hold. `none` counts as false."),
    ("has", "Whether a set holds a value, or all of another set: `Tags has Fire`."),
    ("in", "Whether a value is in a set: `Race in [Undead, Demon]`. After a line's value, it names the line's group."),
    ("for", "Goes over a set or a kind: `sum(for u in Army: u.cost)`."),
    ("true", "A flag that holds."),
    ("false", "A flag that does not hold."),
    ("none", "No value. Reading through it or calculating with it gives `none`."),
    ("self", "The actor that is being asked about."),
];

pub(super) fn function(name: &str) -> Option<&'static Function> {
    ROUNDINGS.iter().chain(&OF_NUMBERS).chain(&OF_CONDITIONS).chain([&BEST, &PULSED]).find(|each| each.name == name)
}

/// Of `at least`, that of its last word.
pub(super) fn keyword(words: &str) -> Option<&'static str> {
    let word = words.rsplit(' ').next()?;
    KEYWORDS.iter().chain(&AGAIN).find(|(own, _)| *own == word).map(|(_, help)| *help)
}

impl Function {
    /// `clamp(x, low, high)`.
    pub(super) fn heading(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }

    pub(super) fn is_fold(&self) -> bool {
        matches!(self.name, "min" | "max") || self.parameters[0].starts_with("for ")
    }
}
