//! Help for a word that belongs to another version: which versions have it, and what became of it.

use super::branch::Branch;
use super::range::Range;
use super::tables::branches;
use super::tables::changes::{CHANGES, Subject};
pub use super::tables::changes::{Changes, Fate};
use super::tables::effects::{EFFECT_TYPES, OPTIONAL_EFFECT_TYPES};
use super::tables::lists::Declared;
use super::tables::requirement_types::REQUIREMENT_TYPES;
use super::version::Version;
use effects_core::diagnostic::{Problem, quoted_list};

/// Adds to `problem`, which calls `typed` unknown and is at its quoted text. A pure rename gets a fix.
///
/// It is unchanged if no other version has the word.
pub fn with_history(problem: Problem, subject: Subject, typed: &str, version: Version) -> Problem {
    let branches = match subject {
        Subject::Effect => branches::with_effect(typed).map(<[_]>::to_vec),
        Subject::Name(list) => branches::with_name(list, typed).map(|(branch, _)| vec![branch]),
        Subject::RequirementType => None,
    };
    if let Some(branches) = branches.filter(|_| version == Version::F21) {
        let dialects = quoted_list(branches.into_iter().map(Branch::dialect));
        return problem
            .note("it is only in other branches of Freeciv21")
            .help(format!("choose the dialect {dialects}"));
    }
    let changes = CHANGES.iter().find(|(of, _)| *of == subject).map_or(&[][..], |&(_, changes)| changes);
    let Some(mut history) = History::of(typed, version, |other, name| has(other, subject, name), changes) else {
        return problem;
    };
    if matches!(subject, Subject::Name(list) if matches!(list.definition().declared, Declared::Control(..))) {
        history.advice.get_or_insert("declare it as a flag of your own, which does only what the rules say of it");
    }
    history.add_to_name(problem)
}

/// What is known of a word that one version lacks and others have.
#[derive(Debug)]
pub struct History {
    version: Version,
    owners: Vec<Version>,
    /// The word that means the same in this version, be that earlier or later.
    pub counterpart: Option<&'static str>,
    advice: Option<&'static str>,
}

impl History {
    /// `has` tells whether a version has a word.
    pub fn of(typed: &str, version: Version, has: impl Fn(Version, &str) -> bool, changes: Changes) -> Option<Self> {
        let owners: Vec<_> = Version::ALL.into_iter().filter(|&other| has(other, typed)).collect();
        if owners.is_empty() || owners.contains(&version) {
            return None;
        }
        let mut history = Self { version, counterpart: None, advice: None, owners };
        let is_typed = |name: &str| name.eq_ignore_ascii_case(typed);
        for &(old, fate) in changes {
            match fate {
                Fate::Renamed(new) | Fate::Merged(new) if is_typed(old) && has(version, new) => {
                    history.counterpart = Some(new);
                }
                Fate::Renamed(new) if is_typed(new) && has(version, old) => history.counterpart = Some(old),
                Fate::Gone(advice) if is_typed(old) && history.owners.iter().all(|&owner| owner < version) => {
                    history.advice = Some(advice);
                }
                _ => {}
            }
        }
        Some(history)
    }

    /// It replaces the problem's help, because a word that is merely close to this one is a false lead.
    pub fn add_to(&self, problem: Problem) -> Problem {
        let version = self.version;
        // No word left Freeciv and came back.
        let mut numbered = self.owners.iter().filter(|&&owner| owner != Version::F21);
        let problem = problem.note(match numbered.clone().next().zip(numbered.next_back()) {
            None => "only Freeciv21 has it".to_owned(),
            Some((_, last)) if *last < version => format!("{last} was the last to have it"),
            Some((first, _)) => format!("it came with {first}"),
        });
        problem.help(match (self.counterpart, self.advice) {
            (Some(name), _) => format!("{version} calls it `{name}`"),
            (None, Some(advice)) => advice.to_owned(),
            (None, None) => format!("do without it, or use what {version} has for the purpose"),
        })
    }

    /// The same with a fix, for a problem that is at a name in quotes.
    pub fn add_to_name(&self, problem: Problem) -> Problem {
        match self.counterpart.zip(problem.span) {
            Some((name, span)) => self.add_to(problem).fix(span, format!("\"{name}\"")),
            None => self.add_to(problem),
        }
    }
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

#[cfg(test)]
mod tests {
    use super::{CHANGES, Fate, Version, has};

    #[test]
    fn each_change_is_of_a_name_that_went_to_one_that_stayed() {
        for (subject, &(old, fate)) in
            CHANGES.iter().flat_map(|&(subject, changes)| std::iter::repeat(subject).zip(changes))
        {
            assert!(Version::ALL.into_iter().any(|version| has(version, subject, old)), "{old} never was");
            assert!(!has(Version::V3_2, subject, old), "{old} is still there");
            if let Fate::Renamed(new) | Fate::Merged(new) = fate {
                assert!(has(Version::V3_2, subject, new), "{new} is not there");
            }
        }
    }
}
