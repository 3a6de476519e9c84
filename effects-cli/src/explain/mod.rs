//! `effects explain`.

pub mod formulas;
pub mod target;

use std::collections::BTreeSet;
use std::path::PathBuf;

use effects_compiler::interpreter::{Interpreter, Query};
use effects_compiler::model::{Closures, EffectId, Expr, FactId, Model, Rule, Value};
use effects_runtime::Status;

use crate::input::{Reading, Ruleset, place};
use crate::output::{BAD, GOOD, HEADING, Output, PLAIN};
use crate::{lookup, wording};
use target::Target;

const EXAMPLES: &str = "\
Examples:
  effects explain hero.rules 'Resistance(Fire)' --fact Level=12 --fact 'Score(Dex)=14'
  effects explain hero.rules Damage --fact foe.Race=Undead --modifier 'Brute(9)' --modifier foe.Poison:3
  effects explain my_rules Make_Content --fact city_buildings=Temple,Colosseum --fact government=Republic
  effects explain my_rules Strength --fact 'Equipped=Ring of Might:2' --fact Level=12

In a `.rules` file, a fact that is not given has its default. In a section file it is absent, which is not the
same as empty: `--fact player_techs=` is a player who knows nothing.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A ruleset's file or folder
    ruleset: PathBuf,
    /// The effect to work out, with any arguments in brackets
    effect: String,
    /// A fact: a name, names between commas, counts like `Ring:2`, a number, or true or false; repeatable
    #[arg(long, short, value_name = "FACT=VALUE")]
    fact: Vec<String>,
    /// An argument of the effect, by its parameter's name; repeatable
    #[arg(long, short, value_name = "NAME=VALUE")]
    arg: Vec<String>,
    /// A modifier that is on an actor, with any arguments and stacks: `Brute(9)`, `foe.Poison:3`; repeatable
    #[arg(long, short, value_name = "MODIFIER")]
    modifier: Vec<String>,
    /// Show the tooltip that players see, and nothing else
    #[arg(long)]
    tooltip: bool,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<()> {
    let Ruleset { sources, model, .. } = arguments.reading.open(&arguments.ruleset)?;
    if model.has_formulas {
        let Arguments { effect, fact, arg, modifier, tooltip, .. } = arguments;
        let request = formulas::Request {
            call: effect,
            arguments: arg,
            facts: fact,
            modifiers: modifier,
            is_for_players: *tooltip,
        };
        return formulas::explain(model, &sources, &request, output);
    }
    if !arguments.arg.is_empty() || !arguments.modifier.is_empty() || arguments.tooltip {
        anyhow::bail!("`--arg`, `--modifier` and `--tooltip` are only for `.rules` files");
    }
    let names = model.effects.iter().map(|effect| &effect.name);
    let effect = EffectId(lookup::position(&arguments.effect, names, "effect", "`effects list` shows them")?);
    let interpreter = Interpreter::new(model);
    let model = interpreter.model();
    let target = Target::parse(model, &arguments.fact)?;
    let mut query = interpreter.query(&target);
    let rules: Vec<_> = interpreter.rules(effect).collect();

    output.line(HEADING, format!("{} = {}", model[effect].name.rule_name, query.amount(effect)));
    if let Some(formula) = wording::formula(&model[effect]) {
        output.line(PLAIN, format!("It {formula}."));
    }
    let mut statuses = vec![None; rules.len()];
    for term in query.account(effect, 0, Vec::new()).into_iter().flat_map(|account| account.terms) {
        statuses[term.position] = Some((term.status, term.value));
    }
    let (counting, idle): (Vec<_>, Vec<_>) =
        rules.into_iter().zip(statuses).partition(|(_, status)| matches!(status, Some((Status::Applied, _))));

    if !counting.is_empty() {
        output.heading("Rules that count");
    }
    for (rule, status) in counting {
        output.placed(GOOD, format!("  {}", wording::rule(model, rule)), &place(&sources, rule.span));
        if let Some((_, Value::Number(value))) = status.filter(|_| rule.is_scaled()) {
            output.line(
                PLAIN,
                format!("      which comes to {}", wording::operation(rule.op, value.millionths() / 1000)),
            );
        }
    }
    if !idle.is_empty() {
        output.heading("Rules that do not count");
    }
    for (rule, status) in idle {
        output.placed(PLAIN, format!("  {}", wording::rule(model, rule)), &place(&sources, rule.span));
        let reasons = match status {
            Some((Status::Overridden, _)) => vec!["an override replaces it".to_owned()],
            Some(_) => vec!["it does not stack with a stronger rule".to_owned()],
            None => failures(model, rule, &mut query),
        };
        for reason in &reasons {
            output.line(BAD, format!("      {reason}"));
        }
    }
    name_absent_facts(model, &Closures::new(model).of_effect(effect).facts, &target, output);
    Ok(())
}

fn failures(model: &Model, rule: &Rule, query: &mut Query<'_, Target<'_>>) -> Vec<String> {
    let failed = rule.requirements.iter().filter(|requirement| !query.holds(&requirement.condition));
    let mut reasons: Vec<_> = failed.map(|requirement| format!("failed: {}", requirement.english(model))).collect();
    for scale in rule.scales().into_iter().filter(|&scale| !query.holds(&Expr::known(model, scale))) {
        reasons.push(format!("failed: {} is not given", wording::input(model, scale)));
    }
    reasons
}

fn name_absent_facts(model: &Model, read: &BTreeSet<FactId>, target: &Target<'_>, output: &mut Output) {
    let absent: Vec<_> = read.iter().copied().filter(|&fact| !target.has(fact)).collect();
    if !absent.is_empty() {
        output.heading("Facts that it reads, and that were not given");
    }
    for fact in absent {
        output.line(PLAIN, format!("  {}: {}", model[fact].name.rule_name, model.type_of(fact)));
    }
}
