//! The files of a ruleset, each parsed once.

use effects_core::diagnostic::{Problem, Report};
use effects_core::source::{ReadError, Sources};
use effects_freeciv::dialect::Kept;
use effects_freeciv::dialect::modern::Version;
use effects_freeciv::syntax::Document;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum File {
    Actions,
    Buildings,
    Cities,
    Effects,
    Game,
    Governments,
    Nations,
    Styles,
    Techs,
    Terrain,
    Units,
}

impl File {
    pub const ALL: [Self; 11] = [
        Self::Actions,
        Self::Buildings,
        Self::Cities,
        Self::Effects,
        Self::Game,
        Self::Governments,
        Self::Nations,
        Self::Styles,
        Self::Techs,
        Self::Terrain,
        Self::Units,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Actions => "actions.ruleset",
            Self::Buildings => "buildings.ruleset",
            Self::Cities => "cities.ruleset",
            Self::Effects => "effects.ruleset",
            Self::Game => "game.ruleset",
            Self::Governments => "governments.ruleset",
            Self::Nations => "nations.ruleset",
            Self::Styles => "styles.ruleset",
            Self::Techs => "techs.ruleset",
            Self::Terrain => "terrain.ruleset",
            Self::Units => "units.ruleset",
        }
    }

    /// Whether the engine of `version` reads it. `None` stands for 2.0.
    pub fn is_in(self, version: Option<Version>) -> bool {
        match self {
            Self::Actions => version >= Some(Version::V3_2),
            Self::Effects => version.is_some(),
            Self::Styles => version >= Some(Version::V2_6),
            _ => true,
        }
    }
}

#[derive(Debug)]
pub struct Files {
    documents: [Option<Document>; File::ALL.len()],
    is_fragment: bool,
}

impl Files {
    /// Reads the files that the lowering had no use for. `None` if the dialect is not Freeciv's, or a limit is passed.
    pub(crate) fn read(kept: Kept, sources: &mut Sources, report: &mut Report) -> Option<Self> {
        let Kept { mut reader, flavor, version, mut documents, .. } = kept;
        let flavor = flavor?;
        let documents = File::ALL.map(|file| {
            if let Some(position) = documents.iter().position(|(name, _)| *name == file.name()) {
                return Some(documents.swap_remove(position).1);
            }
            match file.is_in(version).then(|| sources.find_sibling(file.name()))? {
                Ok(id) => Some(reader.read(sources, id, flavor, &mut Report::default())),
                Err(ReadError::Missing { .. }) => None,
                Err(error) => {
                    let mut document = Document { is_refused: true, ..Document::default() };
                    document.log.problems.push(Problem::unreadable(None, file.name(), &error));
                    Some(document)
                }
            }
        });
        if let Some(refusal) = reader.take_refusal() {
            report.refuse(refusal);
            return None;
        }
        let wanted = File::ALL.into_iter().filter(|file| file.is_in(version)).count();
        let found = documents.iter().flatten().count();
        // Rules from a file of another name are not those that the engine would load with the rest.
        let rules = documents[File::Effects as usize].as_ref().and_then(|rules| rules.log.file);
        let has_other_rules = rules.is_some_and(|rules| !sources[rules].path.ends_with(File::Effects.name()));
        let is_fragment = documents[File::Game as usize].is_none() || found * 2 <= wanted || has_other_rules;
        Some(Self { documents, is_fragment })
    }

    /// `None` if the file is not there.
    pub fn document(&self, file: File) -> Option<&Document> {
        self.documents[file as usize].as_ref()
    }

    /// Whether the file is there, with all its includes.
    pub fn is_complete(&self, file: File) -> bool {
        self.document(file).is_some_and(|document| !document.is_refused && document.log.missing_includes.is_empty())
    }

    /// Whether it also has no mistake of syntax, so that what is not found in it is not there.
    pub(crate) fn is_read_in_full(&self, file: File) -> bool {
        let is_sound = |document: &Document| !document.log.problems.iter().any(|problem| problem.is_error);
        self.is_complete(file) && self.document(file).is_some_and(is_sound)
    }

    /// The files that are there.
    pub fn documents(&self) -> impl Iterator<Item = (File, &Document)> {
        File::ALL.into_iter().filter_map(|file| Some((file, self.document(file)?)))
    }

    /// Whether this is only a part of a ruleset. A whole one has game.ruleset and most of the other files.
    pub fn is_fragment(&self) -> bool {
        self.is_fragment
    }
}
