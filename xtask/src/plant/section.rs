//! A section as lines of text. It shares nothing with the parser that is being tested.

#[derive(Clone)]
pub struct Section {
    /// As the `dialect` option spells it.
    pub version: String,
    /// From the header to just before the next one. Those that are not comments have none.
    pub lines: Vec<String>,
}

/// Where the lines of a table are.
pub struct Table {
    pub key: usize,
    pub header: usize,
    pub rows: Vec<usize>,
}

/// The first holds whatever comes before the first header.
pub fn split(text: &str, version: &str) -> Vec<Section> {
    let mut sections = vec![Section { version: version.to_owned(), lines: Vec::new() }];
    for line in text.lines() {
        if line.starts_with('[') {
            sections.push(Section { version: version.to_owned(), lines: Vec::new() });
        }
        let last = sections.len() - 1;
        sections[last].lines.push(without_comment(line).to_owned());
    }
    sections
}

/// A line with an odd number of quotes is part of a long text, where `;` is no comment.
fn without_comment(line: &str) -> &str {
    let is_outside_quotes = |text: &str| text.matches('"').count().is_multiple_of(2);
    let start = line.match_indices([';', '#']).map(|(start, _)| start).find(|&start| is_outside_quotes(&line[..start]));
    let is_text = line.ends_with('\\') || !is_outside_quotes(line);
    if is_text { line } else { line[..start.unwrap_or(line.len())].trim_end() }
}

impl Section {
    pub fn is(&self, prefix: &str) -> bool {
        self.lines.first().is_some_and(|header| header.starts_with(&format!("[{prefix}_")))
    }

    /// Freeciv21 was forked from 3.0, and sorts after every number.
    pub fn since(&self, version: &str) -> Option<()> {
        (self.version.as_str() >= version).then_some(())
    }

    pub fn key(&self, key: &str) -> Option<usize> {
        self.lines.iter().position(|line| line.split_once('=').is_some_and(|(before, _)| before.trim() == key))
    }

    /// `None` unless it has a row, and each row has one line.
    pub fn table(&self, key: &str) -> Option<Table> {
        let key = self.key(key)?;
        let end = key + self.lines[key..].iter().position(|line| line.contains('}'))?;
        let mut lines = (key..end).filter(|&line| self.lines[line].contains('"'));
        let table = Table { key, header: lines.next()?, rows: lines.collect() };
        let is_plain = (key..end).all(|line| !self.lines[line].ends_with(','));
        (is_plain && !table.rows.is_empty()).then_some(table)
    }

    /// The cells of a row or a header.
    pub fn cells(&self, line: usize) -> Vec<String> {
        let line = &self.lines[line];
        let mut is_quoted = false;
        let ends_cell = |c| {
            is_quoted ^= c == '"';
            c == ',' && !is_quoted
        };
        line[line.find('"').unwrap_or(0)..].split(ends_cell).map(|cell| cell.trim().to_owned()).collect()
    }

    pub fn column(&self, table: &Table, name: &str) -> Option<usize> {
        self.cells(table.header).iter().position(|cell| cell.trim_matches('"') == name)
    }

    pub fn set_cells(&mut self, line: usize, cells: &[String]) -> usize {
        let start = self.lines[line].find('"').unwrap_or(0);
        self.lines[line].replace_range(start.., &cells.join(", "));
        line
    }

    pub fn set_cell(&mut self, line: usize, column: usize, change: impl Fn(&str) -> String) -> Option<usize> {
        let mut cells = self.cells(line);
        *cells.get_mut(column)? = change(cells.get(column)?);
        Some(self.set_cells(line, &cells))
    }

    /// Replaces the first `from` of a line.
    pub fn replace(&mut self, line: usize, from: &str, to: &str) -> Option<usize> {
        let start = self.lines[line].find(from)?;
        self.lines[line].replace_range(start..start + from.len(), to);
        Some(line)
    }

    pub fn append(&mut self, line: usize, text: &str) -> usize {
        self.lines[line].push_str(text);
        line
    }

    /// Adds a row at the end of a table. Freeciv 2.1 allows only four.
    pub fn add_row(&mut self, table: &Table, row: &str) -> Option<usize> {
        let line = table.rows.last().filter(|_| self.version != "2.1" || table.rows.len() < 4)? + 1;
        self.lines.insert(line, format!("      {row}"));
        Some(line)
    }
}
