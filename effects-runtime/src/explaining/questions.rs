//! What can be explained.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::actors::Actors;
use super::everything::everything;
use super::naming::Namer;
use super::tooltip::tooltip;
use super::trace::Input;
use super::walker::{Scope, Walker};
use crate::book::{At, Book, Expr, Name, Parameter};
use crate::explain::{Node, Role, Tree};
use crate::values::{Type, Value};

/// An item of actor 0. The other actors are called by the parameters that pass them.
pub fn explain_item(book: Book<'_>, actors: &dyn Actors, item: usize, arguments: Vec<Value>) -> Tree {
    let (mut walker, record) = (Walker::new(book, actors), book.item(item));
    let actors = names_of_actors(record.parameters.iter().zip(&arguments));
    let found = walker.read(item, &record, 0, arguments);
    tree_of(&Namer { book, trace: &walker.trace, actors }, found)
}

/// An expression where actor 0 is `self`. It is called `name`, unless it only reads an item.
pub fn explain_expression(
    book: Book<'_>,
    actors: &dyn Actors,
    (name, expr, ty): (At<Name>, At<Expr>, Type),
    bindings: &[(Parameter, Value)],
) -> Tree {
    let mut walker = Walker::new(book, actors);
    let variables = bindings.iter().map(|(parameter, value)| (parameter.variable, value.clone())).collect();
    let value = walker.value(expr, &mut Scope { actor: 0, bindings: variables });
    let actors = names_of_actors(bindings.iter().map(|(parameter, value)| (parameter, value)));
    let namer = Namer { book, trace: &walker.trace, actors };
    match (book.get(expr), walker.reads.last()) {
        (Expr::Read { .. }, Some(read)) => tree_of(&namer, read.found),
        _ => tree(&namer, Node::new(Role::Formula, namer.label(name), namer.value(&value, ty)), &value, &walker.reads),
    }
}

fn names_of_actors<'a>(arguments: impl Iterator<Item = (&'a Parameter, &'a Value)>) -> BTreeMap<usize, At<Name>> {
    let name = |(parameter, value): (&Parameter, &Value)| match value {
        Value::Actor(actor) => Some((*actor, parameter.name)),
        _ => None,
    };
    arguments.filter_map(name).collect()
}

fn tree_of(namer: &Namer<'_>, position: usize) -> Tree {
    let found = &namer.trace.found[position];
    tree(namer, namer.node(position), &found.value, &found.inputs)
}

fn tree(namer: &Namer<'_>, root: Node, value: &Value, inputs: &[Input]) -> Tree {
    Tree {
        tooltip: tooltip(namer, root.clone(), value, inputs),
        everything: Node { children: everything(namer, inputs), ..root },
    }
}
