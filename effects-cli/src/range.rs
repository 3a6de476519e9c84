//! `effects range`.

use std::path::PathBuf;

use anyhow::Context;
use effects_audit::range::{BUDGET, Extreme, Range, Ranges, Witness};
use effects_compiler::model::{EffectId, Input, Model, Rule, Value};
use effects_compiler::source::Sources;
use serde_json::json;

use crate::input::{Reading, Ruleset, place};
use crate::json::{self, Format};
use crate::output::{CHANGED, FAINT, Output, PLAIN};
use crate::{lookup, wording};

const EXAMPLES: &str = "\
Examples:
  effects range my_rules
  effects range my_rules Defend_Bonus

To have `effects check` keep an effect within a range, write a comment in the ruleset:
  ; effects: range(Defend_Bonus, 0..300)";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A Freeciv ruleset's file or folder
    ruleset: PathBuf,
    /// One effect, to see the rules that count too; by default, all that have rules
    effect: Option<String>,
    /// How many steps the search may take for each end of a range
    #[arg(long, value_name = "STEPS", default_value_t = BUDGET)]
    budget: u64,
    /// How to print the ranges
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<()> {
    let (Ruleset { sources, model, .. }, games) = arguments.reading.open_with_games(&arguments.ruleset)?;
    let games = games.context("`range` reads only Freeciv's rulesets; `effects table` works on this one")?;
    let chosen = arguments.effect.as_ref().map(|name| lookup::effect(name, &model)).transpose()?;
    let ranges = Ranges::new(model, games);
    let report = Report { ranges: &ranges, model: ranges.interpreter().model(), sources: &sources };

    let has_rules = |effect| ranges.interpreter().rules(effect).next().is_some();
    let is_shown = |&effect: &EffectId| chosen.map_or_else(|| has_rules(effect), |chosen| effect == chosen);
    let mut effects: Vec<_> = report.model.effect_ids().filter(is_shown).collect();
    effects.sort_by_key(|&effect| &report.model[effect].name.rule_name);
    let found = effects.iter().map(|&effect| (effect, ranges.of(effect, arguments.budget)));
    match arguments.format {
        Format::Json => {
            let effects: Vec<_> = found.map(|(effect, range)| report.json(effect, &range)).collect();
            json::print(json!({ "effects": effects }), output);
        }
        Format::Text if effects.is_empty() => output.line(PLAIN, "No effect has a rule."),
        Format::Text => found.for_each(|(effect, range)| report.text(effect, &range, chosen.is_some(), output)),
    }
    Ok(())
}

/// "0 to 3", or where the search has only a bound, "0 to 3 or more".
pub fn in_words(range: &Range) -> String {
    let end = |extreme: &Extreme, direction| match extreme {
        Extreme { reached, .. } if extreme.is_exact() => reached.to_string(),
        Extreme { reached, .. } => format!("{reached} or {direction}"),
    };
    format!("{} to {}", end(&range.least, "less"), end(&range.greatest, "more"))
}

struct Report<'a> {
    ranges: &'a Ranges,
    model: &'a Model,
    sources: &'a Sources,
}

impl Report<'_> {
    fn text(&self, effect: EffectId, range: &Range, shows_rules: bool, output: &mut Output) {
        output.heading(format!("{}: {}", self.model[effect].name.rule_name, in_words(range)));
        for (end, extreme) in [("least", &range.least), ("greatest", &range.greatest)] {
            let flags: Vec<_> =
                self.flags(&extreme.witness).iter().map(|flag| format!("--fact {}", quoted(flag))).collect();
            let facts = if flags.is_empty() { "no facts".to_owned() } else { flags.join(" ") };
            if extreme.is_exact() {
                output.line(PLAIN, format!("  {end} {}, with {facts}", extreme.reached));
            } else {
                output.line(PLAIN, format!("  {end} found {}, with {facts}", extreme.reached));
                let bound = extreme.bound;
                output.line(CHANGED, format!("    The search ran out of budget. {bound} is only a bound."));
            }
            for rule in self.counting(effect, extreme).into_iter().filter(|_| shows_rules) {
                output.placed(
                    FAINT,
                    format!("    {}", wording::rule(self.model, rule)),
                    &place(self.sources, rule.span),
                );
            }
        }
    }

    fn json(&self, effect: EffectId, range: &Range) -> serde_json::Value {
        let end = |extreme: &Extreme| {
            let rule = |rule| json::rule(self.model, self.sources, rule);
            json!({
                "amount": extreme.reached,
                "bound": extreme.bound,
                "exact": extreme.is_exact(),
                "facts": self.flags(&extreme.witness),
                "rules": self.counting(effect, extreme).into_iter().map(rule).collect::<Vec<_>>(),
            })
        };
        let name = &self.model[effect].name.rule_name;
        json!({ "effect": name, "least": end(&range.least), "greatest": end(&range.greatest) })
    }

    fn counting(&self, effect: EffectId, extreme: &Extreme) -> Vec<&Rule> {
        let interpreter = self.ranges.interpreter();
        let rules: Vec<_> = interpreter.rules(effect).collect();
        let account = interpreter.query(&extreme.witness).account(effect, 0, Vec::new());
        let terms = account.into_iter().flat_map(|account| account.terms);
        terms.map(|term| rules[term.position]).collect()
    }

    /// What `explain` takes after each `--fact`.
    fn flags(&self, witness: &Witness) -> Vec<String> {
        let mut flags = Vec::new();
        for (input, value) in witness.without_repeats(self.model).0 {
            let (Input::Fact(fact) | Input::Entry(fact, _)) = input else { continue };
            let kind = self.model.shape(fact).kind();
            let name = |value| kind.map_or("", |kind| &self.model[kind][value].rule_name);
            let texts = match (input, value) {
                (Input::Entry(_, key), Value::Number(number)) => vec![format!("{}:{number}", name(key))],
                (_, Value::Number(number)) => vec![number.to_string()],
                (_, Value::Flag(flag)) => vec![flag.to_string()],
                (_, Value::One(value)) => vec![name(value).to_owned()],
                (_, Value::Set(values)) => {
                    let names: Vec<_> = values.iter().map(|&value| name(value).to_owned()).collect();
                    // A name that holds a comma needs a flag of its own.
                    if names.iter().any(|name| name.contains(',')) { names } else { vec![names.join(",")] }
                }
                (_, Value::None | Value::Actor(_)) => Vec::new(),
            };
            flags.extend(texts.iter().map(|text| format!("{}={text}", self.model[fact].name.rule_name)));
        }
        flags
    }
}

/// One word of a POSIX shell.
fn quoted(text: &str) -> String {
    let is_plain = text.chars().all(|character| character.is_ascii_alphanumeric() || "_-=,.:".contains(character));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
