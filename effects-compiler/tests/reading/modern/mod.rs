//! Freeciv 2.1 to 3.2 and Freeciv21.

mod branches;
mod files;
mod mistakes;
mod porting;
mod versions;

use std::fmt::Write;

use effects_compiler::analysis::Analysis;
use effects_compiler::interpreter::{Facts, Interpreter};
use effects_compiler::model::{FactId, Model, Shape, Value, ValueId};
use effects_compiler::options::Options;

use crate::{folder, problems};

const VERSIONS: [&str; 10] = ["2.1", "2.2", "2.3", "2.4", "2.5", "2.6", "3.0", "freeciv21", "3.1", "3.2"];

/// The versions from `first` to `last`.
fn versions(first: &str, last: &str) -> &'static [&'static str] {
    let position = |name| VERSIONS.iter().position(|&version| version == name).unwrap();
    &VERSIONS[position(first)..=position(last)]
}

/// A rule for `Make_Content` that ends with `rest`, which starts in line 3.
fn rule(version: &str, rest: &str) -> String {
    let key = if versions("2.1", "2.4").contains(&version) { "name" } else { "type" };
    format!("[effect_test]\n{key} = \"Make_Content\"\n{rest}\n")
}

/// A table with one more column than the usual three, if `column` is not empty. Rows are like `Tech|Pottery|Player|1`.
fn table(key: &str, column: &str, rows: &[&str]) -> String {
    let mut text = format!("{key} = {{ \"type\", \"name\", \"range\"");
    if !column.is_empty() {
        write!(text, ", \"{column}\"").unwrap();
    }
    for row in rows {
        let cells =
            row.split('|').enumerate().map(|(at, cell)| if at < 3 { format!("\"{cell}\"") } else { cell.into() });
        write!(text, "\n{}", cells.collect::<Vec<_>>().join(", ")).unwrap();
    }
    text + "\n}"
}

/// A rule worth 1 with these `reqs`. The first is in line 5.
fn requiring(version: &str, column: &str, rows: &[&str]) -> String {
    rule(version, &format!("value = 1\n{}", table("reqs", column, rows)))
}

/// A rule worth 1 that needs `row` not to hold, said in the version's usual way.
fn forbidding(version: &str, row: &str) -> String {
    if versions("2.1", "2.5").contains(&version) {
        rule(version, &format!("value = 1\n{}", table("nreqs", "", &[row])))
    } else {
        requiring(version, "present", &[&format!("{row}|FALSE")])
    }
}

/// Reads `effects` as `version`, beside `siblings`.
fn read(version: &str, effects: &str, siblings: &[(&str, &str)]) -> Analysis {
    let folder = folder(&[&[("effects.ruleset", effects)], siblings].concat());
    let options = Options { dialect: Some(version.into()), ..Options::for_crate(folder.path().into()) };
    Analysis::new("effects.ruleset".as_ref(), &options)
}

/// Each problem as its line and its lint, or "error".
fn findings(analysis: &Analysis) -> Vec<String> {
    let brief = |each: &effects_compiler::Diagnostic| {
        format!("{} {}", each.line().unwrap_or(0), each.lint().unwrap_or("error"))
    };
    analysis.diagnostics().iter().map(brief).collect()
}

/// `Make_Content` for facts like `city_buildings=Temple,Wall; city_size=3`. The others are absent.
#[track_caller]
fn amount(analysis: &Analysis, facts: &str) -> i32 {
    amount_of(analysis, "Make_Content", facts)
}

#[track_caller]
fn amount_of(analysis: &Analysis, effect: &str, facts: &str) -> i32 {
    let Ok(model) = analysis.sound_model() else { panic!("{:#?}", problems(analysis)) };
    let fact = |name: &str| model.fact_ids().find(|&fact| model[fact].name.rule_name == name.trim()).expect(name);
    let stated = facts.split_terminator(';').map(|pair| pair.split_once('=').unwrap());
    let stated = Stated { model, facts: stated.map(|(name, value)| (fact(name), value)).collect() };
    let effect = model.effect_ids().find(|&id| model[id].name.rule_name == effect).unwrap();
    Interpreter::new(model.clone()).query(&stated).amount(effect)
}

struct Stated<'a> {
    model: &'a Model,
    facts: Vec<(FactId, &'a str)>,
}

impl Stated<'_> {
    fn values(&self, fact: FactId) -> Option<Vec<ValueId>> {
        let kind = &self.model[self.model.shape(fact).kind()?];
        let value = |name| kind.value_ids().find(|&value| kind[value].rule_name == name).expect(name);
        Some(self.text(fact)?.split_terminator(',').map(value).collect())
    }

    fn text(&self, fact: FactId) -> Option<&str> {
        self.facts.iter().find(|&&(stated, _)| stated == fact).map(|&(_, text)| text)
    }
}

impl Facts for Stated<'_> {
    fn fact(&self, _: usize, fact: FactId, _: &[ValueId]) -> Option<Value> {
        Some(match self.model.shape(fact) {
            Shape::One(_) => Value::One(self.values(fact)?[0]),
            Shape::Set(_) => Value::set(self.values(fact)?),
            Shape::Flag => Value::Flag(self.text(fact)? == "1"),
            Shape::Counts(_) | Shape::Numbers(_) | Shape::Number => {
                Value::whole(self.text(fact)?.parse::<i64>().unwrap())
            }
        })
    }
}
