//! Writes a ruleset as a file.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::{Fact, Op, Row, Rule, Ruleset, Shape, Subject, Tests};

struct Writer<'a> {
    ruleset: &'a Ruleset,
    shuffler: Option<Xoshiro256PlusPlus>,
}

impl Ruleset {
    /// With a seed, the sections, the values and the rows come in a random order.
    pub fn text(&self, shuffle: Option<u64>) -> String {
        let mut writer = Writer { ruleset: self, shuffler: shuffle.map(SeedableRng::seed_from_u64) };
        let mut sections = vec!["[datafile]\noptions = \"+effects-1\"\n".to_owned()];
        for (index, kind) in self.kinds.iter().enumerate() {
            let values = writer.join(kind.values.iter().map(|value| format!("\"{value}\"")).collect(), ", ");
            let values = line("values", Some(values).filter(|values| !values.is_empty()));
            sections.push(format!("[kind_{index}]\nname = \"{}\"\n{values}", kind.name));
        }
        for (index, fact) in self.facts.iter().enumerate().filter(|(_, fact)| !fact.is_foes) {
            let roles =
                line("roles", self.facts.get(index + 1).filter(|next| next.is_foes).map(|_| r#""Self", "Foe""#));
            sections.push(format!("[fact_{index}]\nname = \"{}\"\n{}\n{roles}", fact.name, writer.shape(fact)));
        }
        for (index, effect) in self.effects.iter().enumerate() {
            let limits = line("limits", effect.limits.map(|(least, greatest)| format!("{least}, {greatest}")));
            let (base, stacking) = (decimal(effect.base), effect.stacking);
            sections.push(format!(
                "[effect_{index}]\nname = \"E{index}\"\nbase = {base}\nstacking = \"{stacking:?}\"\n{limits}"
            ));
        }
        for (index, tests) in self.conditions.iter().enumerate() {
            sections.push(format!("[condition_{index}]\nname = \"C{index}\"\n{}", writer.tests(tests)));
        }
        sections.extend(self.rules.iter().enumerate().map(|(index, rule)| writer.rule(index, rule)));
        writer.join(sections, "\n")
    }
}

impl Writer<'_> {
    fn join(&mut self, mut parts: Vec<String>, separator: &str) -> String {
        if let Some(shuffler) = &mut self.shuffler {
            parts.shuffle(shuffler);
        }
        parts.join(separator)
    }

    fn shape(&self, fact: &Fact) -> String {
        let kind = fact.shape.kind().map_or("", |kind| self.ruleset.kinds[kind].name);
        match fact.shape {
            Shape::One(_) => format!("one = \"{kind}\""),
            Shape::Set(_) => format!("set = \"{kind}\""),
            Shape::Counts(_) => format!("counts = \"{kind}\""),
            Shape::Number => format!("number = {}, {}", i32::MIN, i32::MAX),
            Shape::Flag => "flag = TRUE".to_owned(),
        }
    }

    fn rule(&mut self, index: usize, rule: &Rule) -> String {
        let per = rule.per.map(|subject| {
            let words = self.words(subject).into_iter().filter(|word| !word.is_empty());
            words.map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(", ")
        });
        [
            format!("[rule_{index}]\nlabel = \"{index}\"\neffect = \"E{}\"\nop = \"{:?}\"\n", rule.effect, rule.op),
            line("value", Some(decimal(rule.value))),
            line("per", per),
            line("group", rule.group.map(|group| format!("\"G{group}\""))),
            line("priority", (rule.op == Op::Override).then_some(rule.priority)),
            line("replaces", rule.replaces.map(|old| format!("\"rule_{old}\""))),
            self.tests(&rule.tests),
        ]
        .concat()
    }

    fn tests(&mut self, tests: &Tests) -> String {
        let table = |(key, rows): (&str, &Vec<Row>)| {
            let text = self.join(rows.iter().map(|row| self.row(row)).collect(), "\n");
            let table = format!("{{ \"type\", \"name\", \"of\", \"at_least\", \"present\"\n{text}\n}}");
            line(key, Some(table).filter(|_| !rows.is_empty()))
        };
        [("reqs", &tests.reqs), ("any", &tests.any)].map(table).concat()
    }

    fn row(&self, row: &Row) -> String {
        let [first, name, role] = self.words(row.subject);
        let at_least = row.at_least.map_or("\"\"".to_owned(), |least| least.to_string());
        format!("\"{first}\", \"{name}\", \"{role}\", {at_least}, {}", row.present)
    }

    /// The type, the name and the role.
    fn words(&self, subject: Subject) -> [String; 3] {
        match subject {
            Subject::Fact(fact, value) => {
                let fact = self.ruleset.facts[fact];
                let name =
                    fact.shape.kind().zip(value).map_or("", |(kind, value)| &self.ruleset.kinds[kind].values[value]);
                [fact.name, name, if fact.is_foes { "Foe" } else { "" }].map(String::from)
            }
            Subject::Effect(effect) if effect % 2 == 0 => [format!("E{effect}"), String::new(), String::new()],
            Subject::Effect(effect) => ["Effect".into(), format!("E{effect}"), String::new()],
            Subject::Condition(condition) => ["Condition".into(), format!("C{condition}"), String::new()],
        }
    }
}

fn line(key: &str, value: Option<impl std::fmt::Display>) -> String {
    value.map(|value| format!("{key} = {value}\n")).unwrap_or_default()
}

fn decimal(thousandths: i64) -> String {
    let text = format!(
        "{}{}.{:03}",
        if thousandths < 0 { "-" } else { "" },
        thousandths.abs() / 1000,
        thousandths.abs() % 1000
    );
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
