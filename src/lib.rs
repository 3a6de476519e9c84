//! A small civilisation game whose building effects are compiled by `effects`.

/// The compiled rules.
pub mod rules {
    include!(concat!(env!("OUT_DIR"), "/buildings.rs"));
}
