//! One file of a ruleset, as an asset.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy_app::App;
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetApp, AssetLoader, AssetPath, AssetServer, Assets, Handle, LoadContext};
use bevy_reflect::TypePath;

#[derive(Asset, TypePath, Debug)]
pub(super) struct RulesFile(Arc<[u8]>);

/// It is chosen by its asset's type. It claims no extension, so a game's own loader of `.csv` keeps working.
#[derive(TypePath)]
struct RulesFileLoader;

impl AssetLoader for RulesFileLoader {
    type Asset = RulesFile;
    type Settings = ();
    type Error = io::Error;

    async fn load(&self, reader: &mut dyn Reader, (): &(), _: &mut LoadContext<'_>) -> io::Result<RulesFile> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(RulesFile(bytes.into()))
    }
}

/// Registers the asset, unless the plugin of another ruleset has.
pub(super) fn register(app: &mut App) {
    assert!(app.world().contains_resource::<AssetServer>(), "add `AssetPlugin` before an `EffectsPlugin` with files");
    if !app.world().contains_resource::<Assets<RulesFile>>() {
        app.init_asset::<RulesFile>().register_asset_loader(RulesFileLoader);
    }
}

/// A file that the rules asked for. Bevy reloads it while its handle lives, even if it was missing at first.
#[derive(Clone, Debug)]
pub(super) struct Watched {
    handle: Handle<RulesFile>,
    pub(super) contents: Option<Arc<[u8]>>,
}

impl Watched {
    pub(super) fn new(name: &Path, roots: &[PathBuf], server: &AssetServer) -> Self {
        Self { handle: server.load(asset_path(name, roots)), contents: None }
    }

    pub(super) fn is_on_its_way(&self, server: &AssetServer) -> bool {
        self.contents.is_none() && server.load_state(&self.handle).is_loading()
    }

    /// Takes the asset's latest bytes, and says whether they differ from the last.
    pub(super) fn refresh(&mut self, assets: &Assets<RulesFile>) -> bool {
        let Some(RulesFile(latest)) = assets.get(&self.handle) else { return false };
        let last = self.contents.replace(Arc::clone(latest));
        last.is_none_or(|last| !Arc::ptr_eq(&last, latest) && last != *latest)
    }
}

/// What the compiler calls an asset. A named source is a first folder: `mods://axes.rules` is in the folder `mods:`.
pub(super) fn name_of(path: &AssetPath) -> PathBuf {
    match path.source().as_str() {
        Some(source) => Path::new(&format!("{source}:")).join(path.path()),
        None => path.path().to_owned(),
    }
}

/// The reverse. A ruleset reaches only the sources of `roots`, which are the files that the game named.
fn asset_path(name: &Path, roots: &[PathBuf]) -> AssetPath<'static> {
    let mut parts = name.iter();
    let first = parts.next().filter(|first| roots.iter().any(|root| root.starts_with(first)));
    match first.and_then(|first| first.to_str()?.strip_suffix(':')) {
        Some(source) => AssetPath::from_path_buf(parts.as_path().to_owned()).with_source(source.to_owned()),
        None => AssetPath::from_path_buf(name.to_owned()),
    }
}
