//! The [`effects!`] macro, which compiles a ruleset into Rust.

mod arguments;
mod expansion;
mod test_build;

/// Compiles a ruleset into enums, tables and evaluators. Call it inside a module of its own.
///
/// ```text
/// mod rules {
///     effects_macros::effects!("hero.rules");
/// }
/// ```
///
/// The path names a `.rules` file, a `.ruleset` file or a ruleset's folder. A relative one is tried in the crate's
/// manifest folder, then in its `rulesets` folder. The generated code needs `effects-runtime`.
///
/// Options may follow the path, in any order:
///
/// | Option | Meaning |
/// | --- | --- |
/// | `data_dirs = ["data"]` | Folders that includes may come from, after the ruleset's own |
/// | `dialect = "2.0"` | Reads the ruleset as this dialect, whatever its `[datafile]` says |
/// | `allow = [unread_data]`, `warn = [..]`, `deny = [..]` | Sets the level of lints |
/// | `derives = [my_crate::Reflect]` | Extra derives, by full path, for the kinds, `Effect`, `Clock` and `ModifierName`. For serde, use the runtime's feature |
/// | `runtime = ::my_runtime` | The full path of `effects-runtime`, if it is renamed or re-exported |
/// | `tests = false` | Leaves out the tests of a `.rules` file |
///
/// `cargo test` runs the tests that are written in a `.rules` file, through the compiled code. No other build
/// reads their spreadsheets.
///
/// Editing any file that was read rebuilds the crate. A macro cannot watch a folder, so a sibling
/// file that is added later goes unseen until the next edit. A macro can warn only by using a
/// deprecated item, so that is how the ruleset's warnings appear.
#[proc_macro]
pub fn effects(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expansion::expand(syn::parse_macro_input!(input as arguments::Arguments)).into()
}
