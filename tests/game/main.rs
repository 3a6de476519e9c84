//! The example game: what each effect does, and whole matches.

mod command;
mod each_effect;
mod effects_page;
mod matches;
mod orders;
mod scene;
mod strictness;
