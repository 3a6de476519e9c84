//! Prints the number of rules in each ruleset, one a line, as the generated code has it.

#![deny(warnings)]

macro_rules! rulesets {
    ($($module:ident = $path:tt),*) => {
        $(mod $module {
            effects_macros::effects!($path, allow = [warnings]);
        })*

        fn main() {
            $(println!("{}", $module::Effect::ALL.iter().map(|effect| effect.rules().len()).sum::<usize>());)*
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/rulesets.rs"));
