//! A `#[test]` for each test.

use std::collections::HashSet;

use effects_core::model::{Model, Name};
use proc_macro2::TokenStream;
use quote::quote;

use crate::tokens;

const NO_READER: &str = "it reads a spreadsheet: add `effects-compiler` to `[dev-dependencies]`, or run `effects test`";

/// Where the tests that have spreadsheets get their rows.
#[derive(Clone, Debug)]
pub enum TestRows {
    /// They were read with the ruleset.
    InModel,
    /// The tests have `effects-compiler` read them. Paths are absolute, or start at the crate's manifest folder.
    ReadLater { ruleset: String, data_dirs: Vec<String> },
    /// Nowhere, so those tests are ignored.
    Unavailable,
}

pub(super) fn tests(model: &Model, rows: &TestRows) -> TokenStream {
    let mut taken = HashSet::new();
    let tests = model.tests.iter().enumerate().map(|(position, test)| {
        let stem = Name::new(&*test.name, None).snake_case();
        let mut names = [stem.clone()].into_iter().chain((2..).map(|count| format!("{stem}_{count}")));
        let name = names.find_map(|name| Some(tokens::method(&name)).filter(|name| taken.insert(name.to_string())));
        let is_ignored = test.sheet.is_some() && matches!(rows, TestRows::Unavailable);
        let (ignore, position) = (is_ignored.then(|| quote!(#[ignore = #NO_READER])), tokens::index(position));
        quote! {
            #[test]
            #ignore
            fn #name() {
                super::test_check::check(#position);
            }
        }
    });
    let later = match rows {
        TestRows::ReadLater { ruleset, data_dirs } if model.tests.iter().any(|test| test.sheet.is_some()) => quote! {
            type Rows = Result<std::vec::Vec<std::string::String>, ::effects_compiler::Error>;
            static ROWS: std::sync::LazyLock<Rows> = std::sync::LazyLock::new(|| {
                ::effects_compiler::analysis::test_rows(::core::env!("CARGO_MANIFEST_DIR"), #ruleset, &[#(#data_dirs),*])
            });
            match &*ROWS {
                Ok(rows) => &rows[position],
                Err(error) => std::panic!("\n{error}"),
            }
        },
        TestRows::ReadLater { .. } | TestRows::InModel | TestRows::Unavailable => quote!(std::panic!(#NO_READER)),
    };
    quote! {
        #[cfg(test)]
        #[allow(unused_extern_crates)]
        mod test_check {
            extern crate std;

            use super::{Rules, rt};

            pub fn check(position: usize) {
                let (test, mut report) = (&super::test_steps::TESTS[position], std::string::String::new());
                let rows = test.rows.unwrap_or_else(|| rows(position));
                let counts = rt::testing::run(&Rules::BUILT_IN, None, test, rows, &mut report);
                std::assert!(counts.is_ok_and(|counts| counts.runs > 0 && counts.failed == 0), "{report}");
            }

            fn rows(position: usize) -> &'static str {
                #later
            }
        }

        #[cfg(test)]
        mod tests {
            #(#tests)*
        }
    }
}

/// One test that fails, in place of tests that cannot be compiled.
pub(super) fn refusal(problem: &str) -> TokenStream {
    quote! {
        #[cfg(test)]
        mod tests {
            #[test]
            fn the_tests_can_be_compiled() {
                ::core::panic!("\n{}", #problem);
            }
        }
    }
}
