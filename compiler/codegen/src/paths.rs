//! The Rust paths that the user's options give.

use effects_core::diagnostic::Problem;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

#[derive(Clone, Debug, Default)]
pub struct Paths {
    /// The runtime crate, if it is not `::effects_runtime`.
    pub runtime: Option<TokenStream>,
    /// Extra derives for the kinds and `Effect`.
    pub derives: Vec<TokenStream>,
}

impl Paths {
    pub(crate) fn runtime(&self) -> TokenStream {
        self.runtime.clone().unwrap_or_else(|| quote!(::effects_runtime))
    }

    /// From the options of a build script.
    pub fn parse(runtime: Option<&String>, derives: &[String]) -> Result<Self, Box<Problem>> {
        let parse = |path: &String| {
            syn::parse_str::<syn::Path>(path).map_err(|_| {
                let problem = Problem::error(None, format!("`{path}` is not a Rust path"));
                Box::new(problem.help("write it like `my_crate::Item`"))
            })
        };
        let runtime = runtime.map(parse).transpose()?.map(ToTokens::into_token_stream);
        let derives = derives.iter().map(|path| checked_derive(&parse(path)?)).collect::<Result<_, _>>()?;
        Ok(Self { runtime, derives })
    }
}

/// An extra derive, unless it is serde's. That would clash as soon as any crate turned on the runtime's feature.
pub fn checked_derive(path: &syn::Path) -> Result<TokenStream, Box<Problem>> {
    match path.segments.last() {
        Some(last) if last.ident == "Serialize" || last.ident == "Deserialize" => {
            let problem = Problem::error(None, format!("`{}` cannot be an extra derive", last.ident));
            Err(Box::new(
                problem.help("turn on the feature `serde` of `effects-runtime`, which saves values by rule name"),
            ))
        }
        _ => Ok(path.into_token_stream()),
    }
}
