//! What a lowering has parsed, for a check of the whole ruleset to go on with.

use super::modern::Version;
use super::real_games::RealGames;
use crate::syntax::{Document, Flavor, Reader};

#[derive(Debug, Default)]
pub struct Kept {
    pub reader: Reader,
    /// `None` unless the dialect is one of Freeciv's.
    pub games: Option<RealGames>,
    /// `None` unless the dialect is one of Freeciv's.
    pub flavor: Option<Flavor>,
    /// `None` for 2.0 too.
    pub version: Option<Version>,
    /// Each under the name that the engine knows it by, such as `effects.ruleset`. No key is left unread.
    pub documents: Vec<(&'static str, Document)>,
}
