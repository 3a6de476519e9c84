//! Whether an enabler requires what its action takes for granted. A server refuses one that does not; only the
//! ruleset editor, when it ports an older ruleset, adds the rows itself.

use std::collections::HashSet;

use effects_core::check::lints::implied_requirement;
use effects_core::diagnostic::{MOST_LISTED, Problem};
use effects_core::source::Span;
use effects_freeciv::dialect::modern::Version::{F21, V3_1};
use effects_freeciv::dialect::modern::{List, Range, Test};
use effects_freeciv::syntax::Section;

use super::loaded::{Loaded, mention};
use super::obligations::{ACTOR, CONQUERING_PARADROPS, NO_CITY, OBLIGATIONS, TARGET, UNCLAIMED, Wanted, row};
use crate::files::File;
use crate::findings::Findings;
use crate::requirements::actions::{self, Target, is_among};

struct Enabler<'e> {
    action: &'e str,
    section: &'e Section,
    actor: &'e [Test],
    target: &'e [Test],
    /// The rows that were found to stand for what it must require.
    obligatory_rows: Vec<Span>,
}

pub(super) fn check(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let nations = loaded.all(File::Nations, "nation");
    let animals = nations.filter(|(_, nation)| mention(nation, "barbarian_type", "Animal").is_some());
    let animals: Vec<_> = animals.map(|(name, _)| name).take(MOST_LISTED).collect();
    let mut obligatory_rows = HashSet::new();
    for (action, section) in actions::enablers(loaded.ruleset, loaded.names) {
        let [Some(actor), Some(target)] = [ACTOR, TARGET].map(|key| loaded.tables.all_tests(section, key)) else {
            continue;
        };
        let mut enabler = Enabler { action, section, actor, target, obligatory_rows: Vec::new() };
        let obligations = OBLIGATIONS.iter().filter(|each| each.versions.contains(&loaded.version));
        for obligation in obligations.filter(|each| is_among(action, each.actions)) {
            enabler.require(obligation.choices, loaded, findings);
        }
        enabler.check_animals(&animals, loaded, findings);
        enabler.check_target(loaded, findings);
        obligatory_rows.extend(enabler.obligatory_rows);
    }
    // The engine insists on these even where another row implies them.
    findings.withdraw(&implied_requirement::LINT, &obligatory_rows);
}

impl Enabler<'_> {
    fn require(&mut self, choices: &[Wanted<'_>], loaded: &Loaded<'_, '_>, findings: &mut Findings) {
        let found = choices.iter().find_map(|wanted| self.row_for(wanted, loaded));
        self.obligatory_rows.extend(found);
        if found.is_some() || choices.iter().any(|wanted| is_needless(wanted, loaded)) {
            return;
        }
        let needs: Vec<_> =
            choices.iter().map(|wanted| format!("{} in `{}`", written(wanted, loaded), wanted.key)).collect();
        let problem =
            Problem::error(self.section.span, format!("an enabler of `{}` needs {}", self.action, needs.join(", or ")));
        let help = "add the row, under the header \"type\", \"name\", \"range\", \"present\"";
        if choices.iter().any(|wanted| self.section.table(wanted.key).is_some()) {
            findings.refuse(problem.help(help));
        } else {
            findings.refuse_absence(problem.help(help));
        }
    }

    /// The row that stands for `wanted`.
    fn row_for(&self, wanted: &Wanted<'_>, loaded: &Loaded<'_, '_>) -> Option<Span> {
        let &Wanted { key, kind, name, range, is_present } = wanted;
        let span = self.section.span;
        let opposite = Test { kind, name: name.to_owned(), range, survives: false, is_present: !is_present, span };
        let tests = if key == ACTOR { self.actor } else { self.target };
        tests.iter().find(|test| loaded.contradict(&opposite, test)).map(|test| test.span)
    }

    /// Animals take no cities. Freeciv21 looks for that row in the other table.
    fn check_animals(&mut self, animals: &[&str], loaded: &Loaded<'_, '_>, findings: &mut Findings) {
        let key = if loaded.version == F21 { TARGET } else { ACTOR };
        for animal in animals {
            let no_animal = row(key, "Nation", animal, Range::Player, false);
            if is_among(self.action, "Conquer City") {
                self.require(&[no_animal], loaded, findings);
            } else if is_among(self.action, CONQUERING_PARADROPS) {
                self.require(&[no_animal, NO_CITY], loaded, findings);
            }
        }
    }

    fn check_target(&mut self, loaded: &Loaded<'_, '_>, findings: &mut Findings) {
        let is_relation = |test: &&Test| (test.kind, test.range) == ("DiplRel", Range::Local);
        for test in self.target.iter().filter(is_relation) {
            let problem = Problem::error(test.span, "a DiplRel at the range Local cannot be in `target_reqs`");
            findings.refuse(problem.help("say it from the actor's side, in `actor_reqs`"));
        }
        let target = loaded.actions.target(self.action);
        if let Some(first) = self.target.first().filter(|_| target == Target::Itself) {
            let problem = Problem::error(first.span, format!("`{}` has no target to require this of", self.action));
            findings.refuse(problem.help("move the rows of `target_reqs` to `actor_reqs`"));
        }
        let Some(relation) = self.actor.iter().find(is_relation).filter(|_| target == Target::Tile) else { return };
        let claimed = Wanted { is_present: true, ..UNCLAIMED };
        if let Some(unclaimed) = self.row_for(&UNCLAIMED, loaded) {
            let problem = Problem::error(relation.span, "there is no relation to a tile that nobody owns");
            findings.refuse(problem.related(unclaimed, "this rules out an owner").help("remove one of the two rows"));
        } else if loaded.version >= F21 && self.row_for(&claimed, loaded).is_none() {
            let problem = Problem::error(relation.span, "a relation to a tile's owner needs a tile that has one");
            findings.refuse(problem.help(format!("add {} to `target_reqs`", written(&claimed, loaded))));
        }
    }
}

/// From 3.1, a flag that nothing has need not be ruled out.
fn is_needless(wanted: &Wanted<'_>, loaded: &Loaded<'_, '_>) -> bool {
    let flags = match wanted.kind {
        "UnitFlag" => List::UnitFlag,
        "UnitClassFlag" => List::UnitClassFlag,
        _ => return false,
    };
    !loaded.has_whole(File::Units)
        || (loaded.version >= V3_1 && !wanted.is_present && !loaded.is_had(flags, wanted.name))
}

fn written(wanted: &Wanted<'_>, loaded: &Loaded<'_, '_>) -> String {
    let Wanted { kind, name, range, is_present, .. } = wanted;
    let present = if *is_present { "TRUE" } else { "FALSE" };
    format!("`\"{kind}\", \"{name}\", \"{}\", {present}`", range.word(loaded.version))
}
