//! The server, as an editor meets it.

mod dialects;
mod disk;
mod editor;
mod finding;
mod freeciv;
mod freeciv_rename;
mod language;
mod positions;
mod samples;
mod session;
mod text;
