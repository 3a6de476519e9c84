//! Putting records into a book, and finding them there.

use alloc::string::String;
use alloc::vec::Vec;

use super::coding::{At, Coded, List, write_digits};
use super::records::{Contents, Item, Kind};
use crate::values::{KindId, ValueId};

/// A list's index has an offset for every so many records. The others are found by reading on.
const RECORDS_PER_OFFSET: usize = 16;
/// The characters of an offset that must be found without reading those before it.
const OFFSET_WIDTH: usize = 7;

/// A book that is being written.
#[derive(Clone, Default)]
pub struct Writer(String);

impl Writer {
    pub fn add<T: Coded>(&mut self, record: &T) -> At<T> {
        let at = At::new(self.0.len());
        record.write(&mut self.0);
        at
    }

    pub fn add_list<T: Coded>(&mut self, records: &[T]) -> List<T> {
        let mut offsets = Vec::new();
        for run in records.chunks(RECORDS_PER_OFFSET) {
            offsets.push(self.0.len());
            for record in run {
                record.write(&mut self.0);
            }
        }
        let list = At::new(self.0.len());
        for offset in offsets {
            write_digits(offset as u128, OFFSET_WIDTH, &mut self.0);
        }
        list
    }

    /// The text ends with where its contents are.
    #[must_use]
    pub fn finish(mut self, contents: &Contents) -> String {
        let at = self.add(contents);
        write_digits(at.0 as u128, OFFSET_WIDTH, &mut self.0);
        self.0
    }
}

/// The rule names and the labels of a kind's values.
type Spellings<'a> = (&'a [&'a str], &'a [&'a str]);

/// A finished book.
#[derive(Clone, Copy)]
pub struct Book<'a> {
    text: &'a str,
    enums: &'a [Spellings<'a>],
    pub(crate) contents: Contents,
}

impl<'a> Book<'a> {
    /// `text` is from [`Writer::finish`]. `enums` has the arrays of each kind, if the text does not spell their values.
    #[must_use]
    pub fn new(text: &'a str, enums: &'a [Spellings<'a>]) -> Self {
        let contents = usize::read(&mut &text[text.len() - OFFSET_WIDTH..]);
        Self { text, enums, contents: Contents::read(&mut &text[contents..]) }
    }

    pub(crate) fn get<T: Coded>(&self, at: At<T>) -> T {
        T::read(&mut &self.text[at.0..])
    }

    pub(crate) fn nth<T: Coded>(&self, list: List<T>, position: usize) -> T {
        let offset = usize::read(&mut &self.text[list.0 + position / RECORDS_PER_OFFSET * OFFSET_WIDTH..]);
        let from = &mut &self.text[offset..];
        for _ in 0..position % RECORDS_PER_OFFSET {
            T::read(from);
        }
        T::read(from)
    }

    pub(crate) fn item(&self, item: usize) -> Item {
        self.get(self.nth(self.contents.items, item))
    }

    pub(crate) fn kind(&self, kind: KindId) -> Kind {
        self.nth(self.contents.kinds, kind.0)
    }

    /// A value's rule name and label.
    pub(crate) fn spelling(&self, kind: KindId, value: ValueId) -> (String, String) {
        if let Some(values) = self.kind(kind).values {
            return self.nth(values, value.0);
        }
        let (names, labels) = self.enums[kind.0];
        (names[value.0].into(), labels[value.0].into())
    }
}
