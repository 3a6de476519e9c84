//! A small sound ruleset of each dialect. Each has a thing called "Old Wall", with help and a 15.

use std::fs;
use std::path::Path;

use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;

#[derive(Clone)]
pub struct Sample {
    pub name: &'static str,
    pub files: Vec<(String, Vec<u8>)>,
}

impl Sample {
    pub fn all() -> [Self; 4] {
        ["freeciv20", "freeciv25", "freeciv32", "own"].map(Self::named)
    }

    pub fn named(name: &'static str) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reading/samples").join(name);
        let read = |entry: fs::DirEntry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap());
        let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| read(entry.unwrap())).collect();
        files.sort();
        Self { name, files }
    }

    /// The sample with every file written again.
    pub fn saved<B: Into<Vec<u8>>>(&self, save: impl Fn(&str) -> B) -> Self {
        let save = |(name, bytes): &(String, Vec<u8>)| (name.clone(), save(str::from_utf8(bytes).unwrap()).into());
        Self { name: self.name, files: self.files.iter().map(save).collect() }
    }

    pub fn replacing(&self, old: &str, new: impl AsRef<[u8]>) -> Self {
        let replaced = self.saved(|text| text.split(old).map(str::as_bytes).collect::<Vec<_>>().join(new.as_ref()));
        assert!(replaced.files != self.files, "{} has no {old}", self.name);
        replaced
    }

    pub fn analyse(&self) -> Analysis {
        self.analyse_in("mine")
    }

    pub fn analyse_in(&self, folder: &str) -> Analysis {
        let root = self.write_to(folder);
        Analysis::new(folder.as_ref(), &Options::for_crate(root.path().into()))
    }

    /// A new folder, with the sample in its subfolder `folder`.
    pub fn write_to(&self, folder: &str) -> tempfile::TempDir {
        let paths: Vec<_> = self.files.iter().map(|(name, _)| format!("{folder}/{name}")).collect();
        let files = paths.iter().zip(&self.files).map(|(path, (_, bytes))| (path.as_str(), bytes));
        crate::folder(&files.collect::<Vec<_>>())
    }
}
