//! On random rulesets and targets, the compiled code, the loaded rules and a naive evaluator agree.
//!
//! The build script compiles each ruleset twice, once shuffled, and both must match the one naive
//! answer. `FIRST_SEED=100 cargo test -p properties` tries other rulesets.

#![cfg(test)]

mod compare;
mod freeciv;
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

macro_rules! freeciv_case {
    ($module:ident, $seed:literal) => {
        mod $module {
            use crate::freeciv::city::City;
            use crate::freeciv::properties;

            #[allow(dead_code, reason = "the rules read few of Freeciv's facts")]
            mod rules {
                include!(concat!(env!("OUT_DIR"), "/", stringify!($module), ".rs"));
            }

            fn target(city: &City) -> rules::Target {
                let mut target = rules::Target::default();
                for (multiplier, &setting) in &city.settings {
                    target = target.with_multiplier_setting(multiplier.parse().unwrap(), setting);
                }
                if let Some(building) = city.asked_about {
                    target = target.with_building(building.parse().unwrap());
                }
                if let Some(buildings) = &city.buildings {
                    target = target.with_city_buildings(buildings.iter().map(|name| name.parse().unwrap()));
                }
                if let Some(wonders) = &city.owners_wonders {
                    target = target.with_player_buildings(wonders.iter().map(|name| name.parse().unwrap()));
                }
                if let Some(techs) = &city.techs {
                    target = target.with_player_techs(techs.iter().map(|name| name.parse().unwrap()));
                }
                city.size.map_or(target, |size| target.with_city_size(size))
            }

            #[test]
            fn compiled_multipliers_agree_with_naive() {
                properties::compiled::<rules::Rules>($seed, target);
            }

            #[test]
            fn loaded_multipliers_agree_with_naive() {
                properties::loaded::<rules::Rules>($seed, target);
            }

            #[test]
            fn would_give_agrees_with_naive() {
                properties::would_give($seed, |building, city| {
                    building.parse::<rules::Building>().unwrap().would_give(&target(city))
                });
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/cases.rs"));

#[test]
fn the_plain_interpreter_agrees_with_naive() {
    (0..24).for_each(compare::interpreted);
}

#[test]
fn interpreted_multipliers_agree_with_naive() {
    (0..12).for_each(freeciv::properties::interpreted);
}
