//! The rules of effects.ruleset as the engine keeps them. The lowering has already said what they mean.

use effects_freeciv::dialect::modern::{TableReader, Test};
use effects_freeciv::syntax::{Data, Section};

use crate::files::File;
use crate::findings::Findings;
use crate::ruleset::Ruleset;

pub(crate) struct EffectRows<'a> {
    pub section: &'a Section,
    /// As it is written.
    pub effect: &'a str,
    pub value: i64,
    /// The rows of `reqs` that are understood.
    pub tests: Vec<Test>,
    pub lacks_rows: bool,
}

impl EffectRows<'_> {
    pub fn is(&self, effect: &str) -> bool {
        self.effect.eq_ignore_ascii_case(effect)
    }

    pub fn is_unconditional(&self) -> bool {
        self.tests.is_empty() && !self.lacks_rows
    }
}

/// Also gives the engine's verdict on the errors that the lowering has found in their tables.
pub(super) fn read<'a>(
    ruleset: &Ruleset<'a>,
    reader: &mut TableReader<'a>,
    findings: &mut Findings,
) -> Vec<EffectRows<'a>> {
    let mut rules = Vec::new();
    for section in ruleset.sections(File::Effects, "effect_") {
        let reading = reader.tests(section, "reqs");
        let mut problems = reading.problems;
        if ruleset.version.has_nreqs() {
            problems.extend(reader.tests(section, "nreqs").problems);
        }
        problems.into_iter().filter(|problem| problem.is_error).for_each(|error| findings.judge_row(error));
        let value = match section.value("value").map(|value| &value.data) {
            Some(&Data::Integer(value)) => value,
            _ => 1,
        };
        let effect = section.text("type").unwrap_or_default();
        rules.push(EffectRows { section, effect, value, tests: reading.tests, lacks_rows: reading.lacks_rows });
    }
    rules
}
