//! Which files the rules come from, and the system that keeps up with them.

use std::collections::BTreeMap;
use std::fmt::{self, Debug};
use std::iter;
use std::marker::PhantomData;
use std::path::PathBuf;

use bevy_app::{App, PreUpdate};
use bevy_asset::{AssetPath, AssetServer, AssetTrackingSystems, Assets};
use bevy_ecs::prelude::*;
use effects_compiler::{Error, Loaded, Loader};
use effects_runtime::Load;

use super::bytes::{self, RulesFile, Watched, name_of};
use crate::rules::ActiveRules;
use crate::sets::EffectsSystems;

const LOG_TARGET: &str = "effects_bevy";

/// The assets that the [`ActiveRules`] are loaded from: a ruleset's main file, and any mods.
///
/// Give one to [`EffectsPlugin::with_files`](crate::EffectsPlugin::with_files). It is then a resource, which tells how
/// loading went. To change the mods of a running game, insert another.
///
/// With Bevy's feature `file_watcher`, the rules are loaded again when one of these files is saved, or a file or a
/// spreadsheet that they use. A mistake is logged, and the rules in use stay.
#[derive(Resource)]
pub struct RulesFiles<R: Send + Sync + 'static> {
    main: PathBuf,
    mods: Vec<PathBuf>,
    watched: BTreeMap<PathBuf, Watched>,
    is_loading: bool,
    error: Option<Error>,
    rules: PhantomData<R>,
}

impl<R: Send + Sync + 'static> RulesFiles<R> {
    /// The ruleset whose main file is the asset at `path`.
    #[must_use]
    pub fn new<'a>(path: impl Into<AssetPath<'a>>) -> Self {
        let main = name_of(&path.into());
        Self { main, mods: Vec::new(), watched: BTreeMap::new(), is_loading: true, error: None, rules: PhantomData }
    }

    /// Adds a mod: a further `.rules` file that changes the ruleset. The order of mods means nothing.
    ///
    /// A mod that replaces something must use its file, as in `use "../hero.rules"`. For such a path, another asset
    /// source counts as a folder at the top of the default one.
    #[must_use]
    pub fn with_mod<'a>(mut self, path: impl Into<AssetPath<'a>>) -> Self {
        self.mods.push(name_of(&path.into()));
        self.is_loading = true;
        self
    }

    /// Whether files are still on their way. Once they are not, the rules are in use or there is an [`error`](Self::error).
    #[must_use]
    pub fn is_loading(&self) -> bool {
        self.is_loading
    }

    /// Why the latest attempt to load failed, if it did.
    #[must_use]
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// Gives `None` while it waits for files. Only reading one tells which others it needs.
    fn try_to_load(&mut self, server: &AssetServer) -> Option<Result<Loaded<R>, Error>>
    where
        R: Load,
    {
        if self.watch(&self.roots(), server) || self.watched.values().any(|file| file.is_on_its_way(server)) {
            return None;
        }
        let mut loader = self.mods.iter().fold(Loader::new(&self.main).without_disk(), Loader::add_mod);
        for (name, file) in &self.watched {
            if let Some(contents) = &file.contents {
                loader = loader.file(name, contents);
            }
        }
        let outcome = loader.load();
        let missing = outcome.as_ref().map_or_else(Error::missing_files, |loaded: &Loaded<R>| &loaded.missing_files);
        (!self.watch(missing, server)).then_some(outcome)
    }

    /// Asks for some files, and says whether any was new.
    fn watch(&mut self, names: &[PathBuf], server: &AssetServer) -> bool {
        let (known, roots) = (self.watched.len(), self.roots());
        for name in names {
            self.watched.entry(name.clone()).or_insert_with(|| Watched::new(name, &roots, server));
        }
        self.watched.len() > known
    }

    fn roots(&self) -> Vec<PathBuf> {
        iter::once(&self.main).chain(&self.mods).cloned().collect()
    }
}

/// A clone names the same files and has loaded none, so inserting it loads its rules.
impl<R: Send + Sync + 'static> Clone for RulesFiles<R> {
    fn clone(&self) -> Self {
        Self { mods: self.mods.clone(), main: self.main.clone(), ..Self::new("") }
    }
}

impl<R: Send + Sync + 'static> Debug for RulesFiles<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("RulesFiles");
        fields.field("main", &self.main).field("mods", &self.mods);
        fields.field("is_loading", &self.is_loading).field("error", &self.error).finish_non_exhaustive()
    }
}

pub(crate) fn add<R: Load>(app: &mut App, files: RulesFiles<R>) {
    bytes::register(app);
    let system = reload::<R>.in_set(EffectsSystems::Load).after(AssetTrackingSystems);
    app.insert_resource(files).add_systems(PreUpdate, system);
}

fn reload<R: Load>(
    If(mut files): If<ResMut<RulesFiles<R>>>,
    server: Res<AssetServer>,
    assets: Res<Assets<RulesFile>>,
    mut rules: ResMut<ActiveRules<R>>,
) {
    let mut is_edited = false;
    for file in files.bypass_change_detection().watched.values_mut() {
        is_edited |= file.refresh(&assets);
    }
    if !is_edited && !files.is_loading {
        return;
    }
    let outcome = files.try_to_load(&server);
    files.is_loading = outcome.is_none();
    match outcome {
        None => {}
        Some(Ok(loaded)) => {
            for warning in &loaded.warnings {
                log::warn!(target: LOG_TARGET, "{warning}");
            }
            log::info!(target: LOG_TARGET, "loaded the rules from {}", files.main.display());
            files.watched.retain(|name, _| loaded.files.contains(name) || loaded.missing_files.contains(name));
            files.error = None;
            rules.0 = loaded.rules;
        }
        Some(Err(error)) => {
            log::error!(target: LOG_TARGET, "cannot load {}, so the rules in use stay:\n{error}", files.main.display());
            files.error = Some(error);
        }
    }
}
