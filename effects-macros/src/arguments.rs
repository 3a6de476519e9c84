//! Reads the macro's arguments.

use effects_codegen::{Paths, checked_derive};
use effects_compiler::diagnostic::LintLevel;
use effects_compiler::options::Options;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Ident, LitBool, LitStr, Path, Token};

pub(crate) struct Arguments {
    pub(crate) path: LitStr,
    /// Without a base folder yet.
    pub(crate) options: Options,
    pub(crate) paths: Paths,
    /// Whether `cargo test` is to run the tests of a `.rules` file, if the call says.
    pub(crate) tests: Option<bool>,
}

impl Parse for Arguments {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let mut arguments =
            Self { path: input.parse()?, options: Options::for_crate("".into()), paths: Paths::default(), tests: None };
        while !input.is_empty() {
            input.parse::<Token![,]>()?;
            if !input.is_empty() {
                arguments.parse_option(input)?;
            }
        }
        Ok(arguments)
    }
}

impl Arguments {
    fn parse_option(&mut self, input: ParseStream<'_>) -> syn::Result<()> {
        let name: Ident = input.parse()?;
        input.parse::<Token![=]>()?;
        let mut set_level = |level| {
            self.options.levels.extend(list::<LintName>(input)?.map(|lint| (lint.0, level)));
            syn::Result::Ok(())
        };
        match name.to_string().as_str() {
            "allow" => set_level(LintLevel::Allow)?,
            "warn" => set_level(LintLevel::Warn)?,
            "deny" => set_level(LintLevel::Deny)?,
            "data_dirs" => self.options.data_dirs.extend(list::<LitStr>(input)?.map(|folder| folder.value().into())),
            "dialect" if self.options.dialect.is_some() => return Err(repeated(&name)),
            "dialect" => self.options.dialect = Some(input.parse::<LitStr>()?.value()),
            "derives" => self.paths.derives.extend(list::<Derive>(input)?.map(|derive| derive.0)),
            "runtime" if self.paths.runtime.is_some() => return Err(repeated(&name)),
            "runtime" => self.paths.runtime = Some(input.parse::<Path>()?.into_token_stream()),
            "tests" if self.tests.is_some() => return Err(repeated(&name)),
            "tests" => self.tests = Some(input.parse::<LitBool>()?.value),
            _ => {
                let known = "`data_dirs`, `dialect`, `allow`, `warn`, `deny`, `derives`, `runtime` or `tests`";
                return Err(syn::Error::new(name.span(), format!("unknown option `{name}`; use {known}")));
            }
        }
        Ok(())
    }
}

fn repeated(option: &Ident) -> syn::Error {
    syn::Error::new(option.span(), format!("`{option}` is given twice; keep one"))
}

/// The path of an extra derive.
struct Derive(TokenStream);

impl Parse for Derive {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let path: Path = input.parse()?;
        checked_derive(&path).map(Self).map_err(|problem| {
            syn::Error::new_spanned(&path, format!("{}; {}", problem.message, problem.help.unwrap_or_default()))
        })
    }
}

/// A lint's name, with or without quotes.
struct LintName(String);

impl Parse for LintName {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        Ok(Self(if input.peek(LitStr) {
            input.parse::<LitStr>()?.value()
        } else {
            input.parse::<Ident>()?.to_string()
        }))
    }
}

/// `[a, b]`.
fn list<T: Parse>(input: ParseStream<'_>) -> syn::Result<impl Iterator<Item = T> + use<T>> {
    let items;
    syn::bracketed!(items in input);
    Ok(Punctuated::<T, Token![,]>::parse_terminated(&items)?.into_iter())
}
