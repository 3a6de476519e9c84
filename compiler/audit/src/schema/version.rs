//! One version's sections and keys.

use effects_freeciv::dialect::modern::Version;
use effects_freeciv::syntax::Section;

use super::files;
use super::key::Key;
use super::kind::Kind;
use crate::files::File;

#[derive(Debug)]
pub struct Schema {
    pub layouts: Vec<Layout>,
}

/// A kind of section, with the keys that it has in one version.
#[derive(Debug)]
pub struct Layout {
    pub file: File,
    pub kind: &'static Kind,
    /// Each under its name, with any pattern spelt out.
    pub keys: Vec<(String, &'static Key)>,
}

impl Schema {
    /// `None` for the versions before 3.0, which are not described.
    pub fn of(version: Version) -> Option<Self> {
        if version < Version::V3_0 {
            return None;
        }
        let files = File::ALL.into_iter().filter(|file| file.is_in(Some(version)));
        let kinds = files.flat_map(|file| files::kinds(file, version).map(move |kind| (file, kind)));
        let layouts = kinds.filter(|(_, kind)| kind.versions().contains(&version)).map(|(file, kind)| {
            let keys = kind.keys().filter(|key| key.versions().contains(&version));
            Layout { file, kind, keys: keys.flat_map(|key| key.names().map(move |name| (name, key))).collect() }
        });
        Some(Self { layouts: layouts.collect() })
    }

    pub fn layouts(&self, file: File) -> impl Iterator<Item = &Layout> + Clone {
        self.layouts.iter().filter(move |layout| layout.file == file)
    }

    /// `None` if the engine does not read the section.
    pub fn layout(&self, file: File, section: &Section) -> Option<&Layout> {
        self.layouts(file).find(|layout| layout.kind.naming.fits(&section.name))
    }
}

impl Layout {
    /// `None` if the engine does not read the key.
    pub fn key(&self, name: &str) -> Option<&'static Key> {
        let is_numbered = |known: &str| {
            let number = known.strip_suffix('#').and_then(|stem| name.strip_prefix(stem));
            number.is_some_and(|number| number.parse::<u8>().is_ok())
        };
        let found = self.keys.iter().find(|(known, _)| known == name);
        found.or_else(|| self.keys.iter().find(|(known, _)| is_numbered(known))).map(|&(_, key)| key)
    }
}
