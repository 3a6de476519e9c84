//! Puts the items of a `.rules` file together.

use effects_core::model::{Model, Name};
use effects_core::plan::Questions;
use effects_core::source::Sources;
use quote::quote;

use super::effects::Planned;
use super::scope::Scope;
use crate::enums::{self, Enum};
use crate::evaluation::Evaluation;
use crate::generated::Generated;
use crate::paths::Paths;
use crate::tokens;

pub(crate) fn generate(model: &Model, questions: &Questions, sources: &Sources, paths: &Paths) -> Generated {
    let (scope, plan) = (Scope { model }, &questions.plan);
    let evaluation = &Evaluation::new(model, sources, plan);
    let mut planned =
        questions.entries.iter().enumerate().map(|(position, entry)| Planned { position, entry, plan, evaluation });
    let (effects, of_effects): (Vec<_>, Vec<_>) =
        scope.public_effects().zip(&mut planned).map(|(effect, planned)| scope.effect(effect, planned)).unzip();
    let (rows, of_rows): (Vec<_>, Vec<_>) =
        scope.kinds_with_rows().zip(&mut planned).map(|(kind, planned)| scope.row(kind, planned)).unzip();

    let effect = Name::new("Effect", None).with_help("The name of something that a game can ask the rules for.");
    let mut all = Enum::of_kinds(model, &paths.derives);
    let names = scope.public_effects().map(|effect| &model[effect].name).collect();
    all.push(Enum { name: &effect, values: names, suffix: "EFFECT".into(), derives: &paths.derives });
    let (enums, facts, target, rules) = (enums::items(&all), scope.facts(), scope.target(), scope.rules(plan));
    let kind_names = model.kinds.iter().map(|kind| tokens::ident(&kind.name.ident));
    Generated {
        exports: quote! {
            #[allow(unused_imports)]
            pub use effects_generated::{Facts, Rules, Sheet, Target, effect, kinds::{Effect #(, #kind_names)*}, row};
        },
        items: quote! {
            #enums
            #facts
            #target
            #rules

            /// A type for each effect, with a field for each of its parameters. Pass one to [`Rules::get`].
            pub mod effect {
                use super::{kinds, rt};

                #(#effects)*
            }

            /// The attributes of each kind that has any, as [`Rules::row`] gives them.
            pub mod row {
                use super::{kinds, rt};

                #(#rows)*
            }

            #(#of_effects)*
            #(#of_rows)*
        },
        modules: evaluation.module(|_| true) + &evaluation.memory(),
    }
}
