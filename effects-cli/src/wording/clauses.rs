//! A list of requirements, in the fewest words.
//!
//! "The government is not Anarchy and the government is not Despotism" becomes one clause. If it rules out most
//! governments, it names those that are left.

use std::collections::{BTreeMap, BTreeSet};

use effects_compiler::model::{
    Condition, Denial, FactId, Input, InputTest, Mention, Model, Piece, Reference, Requirement, Shape, Wording,
};

use super::facts::is_government;

pub struct Clause<'a> {
    pub wording: Wording,
    pub says: Says<'a>,
}

pub enum Says<'a> {
    AsWritten(&'a Requirement),
    OneOf(Vec<Mention>),
    NoneOf(Vec<Mention>),
}

/// All must hold. A joined clause stands where the first of its requirements does.
pub fn clauses<'a>(model: &Model, requirements: &'a [Requirement]) -> Vec<Clause<'a>> {
    let mut chains = BTreeMap::<_, Vec<_>>::new();
    for requirement in requirements {
        if let Some((topic, denial)) = denial_of(requirement) {
            chains.entry(topic).or_default().push((requirement, denial));
        }
    }
    let clause = |requirement: &'a Requirement| match denial_of(requirement) {
        Some((topic, _)) => chains.remove(&topic).map(|chain| joined(model, topic.0, &chain)),
        None => Some(Clause { wording: requirement.full_wording().into_owned(), says: Says::AsWritten(requirement) }),
    };
    requirements.iter().filter_map(clause).collect()
}

/// "under Republic, when the city has Temple". It is empty if there are no requirements.
pub fn sentence(model: &Model, requirements: &[Requirement]) -> Wording {
    let mut clauses = clauses(model, requirements);
    let found = clauses.iter().enumerate().find_map(|(position, clause)| Some((position, government(model, clause)?)));
    let Some((position, (is_wanted, governments))) = found else { return when(model, clauses) };
    clauses.remove(position);
    let under = either(&Wording::from([if is_wanted { "under " } else { "except under " }.into()]), &governments);
    let rest = when(model, clauses);
    if rest.pieces.is_empty() {
        return under;
    }
    let (mut first, second) = if is_wanted { (under, rest) } else { (rest, under) };
    first.push(", ");
    first.pieces.extend(second.pieces);
    first
}

fn when(model: &Model, clauses: Vec<Clause<'_>>) -> Wording {
    let has_commas = clauses.iter().any(|clause| clause.wording.english(model).contains(','));
    let joints = std::iter::once("when ").chain(std::iter::repeat(if has_commas { "; and " } else { " and " }));
    let pieces =
        joints.zip(clauses).flat_map(|(joint, clause)| std::iter::once(joint.into()).chain(clause.wording.pieces));
    pieces.collect::<Vec<_>>().into()
}

/// Whether a clause asks for governments or rules them out, and which.
fn government(model: &Model, clause: &Clause<'_>) -> Option<(bool, Vec<Mention>)> {
    let (is_wanted, names) = match &clause.says {
        Says::OneOf(names) => (true, names.clone()),
        Says::NoneOf(names) => (false, names.clone()),
        Says::AsWritten(requirement) if matches!(requirement.condition.as_condition(), Condition::Test(_)) => {
            (true, clause.wording.mentions().cloned().collect())
        }
        Says::AsWritten(_) => return None,
    };
    matches!(names.first()?.of, Reference::Value(kind, _) if is_government(model, kind)).then_some((is_wanted, names))
}

/// Denials can share their words if they test one fact for names of one sort.
type Topic = (FactId, &'static str);

fn denial_of(requirement: &Requirement) -> Option<(Topic, &Denial)> {
    let (denial, mut tested) = (requirement.denial.as_deref()?, None);
    requirement.condition.each_leaf(&mut |_, leaf| {
        if let Condition::Test(InputTest::Has(fact, _) | InputTest::AtLeast(Input::Entry(fact, _), _)) = leaf {
            tested.get_or_insert(fact);
        }
    });
    let sort = if let Reference::Category(category) = &denial.named.of { category.sort } else { "" };
    Some(((tested?, sort), denial))
}

fn joined<'a>(model: &Model, fact: FactId, chain: &[(&Requirement, &Denial)]) -> Clause<'a> {
    let (first, mut denied) = (chain[0].1, BTreeSet::new());
    let names = chain.iter().map(|(_, denial)| &denial.named).filter(|named| denied.insert(&named.of));
    let names: Vec<_> = names.cloned().collect();
    let mut left = Vec::new();
    if names.len() > 1 && leaves_the_others(model, fact, chain[0].0) {
        let others = peers(model, &first.named.of).into_iter().filter(|peer| !denied.contains(peer));
        left.extend(others.map(|of| Mention { of, ..first.named.clone() }));
    }
    let (mut wording, says) = if (1..=names.len()).contains(&left.len()) {
        (either(&first.opposite_lead, &left), Says::OneOf(left))
    } else {
        (either(&first.lead, &names), Says::NoneOf(names))
    };
    wording.pieces.extend_from_slice(&first.ending.pieces);
    Clause { wording, says }
}

/// Whether to rule out some values of `fact` is to ask for one of the others. "The action is not Attack" also holds
/// where there is no action, but a player always has a government.
fn leaves_the_others(model: &Model, fact: FactId, denial: &Requirement) -> bool {
    let Shape::One(kind) = model.shape(fact) else { return false };
    let (mut needs_fact, mut other_tests) = (false, 0);
    denial.condition.each_leaf(&mut |_, leaf| match leaf {
        Condition::Test(InputTest::Known(input)) if input == Input::Fact(fact) => needs_fact = true,
        _ => other_tests += 1,
    });
    !model[kind].is_inferred && other_tests == 1 && (needs_fact || is_government(model, kind))
}

/// The names of which a one-valued fact has just one, if `named` is among such.
fn peers(model: &Model, named: &Reference) -> Vec<Reference> {
    match named {
        Reference::Value(kind, _) => model[*kind].value_ids().map(|value| Reference::Value(*kind, value)).collect(),
        Reference::Category(category) => {
            let classes = model.classes.iter().filter(|class| class.sort == category.sort);
            classes.map(|class| Reference::Category(Box::new(class.clone()))).collect()
        }
        Reference::Fact(_) | Reference::Effect(_) | Reference::Formula(_) => Vec::new(),
    }
}

/// `lead`, and then "A, B or C".
fn either(lead: &Wording, names: &[Mention]) -> Wording {
    let mut wording = lead.clone();
    for (position, name) in names.iter().enumerate() {
        if position > 0 {
            wording.push(if position + 1 == names.len() { " or " } else { ", " });
        }
        wording.push(Piece::Mention(name.clone()));
    }
    wording
}
