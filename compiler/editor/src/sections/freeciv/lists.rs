//! Where a ruleset declares the names of each list.

use effects_audit::File;
use effects_audit::schema::{self, Defined};
use effects_freeciv::dialect::modern::{Version, catalogue};

use crate::sections::site::Site;
use crate::sections::wanted::List;

pub(super) struct Homes {
    version: Option<Version>,
    /// What a name is called, its file, and how the names of its sections start.
    sections: Vec<(&'static str, File, &'static str)>,
    /// The same, with a table of `[control]`.
    tables: Vec<(&'static str, File, &'static str)>,
}

impl Homes {
    pub(super) fn new(version: Option<Version>) -> Self {
        let styles = if File::Styles.is_in(version) { File::Styles } else { File::Cities };
        let (mut sections, mut tables) = (vec![("city style", styles, "citystyle_")], Vec::new());
        sections.extend(version.is_none().then_some(("group", File::Buildings, "group_")));
        for list in schema::List::ALL {
            match list.defined() {
                Defined::Sections(file, prefix) => sections.push((list.what(), file, prefix)),
                Defined::Control(file, table, _) => tables.push((list.what(), file, table)),
                Defined::Nowhere => {}
            }
        }
        sections.extend(catalogue::lists().filter_map(|list| {
            let (name, prefix) = catalogue::declaring_sections(list)?;
            Some((list.definition().what, File::ALL.into_iter().find(|file| file.name() == name)?, prefix))
        }));
        Self { version, sections, tables }
    }

    pub(super) fn file_of(&self, list: &List) -> Option<File> {
        self.sections.iter().chain(&self.tables).find(|(what, ..)| *what == list.what).map(|&(_, file, _)| file)
    }

    pub(super) fn declared(&self, site: Site<'_>) -> Option<(List, bool)> {
        let Site { scope, key, column, .. } = site;
        let has_rule_names = self.version.is_some_and(Version::has_rule_names);
        match (scope.name, key, column) {
            ("control", _, "name") => {
                let (what, ..) = self.tables.iter().find(|&&(_, file, table)| (file, table) == (scope.home, key))?;
                Some((List::new(what), false))
            }
            ("flags", "names", "") if scope.home == File::Units => Some((List::new("unit flag"), false)),
            (_, "name" | "rule_name" | "terrain_name", "") if site.position == 0 => {
                let is_its =
                    |&&(_, file, prefix): &&(_, File, &str)| file == scope.home && scope.name.starts_with(prefix);
                let (what, ..) = self.sections.iter().find(is_its)?;
                // A `name` that differs from the `rule_name` is only what players see.
                let rule_name = has_rule_names.then(|| scope.value("rule_name")).flatten();
                let is_rule_name = rule_name.map_or(key != "rule_name", |rule_name| rule_name == site.name());
                is_rule_name.then(|| (List::new(what), true))
            }
            _ => None,
        }
    }
}
