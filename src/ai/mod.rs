//! The computer players: what they build, and where they send their units.

mod orders;
mod projects;
mod worth;
