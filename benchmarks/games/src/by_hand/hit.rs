//! A hit's damage. It follows only the damage that is there, along only the conversions that there are.

use std::array;

use effects_runtime::Kind;
use games_benchmark::exile::Hit;
use games_benchmark::exile::rules::{Element, Rules, Skill, Tag};

use super::ByHand;
use super::affixes::{Affix, Hero, Multipliers, Tags, bit, heroes, tags};

const ELEMENTS: usize = Element::ALL.len();
const ELEMENT_TAGS: [Tags; ELEMENTS] = [
    bit(Tag::Physical),
    bit(Tag::Lightning) | bit(Tag::Elemental),
    bit(Tag::Cold) | bit(Tag::Elemental),
    bit(Tag::Fire) | bit(Tag::Elemental),
    bit(Tag::Chaos),
];
const MILLION: i64 = 1_000_000;

#[derive(Clone, Copy)]
pub struct Gem {
    tags: Tags,
    element: Element,
    damage: i32,
}

impl ByHand for Hit {
    type World = ([Gem; Skill::ALL.len()], Vec<Hero>);

    fn world(&self) -> anyhow::Result<Self::World> {
        let gems = array::from_fn(|skill| {
            let row = Rules::BUILT_IN.row(Skill::ALL[skill]);
            Gem { tags: tags(row.tags), element: row.element, damage: row.damage }
        });
        Ok((gems, heroes(&self.characters)))
    }

    fn pass_by_hand(&self, (gems, heroes): &mut Self::World, mut take: impl FnMut(i64)) {
        for &(hero, skill) in &self.hits {
            hit(&heroes[hero], gems[skill.index()]).into_iter().for_each(&mut take);
        }
    }
}

/// What one pass over the affixes finds.
#[derive(Default)]
struct Offence {
    increases: [(Tags, i32); 16],
    increase_count: usize,
    more: Multipliers,
    /// The percentage that goes from one element to another.
    converted: [[i32; ELEMENTS]; ELEMENTS],
    leaving: [i32; ELEMENTS],
}

#[inline]
fn hit(hero: &Hero, gem: Gem) -> [i64; ELEMENTS] {
    let (mut offence, mut flat) = (Offence::default(), [0; ELEMENTS]);
    flat[gem.element as usize] = gem.damage;
    for &affix in &hero.affixes {
        match affix {
            Affix::Increased(wanted, roll) => {
                offence.increases[offence.increase_count] = (wanted, roll);
                offence.increase_count += 1;
            }
            Affix::More(wanted, roll) if gem.tags & wanted == wanted => offence.more.insert(100 + roll),
            Affix::AttackFire(roll) if gem.tags & bit(Tag::Attack) != 0 => flat[Element::Fire as usize] += roll,
            Affix::Converted(old, new, roll) => {
                offence.converted[old as usize][new as usize] += roll;
                offence.leaving[old as usize] += roll;
            }
            _ => {}
        }
    }
    let mut dealt = [0; ELEMENTS];
    if (0..ELEMENTS).all(|element| flat[element] == 0 || offence.leaving[element] == 0) {
        for element in (0..ELEMENTS).filter(|&element| flat[element] != 0) {
            dealt[element] = (offence.damage(gem.tags | ELEMENT_TAGS[element], flat[element]) + MILLION / 2) / MILLION;
        }
        return dealt;
    }
    // Every share is a whole number of these parts.
    let whole: i64 = offence.leaving[..ELEMENTS - 1].iter().map(|&leaving| i64::from(leaving.max(100))).product();
    let mut totals = [0; ELEMENTS];
    for element in (0..ELEMENTS).filter(|&element| flat[element] != 0) {
        offence.follow(element, gem.tags, flat[element], whole, &mut totals);
    }
    for element in (0..ELEMENTS).filter(|&element| totals[element] != 0) {
        let millionths = i64::try_from(totals[element] / i128::from(whole)).unwrap_or(i64::MAX);
        let kept = millionths * i64::from((100 - offence.leaving[element]).max(0)) / 100;
        dealt[element] = (kept + MILLION / 2) / MILLION;
    }
    dealt
}

impl Offence {
    /// In millionths.
    #[inline]
    fn damage(&self, tags: Tags, flat: i32) -> i64 {
        let increases = self.increases[..self.increase_count].iter();
        let increased: i32 = increases.map(|&(wanted, roll)| roll * i32::from(tags & wanted == wanted)).sum();
        self.more.times(i64::from(flat) * i64::from(100 + increased) * (MILLION / 100))
    }

    /// Adds a share of some flat damage to an element's total, and passes on what is converted.
    fn follow(&self, element: usize, tags: Tags, flat: i32, share: i64, totals: &mut [i128; ELEMENTS]) {
        let tags = tags | ELEMENT_TAGS[element];
        totals[element] += i128::from(self.damage(tags, flat)) * i128::from(share);
        if self.leaving[element] == 0 {
            return;
        }
        let percent = share / i64::from(self.leaving[element].max(100));
        for (new, &converted) in self.converted[element].iter().enumerate().skip(element + 1) {
            if converted != 0 {
                self.follow(new, tags, flat, percent * i64::from(converted), totals);
            }
        }
    }
}
