//! Runs the compiler's stages, and then the checks of the whole ruleset.

use std::path::Path;

use effects_compiler::analysis::{Analysis, Lowered};
use effects_compiler::options::Options;
use effects_freeciv::dialect::RealGames;

use crate::files::Files;
use crate::findings::Findings;
use crate::names::Names;
use crate::range::pins;
use crate::ruleset::Ruleset;
use crate::schema::Schema;
use crate::totals::{narrow_replacement, one_left_out, zero_value};
use crate::{coverage, datafile, keys, loading, requirements, sense, syntax};

/// All that `effects check` finds in the ruleset at `path`, whatever its dialect.
pub fn analyse(path: &Path, options: &Options) -> Analysis {
    Analysis::audited(path, options, &mut audit)
}

/// What there is beside the model, if the dialect is one of Freeciv's.
#[derive(Default)]
pub struct Beside {
    pub files: Option<Files>,
    pub games: Option<RealGames>,
}

/// Reads the ruleset at `path` as the other subcommands do, and keeps all its files.
pub fn with_files(path: &Path, options: &Options) -> (Analysis, Beside) {
    let mut beside = Beside::default();
    let analysis = Analysis::audited(path, options, &mut |Lowered { sources, mut kept, report, .. }| {
        beside = Beside { games: kept.games.take(), files: Files::read(kept, sources, report) };
        None
    });
    (analysis, beside)
}

/// Gives a sentence on what was not checked.
fn audit(Lowered { sources, model, mut kept, report }: Lowered<'_>) -> Option<String> {
    let version = kept.version;
    let games = kept.games.take()?;
    pins::check(model, &games, sources, report);
    let files = Files::read(kept, sources, report)?;
    let mut findings = Findings::new(files.is_fragment());
    syntax::check(&files, version, sources, &mut findings);
    zero_value::check(model, &mut findings);
    narrow_replacement::check(model, &mut findings);
    if let Some(version) = version {
        let ruleset = Ruleset { version, sources, model, files: &files };
        datafile::check(&ruleset, &mut findings);
        if let Some(schema) = Schema::of(version) {
            let names = Names::new(&ruleset);
            keys::check(&ruleset, &schema, &names, &mut findings);
            loading::check(&ruleset, &names, &mut findings);
        }
        let (tables, effects) = requirements::check(&ruleset, &mut findings);
        sense::check(&ruleset, &tables, &effects, &mut findings);
        one_left_out::check(&ruleset, &games, &mut findings);
    }
    findings.report_to(report, sources);
    coverage::unchecked(&files, version)
}
