//! Puts the items of a `.rules` file together.

use effects_core::model::{Model, Name};
use effects_core::plan::Questions;
use effects_core::source::Sources;
use quote::quote;

use super::effects::Planned;
use super::scope::Scope;
use super::timing;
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
    let (clock, modifier) = (
        Name::new("Clock", None).with_help("Something that the game counts, and by which modifiers run out."),
        Name::new("ModifierName", None).with_help("A modifier, without its arguments."),
    );
    let (mut modifiers, mut modifier_exports) = (None, None);
    if !model.modifiers.is_empty() {
        let (derives, names) = (&paths.derives, model.modifiers.iter().map(|modifier| &modifier.name).collect());
        all.push(Enum { name: &clock, values: model.clocks.iter().collect(), suffix: "CLOCK".into(), derives });
        all.push(Enum { name: &modifier, values: names, suffix: "MODIFIER".into(), derives });
        modifiers = Some(scope.modifiers(&timing::items(questions, evaluation)));
        modifier_exports = Some(quote! {
            #[allow(unused_imports)]
            pub use effects_generated::{Modifier, Modifiers, kinds::{Clock, ModifierName}};
        });
    }
    let (enums, facts, target, rules) = (enums::items(&all), scope.facts(), scope.target(), scope.rules(plan));
    let kind_names = model.kinds.iter().map(|kind| tokens::ident(&kind.name.ident));
    Generated {
        exports: quote! {
            #[allow(unused_imports)]
            pub use effects_generated::{Facts, Rules, Sheet, Target, effect, kinds::{Effect #(, #kind_names)*}, row};
            #modifier_exports
        },
        items: quote! {
            #enums
            #facts
            #target
            #rules
            #modifiers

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
        modules: evaluation.module(|_| true) + &evaluation.memory() + &scope.explain(sources),
    }
}
