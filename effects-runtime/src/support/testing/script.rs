//! A test, as data.

/// One test.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    /// As it is written.
    pub name: &'static str,
    /// The spreadsheet of its arguments, if it has one.
    pub sheet: Option<&'static str>,
    /// A line for each run: the number of its row, and then the words of its arguments. `None` if they were not read.
    pub rows: Option<&'static str>,
    /// How many actors it has, `self` included.
    pub actors: usize,
    /// What each place holds at first. Those of the arguments come first.
    pub words: &'static [i64],
    /// In order.
    pub steps: &'static [Step],
    /// One for each [`Step::Expect`].
    pub expectations: &'static [Expectation],
}

/// `others` lists actors, and the other lists hold places. An answer is written from the place `to` on.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the fields are described above")]
pub enum Step<List = &'static [usize]> {
    /// Works out one of the tests' formulas, for `self`.
    Work { formula: usize, others: List, arguments: List, to: usize },
    /// Asks `Rules` one of the tests' questions: a public effect, or an attribute.
    Ask { question: usize, actor: usize, others: List, arguments: List, to: usize },
    /// Sets a fact. Its arguments come before its value.
    Give { fact: usize, actor: usize, words: List },
    /// Changes an actor's modifiers.
    Change { change: Change, actor: usize, words: List },
    /// Advances a clock by the millionths at `time`. For each value of a pulse, `totals` has it and the place of its sum.
    Wait { clock: usize, time: usize, totals: List },
    /// Passes if the words on both sides are the same.
    Expect { expectation: usize, left: List, right: List },
}

/// What is done to an actor's modifiers.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    /// The words are the source, the one stack, and the modifier's arguments.
    Apply(usize),
    /// The word, if there is one, is the source.
    Remove(usize),
    /// The word is the tag.
    RemoveTagged,
}

/// What is shown if an `expect` fails.
#[derive(Clone, Copy, Debug)]
pub struct Expectation {
    /// Its condition.
    pub text: &'static str,
    /// `file:line:column`.
    pub written_at: &'static str,
    /// What the condition compares.
    pub sides: &'static [Side],
}

/// A part of a condition, and where its value is.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    /// As it is written.
    pub text: &'static str,
    /// How to read its words.
    pub form: Form,
    /// Whether it may be `none`.
    pub is_optional: bool,
    /// Those of its words.
    pub places: &'static [usize],
}

/// How words are shown.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// A whole number.
    Whole,
    /// Millionths. A further word, if there is one, says whether those are exact.
    Decimal,
    /// `true` or `false`.
    Flag,
    /// A value of the kind with these identifiers.
    One(&'static [&'static str]),
    /// A set of them.
    Set(&'static [&'static str]),
}
