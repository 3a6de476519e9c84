//! What the `Rules` of a `.rules` file can be asked.

use crate::Kind;
use crate::kind::Array;
use crate::support::{Compiled, Host};

/// An effect with its arguments, such as `effect::Damage { foe: &orc }`, that can be asked about an `F`.
///
/// Every type in the generated module `effect` implements this. It is sealed: only generated code may.
///
/// A game names it to be generic over effects, as in `Q: Question<Hero, Rules = Rules, Answer = i32>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an effect that can be asked about a `{F}`",
    label = "pass one of the types in the generated module `effect`",
    note = "`{F}` must implement `Facts`, and every actor in one question must be of that type"
)]
pub trait Question<F: ?Sized>: Copy {
    /// The generated `Rules`.
    type Rules: Host<F>;
    /// What the effect comes to: an `i32`, a [`Fixed`](crate::Fixed), a `bool`, a value or a [`Set`](crate::Set).
    type Answer;

    /// Its position among the build's entries.
    #[doc(hidden)]
    const ENTRY: usize;
    /// Where the compiled code wants each word of the arguments.
    #[doc(hidden)]
    const PARAMETERS: &'static [usize];
    #[doc(hidden)]
    type Arguments: AsRef<[i64]>;
    #[doc(hidden)]
    type Words: Array<i64>;

    #[doc(hidden)]
    fn arguments(self) -> Self::Arguments;

    /// The query's other actors. `facts` stands in for any that it lacks.
    #[doc(hidden)]
    fn others<'a>(self, facts: &'a F) -> <Self::Rules as Host<F>>::Others<'a>
    where
        Self: 'a;

    /// Runs the compiled code, once the memo has the arguments.
    #[doc(hidden)]
    fn work_out<'a>(
        facts: &'a F,
        others: <Self::Rules as Host<F>>::Others<'a>,
        memo: &mut <Self::Rules as Compiled>::Memo,
    ) -> Self::Words;

    #[doc(hidden)]
    fn answer(words: Self::Words) -> Self::Answer;
}

/// A kind whose values have attributes, which `Rules::row` gives.
///
/// It is sealed: only generated code may implement it.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a kind with attributes")]
pub trait Row: Kind {
    /// The struct of the same name in the generated module `row`.
    type Attributes;
    /// The generated `Rules`.
    type Rules;

    #[doc(hidden)]
    fn attributes(self, rules: &Self::Rules) -> Self::Attributes;
}
