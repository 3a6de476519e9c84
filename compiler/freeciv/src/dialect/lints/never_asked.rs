use effects_core::diagnostic::{Lint, Problem};
use effects_core::model::{Condition, Expr, FactId, Input, Requirement, Rule};

pub static LINT: Lint = Lint {
    name: "never_asked",
    summary: "a requirement about something that Freeciv never has at hand for that effect or table",
    explanation: "Freeciv asks for each effect about certain things: a player, say, or a city and one of its tiles. A \
                  requirement about anything else, such as a unit on a city's effect, is never met, so the rule is \
                  never active. The same goes for the other tables of requirements: an extra appears on a tile, so \
                  its `appearance_reqs` cannot ask for a government. Allow this lint if a script, or a game of your \
                  own, asks about more.",
    bad: example_table!("3.2", r#""type", "name", "range""#, r#""UnitType", "Warriors", "Local""#),
    good: example_table!("3.2", r#""type", "name", "range""#, r#""Building", "Temple", "City""#),
};

/// `lacked` names what a fact is about, such as "a unit", if no query for the rule's effect has one.
/// `asked` lists what those queries do have.
pub fn check(
    rule: &Rule,
    effect: &str,
    asked: impl Fn() -> String,
    lacked: impl Fn(FactId) -> Option<&'static str>,
) -> Option<Problem> {
    if rule.is_broken() {
        return None;
    }
    let (requirement, thing) =
        rule.requirements.iter().find_map(|requirement| Some((requirement, lacking(requirement, &lacked)?)))?;
    let message = format!("this rule is never active: Freeciv never asks for `{effect}` about {thing}");
    let problem = Problem::lint(&LINT, requirement.span, message).note(format!("it asks only about {}", asked()));
    Some(problem.help("use another range or another effect, or remove this requirement"))
}

/// The thing without which `requirement` is never certain to hold, if `lacked` names one.
pub fn lacking(requirement: &Requirement, lacked: &impl Fn(FactId) -> Option<&'static str>) -> Option<&'static str> {
    let (holds, thing) = settle(&requirement.condition, lacked)?;
    (!holds).then_some(thing)
}

/// The truth of a condition if absent facts alone decide it, and one thing whose absence does.
fn settle(condition: &Expr, lacked: &impl Fn(FactId) -> Option<&'static str>) -> Option<(bool, &'static str)> {
    let condition = condition.as_condition();
    match condition {
        Condition::Test(test) => match test.input() {
            Input::Fact(fact) | Input::Entry(fact, _) => Some((false, lacked(fact)?)),
            Input::Effect(_) => None,
        },
        Condition::Not(inner) => settle(inner, lacked).map(|(holds, thing)| (!holds, thing)),
        Condition::All(parts) | Condition::Any(parts) => {
            let deciding = matches!(condition, Condition::Any(_));
            let settled: Vec<_> = parts.iter().map(|part| settle(part, lacked)).collect();
            let decided = settled.iter().flatten().find(|(holds, _)| *holds == deciding).copied();
            decided.or_else(|| settled.iter().all(Option::is_some).then(|| settled[0])?)
        }
        Condition::Constant(_) | Condition::Named(_) | Condition::Other => None,
    }
}
