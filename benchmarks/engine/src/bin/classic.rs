//! The benchmark, around Freeciv 3.2's classic.

mod rules {
    effects_macros::effects!("../../../shared/corpus/3.2/classic", allow = [warnings]);
}

include!("../program.rs");
