//! Names, and the Rust identifiers made from them.

use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::source::Span;

/// What a kind, value, fact or effect is called.
#[derive(Clone, Debug)]
pub struct Name {
    /// What rules and saved games say.
    pub rule_name: String,
    /// What players see.
    pub label: String,
    /// Whether the author wrote that label. A tooltip shows something private only if so.
    pub has_own_label: bool,
    /// The Rust type or variant. It is ASCII, because rustc's lints against other identifiers can
    /// only be allowed for a whole crate.
    pub ident: String,
    /// A method's name, if its author chose one.
    pub method: Option<String>,
    /// Plain text. A blank line starts a paragraph.
    pub help: String,
    /// Former rule names, which saved games may still hold.
    pub aliases: Vec<String>,
    /// Whether rules must spell it in the same case. Otherwise the case of ASCII letters does not matter.
    pub is_case_sensitive: bool,
    /// `None` if the dialect itself defines it.
    pub span: Option<Span>,
}

impl Name {
    pub fn new(rule_name: impl Into<String>, span: impl Into<Option<Span>>) -> Self {
        let rule_name = rule_name.into();
        let (label, ident) = (rule_name.clone(), ident(&rule_name));
        Self {
            rule_name,
            label,
            has_own_label: false,
            ident,
            method: None,
            help: String::new(),
            aliases: Vec::new(),
            is_case_sensitive: false,
            span: span.into(),
        }
    }

    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// How a `.rules` file writes a value: as it is declared, or by its identifier if it is from a spreadsheet.
    #[must_use]
    pub fn in_rules(&self) -> &str {
        if self.is_case_sensitive { &self.rule_name } else { &self.ident }
    }

    /// The name in snake case, for a method. It may be a keyword, or start with `_` and a digit.
    #[must_use]
    pub fn snake_case(&self) -> String {
        if let Some(method) = &self.method {
            return method.clone();
        }
        let words =
            if self.ident == ident(&self.rule_name) { ascii_words(&self.rule_name) } else { self.ident.clone() };
        with_sound_start(words.to_snake_case(), "unnamed")
    }
}

fn ident(name: &str) -> String {
    let in_full = || with_sound_start(ascii_words(name).to_upper_camel_case(), "Unnamed");
    let ident = joined_words(name).unwrap_or_else(in_full);
    if ident == "Self" { "Self_".to_owned() } else { ident }
}

/// The identifier of a name whose words each have their one capital already. Most of a spreadsheet's thousands do.
fn joined_words(name: &str) -> Option<String> {
    let (mut ident, mut before) = (String::with_capacity(name.len()), b' ');
    for byte in name.bytes() {
        match (before, byte) {
            (_, b' ' | b'-') => {}
            (b' ' | b'-' | b'a'..=b'z', b'A'..=b'Z') | (b'A'..=b'Z' | b'a'..=b'z', b'a'..=b'z') => {
                ident.push(byte.into());
            }
            _ => return None,
        }
        before = byte;
    }
    (!ident.is_empty()).then_some(ident)
}

/// An apostrophe does not end a word: "Smith's" is `Smiths`.
fn ascii_words(name: &str) -> String {
    deunicode::deunicode_with_tofu(name, " ").replace('\'', "")
}

fn with_sound_start(ident: String, if_empty: &str) -> String {
    match ident.chars().next() {
        None => if_empty.to_owned(),
        Some(first) if first.is_ascii_digit() => format!("_{ident}"),
        Some(_) => ident,
    }
}

#[cfg(test)]
mod tests {
    use super::Name;

    #[test]
    fn any_name_becomes_an_identifier() {
        for (name, ident, method) in [
            ("A.Smith's Trading Co.", "ASmithsTradingCo", "a_smiths_trading_co"),
            ("Output_Bonus_2", "OutputBonus2", "output_bonus_2"),
            ("Self", "Self_", "self"),
            ("Sea-Cow McA B", "SeaCowMcAB", "sea_cow_mc_a_b"),
            ("Mk II cutter", "MkIiCutter", "mk_ii_cutter"),
            ("3rd Rome", "_3rdRome", "_3rd_rome"),
            ("Cafe\u{301} Müller’s", "CafeMullers", "cafe_mullers"),
            ("Храм", "Khram", "khram"),
            ("神殿", "ShenDian", "shen_dian"),
            ("???", "Unnamed", "unnamed"),
        ] {
            let name = Name::new(name, None);
            assert_eq!((&*name.ident, &*name.snake_case()), (ident, method));
        }
    }
}
