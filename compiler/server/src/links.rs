//! The files that a file names. It is read line by line, because it may be broken, and a workspace has hundreds.

#[derive(Default, PartialEq, Eq)]
pub(crate) struct Links {
    /// Of the files that it uses or includes, as they are written.
    pub(crate) parts: Vec<String>,
    pub(crate) sheets: Vec<String>,
    /// Whether it replaces or removes something, as a mod does.
    pub(crate) changes_others: bool,
}

impl Links {
    pub(crate) fn of(text: &str) -> Self {
        let mut links = Self::default();
        for line in text.lines().map(str::trim_start) {
            let first_word = line.split([' ', '\t', '=']).next().unwrap_or_default();
            links.changes_others |= matches!(first_word, "replace" | "replaces" | "removes");
            let mut pieces = line.split('"');
            while let Some((code, name)) = pieces.next().filter(|code| !code.contains(['#', ';'])).zip(pieces.next()) {
                match code.trim_end().rsplit([' ', '\t', ')']).next() {
                    Some("use" | "*include") => links.parts.push(name.to_owned()),
                    Some("from") => links.sheets.push(name.to_owned()),
                    _ => {}
                }
            }
        }
        // Within a test, `remove` is indented, and takes off a modifier.
        links.changes_others |= text.starts_with("remove ") || text.contains("\nremove ");
        links
    }
}
