//! What sort of name the grammar wants at a place.

use super::grammar::{Pair, Parts, Rule};
use super::unfinished::keyword_of;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slot {
    /// Part of a formula. Only lowering can tell what is wanted there.
    Formula,
    /// The start of a line.
    Effect,
    /// After `given`.
    Fact,
    /// After `apply` or `remove`, in a test.
    Modifier,
    Clock,
    Group,
    Priority,
    /// After `ranked`.
    Table,
    Type,
    /// After `set`.
    Kind,
    Rounding,
    Again,
    Tag,
    Pulse,
    /// A value of the kind with this name.
    ValueOf(String),
    /// What `replace` or `remove` takes: something that was declared with this keyword.
    Declared(String),
    /// In `replace Axe.power`, with the name before the dot if the place is after one.
    Cell(Option<String>),
    /// Within the quotes after `use`.
    RulesFile,
    /// Within the quotes after `from`.
    Sheet,
    /// Within the quotes after `remove test`.
    Test,
    /// Within the brackets of `# effects: allow()`.
    Lint,
}

/// The pairs that hold the byte at `offset`, the innermost first.
pub(super) fn pairs_around(member: Pair<'_>, offset: usize) -> Vec<Pair<'_>> {
    let holds = |pair: &Pair<'_>| (pair.as_span().start()..pair.as_span().end()).contains(&offset);
    let mut pairs: Vec<_> =
        std::iter::successors(Some(member).filter(holds), |pair| pair.clone().into_inner().find(holds)).collect();
    pairs.reverse();
    pairs
}

/// The slot of the name that `pairs` are around. A new name has none.
pub(super) fn slot(pairs: &[Pair<'_>]) -> Option<Slot> {
    let [name, parent, outer @ ..] = pairs else { return None };
    let earlier = parent.clone().into_inner().take_while(|part| part.as_span() != name.as_span());
    let before_dot = earlier.filter(|part| part.as_rule() == Rule::name).last().map(|part| part.as_str().to_owned());
    let holder = outer.first().map(Pair::as_rule);
    Some(match parent.as_rule() {
        Rule::heading => {
            let declaration = outer.last()?;
            let is_replaced = Parts::of(declaration.clone()).has(Rule::kw_replace);
            return is_replaced.then(|| Slot::Declared(keyword_of(declaration.as_str()).to_owned()));
        }
        _ if name.as_rule() == Rule::new_name => return None,
        Rule::declaration => Slot::Declared("rule".to_owned()),
        Rule::new_attribute => Slot::Cell(before_dot),
        Rule::type_ if Parts::of(parent.clone()).has(Rule::kw_set) => Slot::Kind,
        Rule::type_ => Slot::Type,
        Rule::target => Slot::Effect,
        Rule::time => Slot::Clock,
        Rule::in_group => Slot::Group,
        Rule::priority => Slot::Priority,
        Rule::group => Slot::Table,
        Rule::rounds => Slot::Rounding,
        Rule::again => Slot::Again,
        Rule::place if holder == Some(Rule::given) => Slot::Fact,
        Rule::place => Slot::Modifier,
        Rule::path => match (before_dot, holder) {
            (Some(kind), _) => Slot::ValueOf(kind),
            (None, Some(Rule::tags)) => Slot::Tag,
            (None, Some(Rule::pulse)) => Slot::Pulse,
            (None, _) => Slot::ValueOf(type_of_key(outer)?),
        },
        _ => Slot::Formula,
    })
}

/// The type that a table declares for the key among `pairs`.
fn type_of_key(pairs: &[Pair<'_>]) -> Option<String> {
    let find = |rule| pairs.iter().find(|pair| pair.as_rule() == rule).cloned();
    let key = find(Rule::key)?;
    let position = Parts::of(find(Rule::row)?).all(Rule::key).position(|other| other.as_span() == key.as_span())?;
    let parameters = Parts::of(Parts::of(find(Rule::table)?).one(Rule::heading)).get(Rule::parameters)?;
    let parameter = Parts::of(parameters).all(Rule::parameter).nth(position)?;
    Some(Parts::of(parameter).last().as_str().trim().to_owned())
}
