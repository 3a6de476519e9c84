use std::cell::OnceCell;
use std::fmt::Display;

use crate::syntax::Section;
use effects_core::diagnostic::{Lint, Problem, closest, quoted_list};
use effects_core::source::Span;

pub static LINT: Lint = Lint {
    name: "misspelt_key",
    summary: "a key, table or column that Freeciv does not know",
    explanation: "Freeciv asks a rule for the keys that it knows, in lower case, and passes over the rest. A misspelt \
                  `value` is therefore 1, a misspelt `reqs` leaves the rule with no requirements, and a misspelt \
                  column has its default.",
    bad: example_rule!("3.2", "vaule = 2"),
    good: example_rule!("3.2", "value = 2"),
};

/// The keys that one section may have.
pub struct Keys<'a> {
    section: &'a Section,
    known: &'a [&'a str],
    /// Found once, since a section may have a great many unknown keys.
    lacking: OnceCell<Vec<&'a str>>,
}

impl<'a> Keys<'a> {
    #[must_use]
    pub fn new(section: &'a Section, known: &'a [&'a str]) -> Self {
        Self { section, known, lacking: OnceCell::new() }
    }

    /// Whether the section has neither an entry nor a table under a known key.
    pub fn lacks(&self, known: &str) -> bool {
        let is_lacking = |key: &&str| self.section.entry(key).is_none() && self.section.table(key).is_none();
        self.lacking.get_or_init(|| self.known.iter().copied().filter(is_lacking).collect()).contains(&known)
    }

    /// `near` is the known key that `key` seems to stand for.
    pub fn unknown(&self, key: &str, span: Span, near: Option<&str>, version: impl Display) -> Problem {
        let problem = Problem::lint(&LINT, span, format!("{version} does not read the key `{key}`"));
        if let Some(near) = near.filter(|near| !self.lacks(near)) {
            return problem.help(format!("remove it, or move what it holds to `{near}`, which is here too"));
        }
        let problem = advise(problem, near, self.known, "keys");
        match near.filter(|near| is_slip(key, near)) {
            Some(near) => problem.fix(span, near),
            None => problem,
        }
    }
}

pub fn column(column: &str, span: Span, known: &[&str]) -> Problem {
    let problem = Problem::lint(&LINT, span, format!("nothing reads the column `{column}`"));
    advise(problem, closest(column, known.iter().copied()), known, "columns")
}

/// A known key that holds a table and should not, or the other way round. An empty text is a way to say "none".
#[must_use]
pub fn wrong_shape(section: &Section, key: &str, span: Span, is_table: bool) -> Option<Problem> {
    let (why, help) = if is_table {
        ("it is a table", "give it one value")
    } else {
        section.text(key).filter(|text| !text.is_empty())?;
        ("it is not a table", "put `{`, a line of column names, the rows and `}` after the `=`")
    };
    Some(Problem::lint(&LINT, span, format!("nothing reads this `{key}`, because {why}")).help(help))
}

/// An added letter is not certainly a slip: it may be how the author switched the key off.
pub fn is_slip(typed: &str, near: &str) -> bool {
    typed.len() <= near.len() && strsim::osa_distance(&typed.to_lowercase(), near) <= 1
}

fn advise(problem: Problem, near: Option<&str>, known: &[&str], what: &str) -> Problem {
    let Some(near) = near else {
        return problem.help(format!("remove it, or use one of the {what} {}", quoted_list(known.iter().copied())));
    };
    let outcome = match near {
        "value" => "without `value`, Freeciv gives the rule the value 1",
        "reqs" | "nreqs" | "type" => "Freeciv lets the rule count without these requirements",
        "present" | "negated" => "Freeciv turns none of these rows round",
        "effect" | "elements" => "Freeciv reads none of these rows",
        _ => "Freeciv loads the rest without it",
    };
    problem.note(outcome).did_you_mean(near)
}
