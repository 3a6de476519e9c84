//! Calls the compiler, and passes its messages to rustc.

use std::env;

use effects_codegen::{Code, TestRows};
use effects_compiler::Diagnostic;
use effects_compiler::analysis::Analysis;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::arguments::Arguments;
use crate::test_build::is_test_build;

pub(crate) fn expand(Arguments { path, mut options, paths, tests }: Arguments) -> TokenStream {
    let variable = folder_variable();
    let Some(folder) = env::var_os(variable) else {
        return syn::Error::new(path.span(), "`CARGO_MANIFEST_DIR` is not set; build with Cargo").into_compile_error();
    };
    options.base = folder.into();
    let has_tests = tests != Some(false) && is_test_build();
    options.reads_test_rows = has_tests;
    let analysis = Analysis::new(path.value().as_ref(), &options);
    let messages = analysis.diagnostics().into_iter().map(|diagnostic| message(&diagnostic, path.span()));
    // After an error the items are still there, so that the code that uses them raises no more.
    let items = analysis.model.as_ref().map(|model| {
        let code = Code::new(model, analysis.questions.as_ref(), &analysis.sources, &paths);
        let has_tests = has_tests && analysis.sound_model().is_ok();
        if has_tests { code.with_tests(model, &analysis.sources, &TestRows::InModel) } else { code }.into_tokens()
    });
    // Including a file makes Cargo watch it, and an unnamed constant leaves nothing in the binary.
    let watched = analysis.sources.files().map(|file| match &file.shown {
        absolute if std::path::Path::new(absolute).is_absolute() => quote!(#absolute),
        relative => quote!(::core::concat!(::core::env!(#variable), "/", #relative)),
    });
    quote! {
        #(#messages)*
        #(const _: &[u8] = ::core::include_bytes!(#watched);)*
        #items
    }
}

/// The variable that names the folder where relative paths start.
///
/// trybuild compiles each case in a package of its own, far from the case's rulesets.
fn folder_variable() -> &'static str {
    const FOR_TRYBUILD: &str = "EFFECTS_TRYBUILD_DIR";
    let is_trybuild = env::var("CARGO_CRATE_NAME").is_ok_and(|name| name.starts_with("trybuild"));
    if is_trybuild && env::var_os(FOR_TRYBUILD).is_some() { FOR_TRYBUILD } else { "CARGO_MANIFEST_DIR" }
}

fn message(diagnostic: &Diagnostic, span: Span) -> TokenStream {
    let rendered = diagnostic.to_string();
    if diagnostic.is_error() {
        // rustc adds its own "error: ".
        let text = rendered.trim_start_matches("error").trim_start_matches(": ");
        return quote_spanned!(span=> ::core::compile_error!(#text););
    }
    let note = format!("\n{rendered}");
    quote_spanned! {span=>
        const _: () = {
            #[deprecated(note = #note)]
            struct RulesetWarning;
            let _ = RulesetWarning;
        };
    }
}
