use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::modern::Version;
use effects_freeciv::syntax::Section;

use crate::files::File;
use crate::findings::Findings;
use crate::read;
use crate::ruleset::Ruleset;

pub(super) fn check(ruleset: &Ruleset<'_>, findings: &mut Findings) {
    let version = ruleset.version;
    let units = ruleset.sections(File::Units, "unit_").filter(|unit| !unit.is_damaged);
    if let Some(common) = ruleset.section(File::Units, "veteran_system").filter(|common| !common.is_damaged) {
        check_veterans(common, version, findings);
    }
    for unit in units {
        check_veterans(unit, version, findings);
        check_cargo(unit, findings);
        if let Some(size) = read::number(unit, "city_size").filter(|size| size.number <= 0)
            && version == Version::F21
            && read::texts(unit, "flags").any(|flag| flag.is("Settlers"))
        {
            findings
                .refuse(Problem::error(size.span, "these settlers would build an empty city").help("use at least 1"));
        }
    }
}

/// Each list has a value for each level.
fn check_veterans(section: &Section, version: Version, findings: &mut Findings) {
    let chance = if version == Version::V3_0 { "veteran_raise_chance" } else { "veteran_base_raise_chance" };
    let levels = read::texts(section, "veteran_names").count();
    let names = section.entry("veteran_names").map(|names| names.key_span);
    for key in ["veteran_power_fact", chance, "veteran_work_raise_chance", "veteran_move_bonus"] {
        let count = read::count_numbers(section, key);
        if count == levels {
            continue;
        }
        match (section.entry(key), names) {
            (Some(entry), Some(names)) => {
                let message = format!("`{key}` gives numbers for {count} of {levels} veteran levels");
                let problem = Problem::error(entry.key_span, message).related(names, "the levels");
                findings.refuse(problem.help("give it one whole number for each name"));
            }
            (entry, _) => {
                let lacking = if entry.is_some() { "veteran_names" } else { key };
                let problem = Problem::error(section.span, format!("`{lacking}` is missing"));
                findings.refuse_absence(problem.help("give all five lists of a veteran system"));
            }
        }
    }
}

fn check_cargo(unit: &Section, findings: &mut Findings) {
    let Some(room) = read::number(unit, "transport_cap") else { return };
    match read::texts(unit, "cargo").next() {
        None if room.number > 0 => {
            let problem = Problem::error(room.span, "this unit has room for others, but no `cargo`");
            findings.refuse_absence(problem.help("list the classes that it carries under `cargo`, or write 0"));
        }
        Some(cargo) if room.number <= 0 => {
            let problem = Problem::error(cargo.span, "this unit has `cargo`, but no room for it");
            findings.refuse(problem.related(room.span, "its room").help("raise `transport_cap`, or remove `cargo`"));
        }
        _ => {}
    }
}
