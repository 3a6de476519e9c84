//! On random rulesets and targets, the compiled code, the loaded rules and a naive evaluator agree.
//!
//! The build script compiles each ruleset twice, once shuffled, and both must match the one naive
//! answer. `FIRST_SEED=100 cargo test -p properties` tries other rulesets.

#![cfg(test)]

mod compare;
mod naive;
mod random;
mod world;

macro_rules! case {
    ($module:ident, $seed:literal, { $($methods:tt)* }) => {
        mod $module {
            use effects_runtime::Set;

            use crate::compare;
            use crate::world::World;

            mod rules {
                include!(concat!(env!("OUT_DIR"), "/", stringify!($module), ".rs"));
            }

            impl rules::Facts for World<'_> {
                $($methods)*
            }

            #[test]
            fn compiled_loaded_and_naive_agree() {
                let file = concat!(env!("OUT_DIR"), "/", stringify!($module), ".ruleset");
                compare::built::<rules::Rules>($seed, file.as_ref(), |world| rules::Target::of(world));
            }

            #[test]
            fn a_batch_agrees_with_single_calls() {
                compare::batched::<rules::Rules>($seed, |world| rules::Target::of(world), rules::Effect::batch);
            }

            #[test]
            fn a_batch_of_items_agrees_with_single_calls() {
                compare::batched::<rules::Rules>($seed, |world| rules::Target::of(world), |effects, items, amounts| {
                    rules::Effect::batch_with(effects, items, |item| item, amounts);
                });
            }

            #[test]
            fn edited_rules_agree_with_naive() {
                compare::edited::<rules::Rules>($seed, |world| rules::Target::of(world));
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/cases.rs"));

#[test]
fn the_plain_interpreter_agrees_with_naive() {
    (0..24).for_each(compare::interpreted);
}
