//! What each sort of ruleset generates.

use proc_macro2::TokenStream;

pub(crate) struct Generated {
    /// What the user's module gets.
    pub(crate) exports: TokenStream,
    /// What the private module holds. It has the runtime's `support` as `rt`.
    pub(crate) items: TokenStream,
    /// The items of that module that do the work, as text with comments.
    pub(crate) modules: String,
}
