//! Pieces of Rust, with their types.

use effects_core::plan::Width;

/// A Rust expression.
#[derive(Clone)]
pub(super) struct Text {
    pub(super) code: String,
    /// Its Rust type, which may be wider than its node needs.
    pub(super) width: Width,
    /// Whether it needs brackets to be an operand.
    pub(super) has_operator: bool,
}

impl Text {
    pub(super) fn simple(code: String, width: Width) -> Self {
        Self { code, width, has_operator: false }
    }

    pub(super) fn operation(code: String, width: Width) -> Self {
        Self { code, width, has_operator: true }
    }

    pub(super) fn bracketed(self) -> String {
        if self.has_operator { format!("({})", self.code) } else { self.code }
    }

    /// The same value in another width, which the ranges have proved to hold it.
    pub(super) fn converted(self, width: Width) -> Self {
        let function = match width {
            _ if width == self.width => return self,
            Width::I32 => "rt::narrow_to_i32",
            Width::I64 if self.width == Width::I128 => "rt::narrow_to_i64",
            Width::I64 => "i64::from",
            Width::I128 => "i128::from",
            Width::Flag | Width::Fraction | Width::Several => unreachable!("only integers change their width"),
        };
        Self::simple(format!("{function}({})", self.code), width)
    }
}

pub(super) fn rust_type(width: Width) -> &'static str {
    match width {
        Width::Flag => "bool",
        Width::I32 => "i32",
        Width::I64 => "i64",
        Width::I128 => "i128",
        Width::Fraction => "rt::Ratio",
        Width::Several => unreachable!("several values have no one type"),
    }
}

/// One item as it is, and any other number of them as a tuple.
pub(super) fn tuple<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().collect();
    match &items[..] {
        [only] => only.as_ref().to_owned(),
        _ => format!("({})", items.iter().map(T::as_ref).collect::<Vec<_>>().join(", ")),
    }
}

/// A name in snake case that rustc has nothing to say about, once something follows it.
pub(super) fn plain_name(name: &str) -> String {
    let words: Vec<_> = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("_").to_ascii_lowercase();
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("n{name}") }
}
