//! A unit's damage, with no branch. Each unit has a row of small numbers, which the compiler adds up in vectors.

use std::array;
use std::fs;

use anyhow::Context;
use effects_runtime::{Kind, Set};
use games_benchmark::GAMES;
use games_benchmark::aoe2::rules::{Class, Line, Rules, Tech, Unit};
use games_benchmark::aoe2::{Soldier, UnitAgainstUnit};

use super::ByHand;

/// The classes, and one more to fill a vector.
const LANES: usize = 16;
/// No upgrade makes up for these, so a class that either side lacks comes to nothing.
const NO_ATTACK: i16 = -1000;
const NO_ARMOUR: i16 = 1000;

pub struct Stats {
    attack: [i16; LANES],
    armour: [i16; LANES],
    /// The upgrades that it gains from, as a mask of [`Tech`]s.
    upgrades: u32,
    /// Where the three upgrades of its armour start in that mask.
    armour_upgrades: u32,
}

#[derive(Clone, Copy)]
pub struct Fighter {
    unit: Unit,
    researched: u32,
}

impl ByHand for UnitAgainstUnit {
    type World = (Box<[Stats; Unit::ALL.len()]>, Vec<Fighter>);

    fn world(&self) -> anyhow::Result<Self::World> {
        let (attack, armour) = (grid("attack.csv", NO_ATTACK)?, grid("armour.csv", NO_ARMOUR)?);
        let stats = array::from_fn(|unit| stats(Unit::ALL[unit], attack[unit], armour[unit]));
        let fighter = |soldier: &Soldier| Fighter { unit: soldier.unit, researched: mask(soldier.researched) };
        Ok((Box::new(stats), self.soldiers.iter().map(fighter).collect()))
    }

    fn pass_by_hand(&self, (stats, fighters): &mut Self::World, mut take: impl FnMut(i64)) {
        for &(attacker, foe) in &self.fights {
            take(damage(stats, fighters[attacker], fighters[foe]).into());
        }
    }
}

#[inline]
fn damage(stats: &[Stats; Unit::ALL.len()], attacker: Fighter, foe: Fighter) -> i16 {
    let (own, other) = (&stats[attacker.unit as usize], &stats[foe.unit as usize]);
    let has = |tech: Tech| i16::from(attacker.researched & own.upgrades & 1 << tech as u32 != 0);
    let melee = has(Tech::Forging) + has(Tech::IronCasting) + 2 * has(Tech::BlastFurnace);
    let pierce = has(Tech::Fletching) + has(Tech::BodkinArrow) + has(Tech::Bracer) + has(Tech::Chemistry);

    let armours = (foe.researched & other.upgrades) >> other.armour_upgrades;
    let [first, second, third] = [1, 2, 4].map(|bit| i16::from(armours & bit != 0));

    let mut upgraded = [0; LANES];
    upgraded[Class::Melee as usize] = melee - (first + second + third);
    upgraded[Class::Pierce as usize] = pierce - (first + second + 2 * third);
    let through = |class: usize| (own.attack[class] - other.armour[class] + upgraded[class]).max(0);
    (0..LANES).map(through).sum::<i16>().clamp(1, 999)
}

fn stats(unit: Unit, attack: [i16; LANES], armour: [i16; LANES]) -> Stats {
    let line = Rules::BUILT_IN.row(unit).line;
    let weapons: &[Tech] = match line {
        Line::Foot | Line::Rider => &[Tech::Forging, Tech::IronCasting, Tech::BlastFurnace],
        Line::Bow | Line::MountedBow => &[Tech::Fletching, Tech::BodkinArrow, Tech::Bracer, Tech::Chemistry],
        _ if unit == Unit::Scorpion => &[Tech::Chemistry],
        _ => &[],
    };
    let first_armour = match line {
        Line::Foot => Some(Tech::ScaleMail),
        Line::Rider => Some(Tech::ScaleBarding),
        Line::Bow | Line::Gun | Line::MountedBow => Some(Tech::PaddedArcherArmour),
        Line::Engine => None,
    };
    let armour_upgrades = first_armour.unwrap_or(Tech::ScaleMail) as u32;
    let upgrades = mask(weapons.iter().copied().collect()) | first_armour.map_or(0, |_| 0b111 << armour_upgrades);
    Stats { attack, armour, upgrades, armour_upgrades }
}

fn mask(techs: Set<Tech>) -> u32 {
    techs.iter().fold(0, |mask, tech| mask | 1 << tech.index())
}

/// A spreadsheet with a row for each unit and a column for each class.
fn grid(file: &str, blank: i16) -> anyhow::Result<Vec<[i16; LANES]>> {
    let text = fs::read_to_string(format!("{GAMES}/aoe2/{file}"))?;
    let mut rows = text.lines().map(|line| line.split(','));
    let classes = rows.next().context("a header is missing")?.skip(1).map(str::parse);
    let classes: Vec<Class> = classes.collect::<Result<_, _>>()?;
    let mut grid = vec![[blank; LANES]; Unit::ALL.len()];
    for mut cells in rows {
        let unit: Unit = cells.next().unwrap_or_default().parse()?;
        for (class, cell) in classes.iter().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            grid[unit.index()][class.index()] = cell.parse()?;
        }
    }
    Ok(grid)
}
