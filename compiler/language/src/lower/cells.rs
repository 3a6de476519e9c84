//! What a cell of a spreadsheet means, given its type.

use std::rc::Rc;

use effects_core::diagnostic::{Problem, closest};
use effects_core::model::{Domain, KindId, Sort, Symbol, Type, Value, ValueId};

use super::checker::Checker;
use super::grid::{KeyRange, Pick};
use crate::sheet::{Cell, ValueIndex, could_be_key};

impl Checker<'_> {
    /// `None` after a mistake.
    pub(super) fn cell_value(&mut self, cell: Cell<'_>, ty: Type) -> Option<Value> {
        self.try_cell(cell, ty).map_err(|problem| self.report_some(problem)).ok()
    }

    pub(super) fn looks_like_value(&mut self, cell: Cell<'_>, ty: Type) -> bool {
        self.try_cell(cell, ty).is_ok()
    }

    /// The error has no problem if that was reported elsewhere.
    fn try_cell(&mut self, cell: Cell<'_>, ty: Type) -> Result<Value, Option<Problem>> {
        let found = match ty.sort {
            _ if cell.text.is_empty() && ty.is_optional => Ok(Value::None),
            Sort::Flag => cell.flag().map(Value::Flag).map_err(Some),
            Sort::Set(kind) => {
                let members: Result<Vec<_>, _> = cell.members().map(|member| self.cell_member(member, kind)).collect();
                members.map(Value::set)
            }
            Sort::Number(_) | Sort::One(_) if cell.text.is_empty() => {
                let help = format!("fill it in, or declare it as `{}?` to allow `none`", self.spelt(ty));
                Err(Some(cell.problem(format!("this cell is empty, and {} is wanted", self.described(ty.sort)), help)))
            }
            Sort::Number(domain) => cell.number(domain).map(Value::Number).map_err(Some),
            Sort::One(kind) => self.cell_member(cell, kind).map(Value::One),
            Sort::Actor | Sort::Nothing | Sort::Error => Err(None),
        };
        if found.is_err() && ty.is_optional && cell.text.eq_ignore_ascii_case("none") { Ok(Value::None) } else { found }
    }

    fn spellings_of(&mut self, kind: KindId) -> &Rc<ValueIndex> {
        self.spellings.entry(kind).or_insert_with(|| Rc::new(ValueIndex::of(&self.model[kind])))
    }

    fn cell_member(&mut self, cell: Cell<'_>, kind: KindId) -> Result<ValueId, Option<Problem>> {
        if let Some(value) = self.spellings_of(kind).find(cell.text) {
            self.note_usage(cell.span, Symbol::Value(kind, value));
            return Ok(value);
        }
        if self.names.incomplete.contains(&kind) {
            return Err(None);
        }
        let kind = &self.model[kind];
        let known = kind.values.iter().map(|value| value.rule_name.as_str()).filter(|_| self.has_few_problems());
        let cause = format!("`{}` is no value of `{}`", cell.shown(), kind.name.rule_name);
        let unknown = cell.problem(cause, "correct it, or add it to the kind");
        let unknown = match closest(cell.text, known) {
            _ if cell.text.contains([',', ';']) => {
                unknown.help("if these are several values of a set, put `|` between them")
            }
            Some(meant) => unknown.did_you_mean(meant),
            None => unknown,
        };
        Err(Some(cell.damage().unwrap_or(unknown)))
    }

    /// What a row or a column covers. That is no key at all for `else`, and `None` after a mistake.
    pub(super) fn cell_key(&mut self, cell: Cell<'_>, range: KeyRange) -> Option<Vec<Pick>> {
        self.try_key(cell, range).map_err(|problem| self.report_some(problem)).ok()
    }

    pub(super) fn looks_like_key(&mut self, cell: Cell<'_>, range: KeyRange) -> bool {
        self.try_key(cell, range).is_ok()
    }

    fn try_key(&mut self, cell: Cell<'_>, range: KeyRange) -> Result<Vec<Pick>, Option<Problem>> {
        let pick = match range {
            // A kind may have a value `Else`.
            KeyRange::Values(kind, _) if cell.text != "else" && self.spellings_of(kind).find(cell.text).is_some() => {
                self.cell_member(cell, kind).map(|value| Pick::Values(vec![value]))
            }
            _ if cell.text.eq_ignore_ascii_case("else") => return Ok(Vec::new()),
            _ if cell.members().next().is_none() => Err(Some(cell.problem("this key is empty", self.key_help(range)))),
            KeyRange::Values(kind, _) => {
                cell.members().map(|member| self.cell_member(member, kind)).collect::<Result<_, _>>().map(Pick::Values)
            }
            KeyRange::Numbers(least, greatest) => {
                let end = |text, open: i32| match cell.part(text) {
                    end if end.text.is_empty() => Ok(open),
                    end => end
                        .number(Domain::whole(least.into(), greatest.into()))
                        .map(|end| end.numerator().try_into().unwrap_or(open)),
                };
                let (first, last) =
                    cell.text.split_once("..").or_else(|| cell.text.split_once('…')).unwrap_or((cell.text, cell.text));
                let pick = range.numbers(end(first, least).map_err(Some)?, end(last, greatest).map_err(Some)?);
                pick.ok_or_else(|| {
                    Some(cell.problem(format!("the range `{}` is empty", cell.shown()), self.key_help(range)))
                })
            }
        };
        pick.map(|pick| vec![pick])
    }

    /// Tells whether a text could be a key, to find a table's header.
    pub(super) fn key_test(&mut self, range: KeyRange) -> impl Fn(&str) -> bool + use<> {
        let values = if let KeyRange::Values(kind, _) = range { Some(self.spellings_of(kind).clone()) } else { None };
        move |text| could_be_key(text, values.as_deref())
    }
}
