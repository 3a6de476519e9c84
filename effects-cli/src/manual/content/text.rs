//! Text with links.

use std::fmt;

use super::address::Address;

/// "when the city has Temple" is a plain phrase, and then one that links to the Temple's page.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Text {
    pub phrases: Vec<Phrase>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Phrase {
    pub words: String,
    pub address: Option<Address>,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    Plain,
    /// An amount.
    Strong,
    /// A formula, or a name as rules spell it.
    Code,
    /// An aside.
    Faint,
}

impl Text {
    /// It is plain if there is no address.
    pub fn link(words: impl Into<String>, address: impl Into<Option<Address>>) -> Self {
        Self { phrases: vec![Phrase { words: words.into(), address: address.into(), style: Style::Plain }] }
    }

    pub fn joined(parts: impl IntoIterator<Item = impl Into<Self>>, joint: &str) -> Self {
        let mut whole = Self::default();
        for (position, part) in parts.into_iter().enumerate() {
            if position > 0 {
                whole.push(joint);
            }
            whole.push(part);
        }
        whole
    }

    /// "A, B and C", if `last_joint` is " and ".
    pub fn series(parts: impl IntoIterator<Item = impl Into<Self>>, last_joint: &str) -> Self {
        let mut parts: Vec<Self> = parts.into_iter().map(Into::into).collect();
        let last = parts.pop().unwrap_or_default();
        if parts.is_empty() { last } else { Self::joined(parts, ", ").then(last_joint).then(last) }
    }

    pub fn push(&mut self, more: impl Into<Self>) {
        for phrase in more.into().phrases.into_iter().filter(|phrase| !phrase.words.is_empty()) {
            match self.phrases.last_mut() {
                Some(last) if last.address.is_none() && phrase.address.is_none() && last.style == phrase.style => {
                    last.words.push_str(&phrase.words);
                }
                _ => self.phrases.push(phrase),
            }
        }
    }

    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.push(more);
        self
    }

    pub fn styled(mut self, style: Style) -> Self {
        self.phrases.iter_mut().for_each(|phrase| phrase.style = style);
        self
    }

    /// For the page that some of its links lead to.
    pub fn without_links_to(mut self, page: &Address) -> Self {
        for phrase in &mut self.phrases {
            phrase.address.take_if(|address| address == page);
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        self.phrases.iter().all(|phrase| phrase.words.is_empty())
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        Self::link(words, None)
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self::link(words, None)
    }
}

/// The words alone.
impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrases.iter().try_for_each(|phrase| f.write_str(&phrase.words))
    }
}
