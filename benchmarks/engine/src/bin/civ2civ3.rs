//! The benchmark, around Freeciv 3.2's civ2civ3.

mod rules {
    effects_macros::effects!("../../../shared/corpus/3.2/civ2civ3", allow = [warnings]);
}

include!("../program.rs");
