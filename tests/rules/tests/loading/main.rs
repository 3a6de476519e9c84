//! Loading edited `.rules` files, and mods, into a game that was built from another.

mod edits;
mod mods;
mod refusals;

use effects_compiler::{Error, Loader};

mod caravan {
    effects_macros::effects!("rulesets/caravan.rules");
}

use caravan::{Good, Road, Rules, Target};

const BUILT: &str = include_str!("../../rulesets/caravan.rules");

/// The built text with each first part replaced by the second.
fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(BUILT.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "the rules have no `{old}`");
        text.replace(old, new)
    })
}

fn loader(text: &str) -> Loader {
    Loader::new("game/caravan.rules").without_disk().file("game/caravan.rules", text)
}

fn load(edits: &[(&str, &str)]) -> Result<Rules, Error> {
    loader(&edited(edits)).load().map(|loaded| loaded.rules)
}

fn trader() -> Target {
    let trader = Target::new().with_level(3).with_licences([Good::Tea, Good::Salt]);
    trader.with_load(Good::Tea, Road::Stone, 5).with_load(Good::Salt, Road::Stone, 5).with_load(
        Good::Silk,
        Road::Sand,
        7,
    )
}
