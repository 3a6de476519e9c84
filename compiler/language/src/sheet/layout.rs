//! What each cell of a spreadsheet is for, and where former names go. It is for an editor, so any cell may be wrong.

use effects_core::model::{KindId, Model, TableId, Type, VariableId};
use effects_core::source::{Edit, FileId, Span};

use super::cell::Cell;
use super::columns::find_was;
use super::header::Header;
use super::table::Sheet;
use super::titles::is_named;
use super::values::{ValueIndex, could_be_key};

/// What reads a spreadsheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    Kind(KindId),
    Table(TableId),
    /// By its position among the model's tests.
    Test(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role<'a> {
    /// It names a column. These are the names that no other column has.
    Title(Vec<(&'a str, Type)>),
    /// It holds the attribute, the parameter or the table's result with this name.
    Holds(&'a str, Type),
    /// It holds the table's key with this name.
    Key(&'a str, Type),
    /// It declares a value, or nothing reads it.
    Other,
}

pub struct Layout<'a> {
    model: &'a Model,
    reader: Reader,
    sheet: Sheet,
    /// The attributes, keys or parameters.
    fields: Vec<(&'a str, Type)>,
}

impl<'a> Layout<'a> {
    /// `None` if the text cannot be cut into a header and rows.
    #[must_use]
    pub fn new(model: &'a Model, reader: Reader, file: FileId, text: &str) -> Option<Self> {
        let variable = |&id: &VariableId| (model[id].name.as_str(), model[id].ty);
        let fields: Vec<_> = match reader {
            Reader::Kind(kind) => model[kind].attributes.iter().map(|each| (&*each.name.rule_name, each.ty)).collect(),
            Reader::Table(table) => model[table].keys.iter().map(variable).collect(),
            Reader::Test(test) => model.tests[test].parameters.iter().map(variable).collect(),
        };
        let names: Vec<_> = fields.iter().map(|(name, _)| *name).collect();
        let last_kind = fields.last().and_then(|(_, ty)| ty.kind()).filter(|_| matches!(reader, Reader::Table(_)));
        let values = last_kind.map(|kind| ValueIndex::of(&model[kind]));
        let is_key = |text: &str| could_be_key(text, values.as_ref());
        let header = match reader {
            Reader::Kind(kind) => Header::Kind { name: &model[kind].name.rule_name, attributes: &names },
            Reader::Table(_) if fields.len() == 2 => Header::Grid(&is_key),
            Reader::Table(_) => Header::List(&is_key),
            Reader::Test(_) => Header::Test(&names),
        };
        let sheet = Sheet::read(file, text, &header).ok()?;
        Some(Self { model, reader, sheet, fields })
    }

    /// What stands between the `|`s around `offset`, or else the whole cell, and what the cell is for.
    #[must_use]
    pub fn at(&self, offset: usize) -> Option<(Span, Role<'a>)> {
        let (row, column) = self.sheet.position_of(offset)?;
        let cell = self.sheet.cell(row, column);
        let member = cell.members().find(|member| member.span.range().contains(&offset));
        Some((member.unwrap_or(cell).span, self.role(row, column)))
    }

    fn role(&self, row: usize, column: usize) -> Role<'a> {
        let title = |column| self.sheet.cell(0, column).text;
        let key = |position| self.fields.get(position).map_or(Role::Other, |&(name, ty)| Role::Key(name, ty));
        match (self.reader, row, column) {
            (Reader::Kind(_), _, 0) | (Reader::Table(_), 0, 0) => Role::Other,
            (Reader::Table(_), _, 0) => key(0),
            (Reader::Table(_), 0, _) => key(1),
            (Reader::Table(table), ..) if self.fields.len() == 2 || column == 1 => {
                Role::Holds(&self.model[table].name.rule_name, self.model[table].ty)
            }
            (Reader::Table(_), ..) => Role::Other,
            (_, 0, _) => {
                let others: Vec<_> = (0..self.sheet.width()).filter(|&other| other != column).map(title).collect();
                let is_free = |(name, _): &(&str, Type)| !others.iter().any(|other| is_named(other, name));
                Role::Title(self.fields.iter().copied().filter(is_free).collect())
            }
            _ => {
                let field = self.fields.iter().find(|(name, _)| is_named(title(column), name));
                field.map_or(Role::Other, |&(name, ty)| Role::Holds(name, ty))
            }
        }
    }

    /// Where the value that is declared at `name` has `former` among its former names.
    #[must_use]
    pub fn former_name(&self, name: Span, former: &str) -> Option<Span> {
        let cell = self.sheet.cell(self.sheet.position_of(name.range().start)?.0, self.column_of_was()?);
        cell.members().find(|member| member.text == former).map(|member| member.span)
    }

    /// The edits that give that value one more former name. They add the column if there is none.
    #[must_use]
    pub fn with_former_name(&self, text: &str, name: Span, former: &str) -> Option<Vec<Edit>> {
        let row = self.sheet.position_of(name.range().start)?.0;
        let (column, title) = self.column_of_was().map_or((self.sheet.width(), Some("was")), |column| (column, None));
        let title = title.map(|title| self.appended(text, 0, column, title));
        Some(title.into_iter().chain([self.appended(text, row, column, former)]).collect())
    }

    fn column_of_was(&self) -> Option<usize> {
        find_was(&self.sheet).ok().flatten()
    }

    /// Adds `member` to a cell, which may be past the end of its row.
    fn appended(&self, text: &str, row: usize, column: usize, member: &str) -> Edit {
        let Cell { text: held, span, .. } = self.sheet.cell(row, column);
        let missing = (column + 1).saturating_sub(self.sheet.field_count(row));
        if missing > 0 {
            // The row's last cell may have a quote after its text.
            let end = span.range().end;
            let end = end + text[end..].find('\n').unwrap_or(text.len() - end);
            let replacement = self.sheet.delimiter().to_string().repeat(missing) + &as_cell(member);
            return Edit { span: Span::new(span.file, end..end), replacement };
        }
        let joined = if held.is_empty() { member.to_owned() } else { format!("{held}|{member}") };
        Edit { span, replacement: in_cell(text, span, &joined) }
    }
}

/// What to write at `span`, which is the text of a cell or a part of a quoted one, for that to be `name`.
#[must_use]
pub fn in_cell(text: &str, span: Span, name: &str) -> String {
    let line = text[..span.range().start].rsplit('\n').next().unwrap_or_default();
    let is_quoted = line.matches('"').count() % 2 == 1;
    if is_quoted { name.replace('"', "\"\"") } else { as_cell(name) }
}

fn as_cell(name: &str) -> String {
    if name.contains([',', ';', '\t', '"']) { format!("\"{}\"", name.replace('"', "\"\"")) } else { name.to_owned() }
}
