//! A unit's damage, with no branch. Each unit has a row of small numbers, which the compiler adds up in vectors.

use std::{array, fs, mem};

use anyhow::Context;
use effects_runtime::{Kind, Set};
use games_benchmark::GAMES;
use games_benchmark::aoe2::rules::{Class, Line, Rules, Tech, Unit};
use games_benchmark::aoe2::{Soldier, UnitAgainstUnit};

use super::ByHand;

/// The classes, and one more to fill a vector.
const LANES: usize = 16;
/// Added to every attack and armour, so that none is negative.
const BIAS: i16 = 10;
/// No upgrade makes up for these, so a class that either side lacks comes to nothing.
const NO_ATTACK: u8 = 0;
const NO_ARMOUR: u8 = u8::MAX;

pub struct Stats {
    /// In melee and against piercing, which upgrades change.
    attack: [u8; 2],
    armour: [u8; 2],
    /// In the other classes.
    bonus_attack: [u8; LANES],
    bonus_armour: [u8; LANES],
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

#[inline(always)]
#[expect(clippy::inline_always, reason = "the game's loop is to pay for no call")]
fn damage(stats: &[Stats; Unit::ALL.len()], attacker: Fighter, foe: Fighter) -> u32 {
    let (own, other) = (&stats[attacker.unit as usize], &stats[foe.unit as usize]);
    let has = |tech: Tech| u32::from(attacker.researched & own.upgrades & 1 << tech as u32 != 0);
    let melee = has(Tech::Forging) + has(Tech::IronCasting) + 2 * has(Tech::BlastFurnace);
    let pierce = has(Tech::Fletching) + has(Tech::BodkinArrow) + has(Tech::Bracer) + has(Tech::Chemistry);

    let armours = (foe.researched & other.upgrades) >> other.armour_upgrades;
    let [first, second, third] = [1, 2, 4].map(|bit| u32::from(armours & bit != 0));

    let through = |class: usize, attack: u32, armour: u32| {
        (u32::from(own.attack[class]) + attack).saturating_sub(u32::from(other.armour[class]) + armour)
    };
    let bonuses: [u8; LANES] =
        array::from_fn(|class| own.bonus_attack[class].saturating_sub(other.bonus_armour[class]));
    let bonus: u32 = bonuses.into_iter().map(u32::from).sum();
    (through(0, melee, first + second + third) + through(1, pierce, first + second + 2 * third) + bonus).clamp(1, 999)
}

fn stats(unit: Unit, mut bonus_attack: [u8; LANES], mut bonus_armour: [u8; LANES]) -> Stats {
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
    let main = [Class::Melee, Class::Pierce];
    let attack = main.map(|class| mem::replace(&mut bonus_attack[class.index()], NO_ATTACK));
    let armour = main.map(|class| mem::replace(&mut bonus_armour[class.index()], NO_ARMOUR));
    Stats { attack, armour, bonus_attack, bonus_armour, upgrades, armour_upgrades }
}

fn mask(techs: Set<Tech>) -> u32 {
    techs.iter().fold(0, |mask, tech| mask | 1 << tech.index())
}

/// A spreadsheet with a row for each unit and a column for each class.
fn grid(file: &str, blank: u8) -> anyhow::Result<Vec<[u8; LANES]>> {
    let text = fs::read_to_string(format!("{GAMES}/aoe2/{file}"))?;
    let mut rows = text.lines().map(|line| line.split(','));
    let classes = rows.next().context("a header is missing")?.skip(1).map(str::parse);
    let classes: Vec<Class> = classes.collect::<Result<_, _>>()?;
    let mut grid = vec![[blank; LANES]; Unit::ALL.len()];
    for mut cells in rows {
        let unit: Unit = cells.next().unwrap_or_default().parse()?;
        for (class, cell) in classes.iter().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            grid[unit.index()][class.index()] = (cell.parse::<i16>()? + BIAS).try_into()?;
        }
    }
    Ok(grid)
}
