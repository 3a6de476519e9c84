//! The game: its own structs, and the `Facts` that the rules read from them.

use crate::rules::{Effect, Facts, Item, Race, Rules};

/// An edit can make both fighters nearly immortal.
const MOST_BLOWS: usize = 50;

struct Fighter {
    name: &'static str,
    race: Race,
    items: Vec<Item>,
    wounds: i32,
}

/// One fighter, as it faces another.
struct Facing<'a> {
    fighter: &'a Fighter,
    foe: &'a Fighter,
}

impl Facts for Facing<'_> {
    fn equipped(&self, item: Item) -> Option<u32> {
        Some(self.fighter.items.iter().map(|&worn| u32::from(worn == item)).sum())
    }

    fn race(&self) -> Option<Race> {
        Some(self.fighter.race)
    }

    fn foe_race(&self) -> Option<Race> {
        Some(self.foe.race)
    }

    fn wounds(&self) -> Option<i32> {
        Some(self.fighter.wounds)
    }
}

/// The story of one fight, a line for each blow.
pub fn fight(rules: &Rules) -> Vec<String> {
    let items = vec![Item::OakShield, Item::TowerShield, Item::RingOfMight, Item::RingOfMight, Item::HolySymbol];
    let mut attacker = Fighter { name: "The knight", race: Race::Human, items, wounds: 0 };
    let mut defender = Fighter { name: "The demon", race: Race::Demon, items: Vec::new(), wounds: 0 };
    let mut story = Vec::new();
    for _ in 0..MOST_BLOWS {
        let attack = Facing { fighter: &attacker, foe: &defender };
        let defence = rules.amounts(&Facing { fighter: &defender, foe: &attacker });
        let stopped = defence[Effect::Armor].clamp(0, 100);
        let blow = rules.amount(Effect::Damage, &attack).saturating_mul(100 - stopped) / 100;
        let reasons: Vec<_> = rules.explain(Effect::Damage, &attack).map(|part| part.to_string()).collect();
        story.push(format!("{} hits for {blow} ({}; {stopped}% stopped).", attacker.name, reasons.join(", ")));

        defender.wounds = defender.wounds.saturating_add(blow);
        if defender.wounds >= defence[Effect::Health] {
            story.push(format!("{} wins.", attacker.name));
            break;
        }
        std::mem::swap(&mut attacker, &mut defender);
    }
    story
}

#[test]
fn the_knight_wins_with_the_fourth_blow() {
    let story = fight(&Rules::BUILT_IN);
    assert_eq!(story[0], "The knight hits for 31 (+21 Strength, +50% Holy wrath; 0% stopped).");
    assert_eq!(story[3], "The demon hits for 22 (+24 Strength, x1.25 Frenzy; 25% stopped).");
    assert_eq!(story[7..], ["The knight wins."]);
}
