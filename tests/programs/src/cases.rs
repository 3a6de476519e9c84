//! The tests of each program that the build script compiled.

macro_rules! kinds {
    ($($kind:ident)*) => {$(
        impl<A> Typed<'_, A> for rules::$kind {
            fn of(value: &Value, _: &[A]) -> Self {
                let Value::One(value) = value else { panic!("{value:?} is no value of a kind") };
                Self::ALL[*value]
            }

            fn value(self) -> Value {
                Value::One(self.index())
            }
        }
    )*};
}

/// A struct or a variant, with each field made from the next of some values.
macro_rules! filled {
    ($module:ident::$name:ident($($field:ident)*), $values:expr, $actors:expr) => {{
        #[allow(unused, reason = "there may be no fields")]
        let mut values = $values.iter();
        $module::$name { $($field: Typed::of(values.next().unwrap(), $actors)),* }
    }};
}

/// Each number is a position among the program's items or kinds.
macro_rules! case {
    (
        $module:ident, $seed:literal,
        facts { $($fact:literal $method:ident($($key:ident: $key_type:ty),*) -> $fact_type:ty;)* }
        modifiers { $($modifier:literal $variant:ident $arguments:tt)* }
        effects { $($effect:literal $question:ident $parameters:tt)* }
        sheet { $($plain:literal $field:ident)* }
        rows { $($kind:literal $row:ident($($attribute:ident)*))* }
    ) => {
        mod $module {
            use effects_runtime::Kind;

            use self::rules::{Modifier, Modifiers, Rules, effect};
            use crate::analysed::Question;
            use crate::game::{self, Game, Typed, typed, untyped};
            use crate::program::Value;
            use crate::world::{self, World};

            mod rules {
                include!(concat!(env!("OUT_DIR"), "/", stringify!($module), ".rs"));
            }

            kinds!(Kind0 Kind1 Kind2);

            struct Actor<'a>(&'a world::Actor, Modifiers);

            impl rules::Facts for Actor<'_> {
                $(fn $method(&self, $($key: $key_type),*) -> $fact_type {
                    typed(&self.0.facts[&($fact, vec![$($key.index()),*])])
                })*

                fn modifiers(&self) -> &Modifiers {
                    &self.1
                }
            }

            fn actors<'a>(rules: &Rules, world: &'a World) -> Vec<Actor<'a>> {
                let mut actors: Vec<_> = world.actors.iter().map(|actor| Actor(actor, Modifiers::new())).collect();
                for Actor(actor, modifiers) in &mut actors {
                    for (source, (modifier, values)) in (0..).zip(&actor.instances) {
                        let modifier = match modifier {
                            $($modifier => filled!(Modifier::$variant $arguments, values, &[()]),)*
                            _ => unreachable!(),
                        };
                        rules.apply_from(modifiers, modifier, source).unwrap();
                    }
                }
                actors
            }

            impl Game for Rules {
                fn one_by_one(&self, world: &World, questions: &[Question]) -> Vec<Value> {
                    let actors = &actors(self, world)[..];
                    let answer = |(effect, values): &Question| match effect {
                        $($effect => untyped(self.get(&actors[0], filled!(effect::$question $parameters, values, actors))),)*
                        _ => unreachable!(),
                    };
                    questions.iter().map(answer).collect()
                }

                fn together(&self, world: &World, questions: &[Question]) -> Vec<Value> {
                    let (actors, mut answers) = (&actors(self, world)[..], Vec::new());
                    for alike in questions.chunk_by(|a, b| a.0 == b.0) {
                        #[allow(unreachable_patterns, reason = "an effect without parameters has two arms")]
                        match alike[0].0 {
                            $($plain => answers.push(untyped(self.sheet(&actors[0]).$field)),)*
                            $($effect => {
                                let effects = alike.iter().map(|(_, values)| filled!(effect::$question $parameters, values, actors));
                                self.get_each(&actors[0], effects, |_, answer| answers.push(untyped(answer)));
                            })*
                            _ => unreachable!(),
                        }
                    }
                    answers
                }

                fn explained(&self, world: &World, questions: &[Question]) -> Vec<Value> {
                    let actors = &actors(self, world)[..];
                    let tree = |(effect, values): &Question| match effect {
                        $($effect => self.explain(&actors[0], filled!(effect::$question $parameters, values, actors)),)*
                        _ => unreachable!(),
                    };
                    questions.iter().map(|question| game::top(&tree(question))).collect()
                }

                fn rows(&self) -> Vec<(usize, Vec<Vec<Value>>)> {
                    vec![$((
                        $kind,
                        rules::$row::ALL.iter().map(|&value| vec![$(untyped(self.row(value).$attribute)),*]).collect(),
                    )),*]
                }
            }

            #[test]
            fn compiled_code_agrees() {
                game::compiled::<Rules>($seed);
            }

            #[test]
            fn loaded_edits_agree() {
                game::loaded::<Rules>($seed);
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/cases.rs"));
