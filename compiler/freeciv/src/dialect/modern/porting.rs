//! Help for a word that belongs to another version: which versions have it, and what became of it.

use super::branch::Branch;
use super::range::Range;
use super::tables::changes::{CHANGES, Fate, Subject};
use super::tables::effects::{EFFECT_TYPES, OPTIONAL_EFFECT_TYPES};
use super::tables::lists::{Declared, List};
use super::tables::requirement_types::REQUIREMENT_TYPES;
use super::version::Version;
use effects_core::diagnostic::{Problem, quoted_list};

/// Adds to `problem`, which calls `typed` unknown and is at its quoted text. A pure rename gets a fix.
///
/// It is unchanged if no other version has the word.
pub fn with_history(problem: Problem, subject: Subject, typed: &str, version: Version) -> Problem {
    let branches = match subject {
        Subject::Effect => Branch::with_effect(typed).map(<[_]>::to_vec),
        Subject::Name(list) => Branch::with_name(list, typed).map(|(branch, _)| vec![branch]),
        Subject::RequirementType => None,
    };
    if let Some(branches) = branches.filter(|_| version == Version::F21) {
        let dialects = quoted_list(branches.into_iter().map(Branch::dialect));
        return problem
            .note("it is only in other branches of Freeciv21")
            .help(format!("choose the dialect {dialects}"));
    }
    let owners: Vec<_> = Version::ALL.into_iter().filter(|&other| has(other, subject, typed)).collect();
    if owners.is_empty() || owners.contains(&version) {
        return problem;
    }
    let problem = problem.note(format!("it is in {}, but not in {version}", in_words(&owners)));
    if let Some((name, span)) = counterpart(subject, typed, version).zip(problem.span) {
        return problem.help(format!("{version} calls it `{name}`")).fix(span, format!("\"{name}\""));
    }
    let is_later = owners.iter().all(|&owner| owner < version);
    // A name that is close to this one would be a false lead.
    problem.help(match (fate(subject, typed), subject) {
        (Some(Fate::Gone(advice)), _) if is_later => (*advice).to_owned(),
        (_, Subject::Name(list)) if is_declarable(list) => {
            "declare it as a flag of your own, which does only what the rules say of it".to_owned()
        }
        _ => format!("{version} has nothing in its place, so do without it"),
    })
}

/// The same, for the word of a range.
pub(super) fn with_range_history(problem: Problem, typed: &str) -> Problem {
    let is_in = |version| Range::all_in(version).any(|range| range.word(version).eq_ignore_ascii_case(typed));
    match Version::ALL.into_iter().find(|&version| is_in(version)) {
        Some(first) => problem.note(format!("that range came with {first}")),
        None => problem,
    }
}

/// For where Local means something else now, or nothing. The problem is at the range.
pub(super) fn local_for_tile(problem: Problem) -> Problem {
    let problem =
        problem.note("Freeciv 3.2 renamed the range of the target tile from Local to Tile").help("use `Tile`");
    match problem.span {
        Some(span) => problem.fix(span, "\"Tile\""),
        None => problem,
    }
}

fn has(version: Version, subject: Subject, typed: &str) -> bool {
    let is_it = |name: &str| name.eq_ignore_ascii_case(typed);
    match subject {
        Subject::Effect => {
            let mut effects = EFFECT_TYPES.iter().chain(OPTIONAL_EFFECT_TYPES);
            effects.any(|effect| effect.versions.contains(&version) && is_it(effect.name))
        }
        Subject::RequirementType => {
            REQUIREMENT_TYPES.iter().any(|kind| kind.versions.contains(&version) && is_it(kind.name))
        }
        Subject::Name(list) => {
            let mut groups = list.definition().built_in.iter();
            groups.any(|(versions, names)| versions.contains(&version) && names.split(", ").any(is_it))
        }
    }
}

fn fate(subject: Subject, typed: &str) -> Option<&'static Fate> {
    CHANGES.iter().find(|(of, old, _)| *of == subject && old.eq_ignore_ascii_case(typed)).map(|(.., fate)| fate)
}

/// The name that means the same in `version`, be that earlier or later.
fn counterpart(subject: Subject, typed: &str, version: Version) -> Option<&'static str> {
    let names = CHANGES.iter().filter(|(of, ..)| *of == subject).filter_map(|&(_, old, ref fate)| match *fate {
        Fate::Renamed(new) | Fate::Merged(new) if old.eq_ignore_ascii_case(typed) => Some(new),
        Fate::Renamed(new) if new.eq_ignore_ascii_case(typed) => Some(old),
        _ => None,
    });
    names.into_iter().find(|name| has(version, subject, name))
}

fn is_declarable(list: List) -> bool {
    matches!(list.definition().declared, Declared::Control(..))
}

/// "Freeciv 2.4 to 3.0 and Freeciv21". No name left Freeciv and came back.
fn in_words(versions: &[Version]) -> String {
    let numbered: Vec<_> = versions.iter().filter(|&&version| version != Version::F21).collect();
    let freeciv = match numbered[..] {
        [] => None,
        [only] => Some(only.to_string()),
        [first, .., last] => Some(format!("{first} to {}", last.name())),
    };
    let fork = versions.contains(&Version::F21).then(|| Version::F21.to_string());
    freeciv.into_iter().chain(fork).collect::<Vec<_>>().join(" and ")
}

#[cfg(test)]
mod tests {
    use super::{CHANGES, Fate, Version, has};

    #[test]
    fn each_change_is_of_a_name_that_went_to_one_that_stayed() {
        for &(subject, old, ref fate) in CHANGES {
            assert!(Version::ALL.into_iter().any(|version| has(version, subject, old)), "{old} never was");
            assert!(!has(Version::V3_2, subject, old), "{old} is still there");
            if let Fate::Renamed(new) | Fate::Merged(new) = fate {
                assert!(has(Version::V3_2, subject, new), "{new} is not there");
            }
        }
    }
}
