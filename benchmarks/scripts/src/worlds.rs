//! The workloads as plain tables. A value of a kind is its name, and a position counts from 1.

use std::fmt::Debug;
use std::fs;

use effects_runtime::{Kind, Set};
use games_benchmark::exile::rules::{Modifier, Skill};
use games_benchmark::{GAMES, aoe2, exile};
use mlua::{IntoLua, Lua, Table, Value};

use crate::race::{Script, Scripted};

/// A table with these fields.
macro_rules! record {
    ($lua:expr, $($field:ident: $value:expr),*) => {
        $lua.create_table_from([$((stringify!($field), $value.into_lua($lua)?)),*])
    };
}

impl Scripted for aoe2::UnitAgainstUnit {
    const SCRIPT: Script = Script::Aoe2;

    fn world(&self, lua: &Lua) -> anyhow::Result<Table> {
        let (attack, armour) = (grid(lua, "attack.csv")?, grid(lua, "armour.csv")?);
        let units = list(lua, aoe2::rules::Unit::ALL, |&unit| {
            let (line, unit) = (name(aoe2::rules::Rules::BUILT_IN.row(unit).line), name(unit));
            let (attack, armour) = (attack.get::<Value>(&*unit)?, armour.get::<Value>(&*unit)?);
            record!(lua, name: unit, line: line, attack: attack, armour: armour)
        })?;
        let soldiers = list(
            lua,
            &self.soldiers,
            |soldier| record!(lua, unit: name(soldier.unit), researched: names(soldier.researched)),
        )?;
        let (attackers, foes): (Vec<_>, Vec<_>) = self.fights.iter().map(|&(own, foe)| (own + 1, foe + 1)).unzip();
        Ok(record!(lua, units: units, soldiers: soldiers, attackers: attackers, foes: foes)?)
    }
}

impl Scripted for exile::Sheet {
    const SCRIPT: Script = Script::Exile;

    fn world(&self, lua: &Lua) -> anyhow::Result<Table> {
        let order: Vec<_> = self.order.iter().map(|position| position + 1).collect();
        Ok(record!(lua, characters: characters(lua, &self.characters)?, order: order)?)
    }
}

impl Scripted for exile::Hit {
    const SCRIPT: Script = Script::Exile;

    fn world(&self, lua: &Lua) -> anyhow::Result<Table> {
        let skills = list(lua, Skill::ALL, |&skill| {
            let row = exile::rules::Rules::BUILT_IN.row(skill);
            record!(lua, tags: names(row.tags), element: name(row.element), damage: row.damage)
        })?;
        let (order, used): (Vec<_>, Vec<_>) =
            self.hits.iter().map(|&(own, skill)| (own + 1, skill.index() + 1)).unzip();
        Ok(record!(lua, characters: characters(lua, &self.characters)?, order: order, skills: skills, used: used)?)
    }
}

/// By unit and then by class, the cells of a spreadsheet that are not empty.
fn grid(lua: &Lua, file: &str) -> anyhow::Result<Table> {
    let (text, grid) = (fs::read_to_string(format!("{GAMES}/aoe2/{file}"))?, lua.create_table()?);
    let mut rows = text.lines().map(|line| line.split(','));
    let classes: Vec<_> = rows.next().into_iter().flatten().skip(1).collect();
    for mut cells in rows {
        let (unit, row) = (cells.next().unwrap_or_default().parse::<aoe2::rules::Unit>()?, lua.create_table()?);
        for (&class, cell) in classes.iter().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            row.set(class, cell.parse::<i32>()?)?;
        }
        grid.set(name(unit), row)?;
    }
    Ok(grid)
}

fn characters(lua: &Lua, characters: &[exile::Character]) -> mlua::Result<Table> {
    list(lua, characters, |character| {
        let modifiers = list(lua, character.modifiers.iter(), |one| modifier(lua, one.modifier(), one.stacks()))?;
        record!(lua, level: character.level, modifiers: modifiers)
    })
}

/// Its `roll` is its one number. For a modifier that has none, or stacks, that is its stacks.
fn modifier(lua: &Lua, modifier: Modifier, stacks: i32) -> mlua::Result<Table> {
    let table = match modifier {
        Modifier::Healthy { roll }
        | Modifier::Azure { roll }
        | Modifier::OfTheBrute { roll }
        | Modifier::Plated { roll }
        | Modifier::Blurred { roll }
        | Modifier::Precise { roll }
        | Modifier::Sheltered { roll }
        | Modifier::Fortified { roll }
        | Modifier::Searing { roll }
        | Modifier::Controlled { roll }
        | Modifier::Flaming { roll }
        | Modifier::Vast { roll }
        | Modifier::Poison { hit: roll }
        | Modifier::Ignite { hit: roll } => record!(lua, roll: roll),
        Modifier::Warding { against, roll } | Modifier::Purity { against, roll } => {
            record!(lua, roll: roll, element: name(against))
        }
        Modifier::Increased { wanted, roll } => record!(lua, roll: roll, tags: names(wanted)),
        Modifier::Conversion { what, into, roll } => record!(lua, roll: roll, element: name(what), into: name(into)),
        Modifier::Restless | Modifier::FrenzyCharge { .. } | Modifier::EnduranceCharge { .. } => {
            record!(lua, roll: stacks)
        }
    }?;
    table.set("name", name(modifier))?;
    Ok(table)
}

fn list<T>(
    lua: &Lua,
    items: impl IntoIterator<Item = T>,
    mut table: impl FnMut(T) -> mlua::Result<Table>,
) -> mlua::Result<Table> {
    let list = lua.create_table()?;
    items.into_iter().try_for_each(|item| list.raw_push(table(item)?))?;
    Ok(list)
}

/// That of an enum's variant.
fn name(value: impl Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphanumeric).collect()
}

fn names<K: Kind + Debug>(set: Set<K>) -> Vec<String> {
    set.iter().map(name).collect()
}
