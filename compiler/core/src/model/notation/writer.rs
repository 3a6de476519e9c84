//! Gathers the pieces of a wording.

use crate::model::{Model, Piece, Wording};

pub(super) struct Writer<'a> {
    pub(super) model: &'a Model,
    wording: Wording,
}

/// How tightly something binds, from the loosest. What is looser than its place wants goes in brackets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    If,
    Otherwise,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Atom,
}

impl<'a> Writer<'a> {
    pub(super) fn wording(model: &'a Model, write: impl FnOnce(&mut Self)) -> Wording {
        let mut writer = Self { model, wording: Wording::default() };
        write(&mut writer);
        writer.wording
    }

    pub(super) fn put(&mut self, piece: impl Into<Piece>) -> &mut Self {
        self.wording.push(piece);
        self
    }

    pub(super) fn joined<T>(
        &mut self,
        joint: &'static str,
        parts: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (position, part) in parts.into_iter().enumerate() {
            if position > 0 {
                self.put(joint);
            }
            write(self, part);
        }
        self
    }

    /// Writes something that binds as `own` does, in a place that wants `wanted`.
    pub(super) fn bound(
        &mut self,
        own: Binding,
        wanted: Binding,
        write: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        if own < wanted { write(self.put("(")).put(")") } else { write(self) }
    }
}
