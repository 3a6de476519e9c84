//! Freeciv's documented sums, word for word, in integers of any size.

use num_bigint::BigInt;

use super::city::City;
use super::random::{Requirement, Rule, Ruleset};

/// The sum of the rules whose requirements all hold.
pub fn amount(ruleset: &Ruleset, effect: &str, city: &City) -> i32 {
    sum(ruleset, effect, city, |rule| rule.requirements.iter().all(|&row| holds(row, city)))
}

/// The sum of the building's own rules whose other requirements hold, in a query about that building.
pub fn would_give(ruleset: &Ruleset, effect: &str, building: &'static str, city: &City) -> i32 {
    use Requirement::{CityBuilding, LocalBuilding, PlayerWonder};

    let city = &City { asked_about: Some(building), ..city.clone() };
    let asks_for_it = |row| match row {
        (LocalBuilding(name) | CityBuilding(name) | PlayerWonder(name), true) => name == building,
        _ => false,
    };
    sum(ruleset, effect, city, |rule| {
        let rows = || rule.requirements.iter().copied();
        rows().any(asks_for_it) && rows().all(|row| asks_for_it(row) || holds(row, city))
    })
}

fn sum(ruleset: &Ruleset, effect: &str, city: &City, counts: impl Fn(&Rule) -> bool) -> i32 {
    let rules = ruleset.rules.iter().filter(|rule| rule.effect == effect && counts(rule));
    let sum: BigInt = rules.filter_map(|rule| value(ruleset, rule, city)).sum();
    sum.clamp(i32::MIN.into(), i32::MAX.into()).try_into().unwrap()
}

/// A scaled rule gives nothing without its setting.
fn value(ruleset: &Ruleset, rule: &Rule, city: &City) -> Option<BigInt> {
    let Some(name) = rule.multiplier else { return Some(rule.value.into()) };
    let multiplier = ruleset.multipliers.iter().find(|multiplier| multiplier.name == name).unwrap();
    let setting = BigInt::from(*city.settings.get(name)?);
    Some(rule.value * (setting + multiplier.offset.unwrap_or(0)) * multiplier.factor.unwrap_or(100) / 100)
}

/// A row about an absent fact does not hold, negated or not.
fn holds((requirement, present): (Requirement, bool), city: &City) -> bool {
    let has = |names: &Option<Vec<&str>>, name| names.as_ref().map(|names| names.contains(&name));
    let answer = match requirement {
        Requirement::LocalBuilding(name) => city.asked_about.map(|building| building == name),
        Requirement::CityBuilding(name) => has(&city.buildings, name),
        Requirement::PlayerWonder(name) => has(&city.owners_wonders, name),
        Requirement::Tech(name) => has(&city.techs, name),
        Requirement::MinSize(least) => city.size.map(|size| size >= least),
    };
    answer == Some(present)
}
