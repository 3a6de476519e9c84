//! Explains with the facts that the interpreter takes, for the command and for tests.

use effects_runtime::explain::Tree;
use effects_runtime::support::book::{self, Book, Contents};
use effects_runtime::support::{Actors, Applied, explain_expression, explain_item};

use super::author::{Author, Draft, position_of};
use super::items::{Values, write_draft};
use crate::interpreter::{Facts, plainest};
use crate::model::{Expr, FactId, Item, Model, Value, ValueId, VariableId};
use crate::source::Sources;

/// A model, ready to explain any number of things. It must have been through [`check`](crate::check::check).
pub struct Explainer<'a> {
    model: &'a Model,
    /// An expression is written into a copy of this.
    draft: Draft,
    contents: Contents,
    book: String,
}

impl<'a> Explainer<'a> {
    #[must_use]
    pub fn new(model: &'a Model, sources: &Sources) -> Self {
        let (draft, contents) = write_draft(model, sources, &[], Values::InTheBook);
        Self { model, book: draft.writer.clone().finish(&contents), draft, contents }
    }

    /// An item of actor 0. The other actors are called by the parameters that pass them.
    pub fn item<F: Facts + ?Sized>(&self, facts: &F, item: Item, arguments: Vec<Value>) -> Tree {
        let model = self.model;
        explain_item(Book::new(&self.book, &[]), &Given { model, facts }, position_of(model, item), arguments)
    }

    /// An expression where actor 0 is `self`. The tree starts with `text`, unless the expression only reads an item.
    pub fn expression<F: Facts + ?Sized>(
        &self,
        facts: &F,
        expr: &Expr,
        text: &str,
        bindings: &[(VariableId, Value)],
    ) -> Tree {
        let model = self.model;
        let mut author = Author { model, draft: self.draft.clone() };
        let name = author.draft.writer.add(&book::Name { key: "expression".into(), label: text.into() });
        let root = (name, author.expr(expr), expr.ty());
        let bindings: Vec<_> = bindings.iter().map(|(id, value)| (author.parameter(*id), value.clone())).collect();
        let book = author.draft.writer.finish(&self.contents);
        explain_expression(Book::new(&book, &[]), &Given { model, facts }, root, &bindings)
    }
}

struct Given<'a, F: ?Sized> {
    model: &'a Model,
    facts: &'a F,
}

impl<F: Facts + ?Sized> Actors for Given<'_, F> {
    fn fact(&self, actor: usize, fact: usize, keys: &[ValueId]) -> Value {
        let (said, fact) = (self.facts.fact(actor, FactId(fact), keys), &self.model.facts[fact]);
        said.or_else(|| fact.default.clone()).unwrap_or_else(|| plainest(self.model, fact.ty))
    }

    fn instances(&self, actor: usize) -> Vec<Applied> {
        let applied = self.facts.instances(actor).into_iter().map(|instance| Applied {
            modifier: instance.modifier.0,
            stacks: instance.stacks,
            arguments: instance.arguments,
            standing: instance.standing,
        });
        applied.collect()
    }
}
