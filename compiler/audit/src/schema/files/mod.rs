//! The kinds of section in each file.

mod actions;
mod buildings;
mod cities;
mod common;
mod effects;
mod game;
mod governments;
mod nations;
mod styles;
mod techs;
mod terrain;
mod units;

use effects_freeciv::dialect::modern::Version;

use super::kind::Kind;
use crate::files::File;

pub(super) fn kinds(file: File, version: Version) -> impl Iterator<Item = &'static Kind> {
    let own = match file {
        File::Actions => actions::KINDS,
        File::Buildings => buildings::KINDS,
        File::Cities => cities::KINDS,
        File::Effects => effects::KINDS,
        File::Game => game::KINDS,
        File::Governments => governments::KINDS,
        File::Nations => nations::KINDS,
        File::Styles => styles::KINDS,
        File::Techs => techs::KINDS,
        File::Terrain => terrain::KINDS,
        File::Units => units::KINDS,
    };
    let has_actions = file == File::Game && !File::Actions.is_in(Some(version));
    [&common::DATAFILE].into_iter().chain(own).chain(if has_actions { actions::KINDS } else { &[] })
}
