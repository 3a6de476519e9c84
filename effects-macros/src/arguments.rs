//! Reads the macro's arguments.

use effects_compiler::diagnostic::LintLevel;
use effects_compiler::emit::Paths;
use effects_compiler::options::Options;
use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Ident, LitStr, Path, Token};

pub(crate) struct Arguments {
    pub(crate) path: LitStr,
    /// Without a base folder yet.
    pub(crate) options: Options,
    pub(crate) paths: Paths,
}

impl Parse for Arguments {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let mut arguments =
            Self { path: input.parse()?, options: Options::for_crate("".into()), paths: Paths::default() };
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
            "dialect" => self.options.dialect = Some(input.parse::<LitStr>()?.value()),
            "derives" => self.paths.derives.extend(list::<Path>(input)?.map(Path::into_token_stream)),
            "runtime" => self.paths.runtime = Some(input.parse::<Path>()?.into_token_stream()),
            _ => {
                let known = "`data_dirs`, `dialect`, `allow`, `warn`, `deny`, `derives` or `runtime`";
                return Err(syn::Error::new(name.span(), format!("unknown option `{name}`; use {known}")));
            }
        }
        Ok(())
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
