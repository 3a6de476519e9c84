//! Whole matches between the computer players.

use effects_runtime::Set;
use example_game::chronicle::Topic;
use example_game::game::Game;
use example_game::mechanics::city::Ledger;
use example_game::report::Report;
use example_game::rules::{Building, Effect};

type Sign = fn(&Ledger) -> bool;

/// The mechanics that leave no event, and how each shows in a city's accounts.
const QUIET_MECHANICS: [(&str, Sign); 8] = [
    ("corruption", |ledger| ledger.trade.lost > 0),
    ("waste", |ledger| ledger.shields.lost > 0),
    ("bonuses", |ledger| {
        [ledger.shields, ledger.trade, ledger.gold, ledger.luxury, ledger.science].iter().all(|output| output.bonus > 0)
    }),
    ("happiness", |ledger| ledger.mood.happy > 0),
    ("unhappiness", |ledger| ledger.mood.unhappy > 0),
    ("garrisons", |ledger| ledger.pressures.garrison > 0),
    ("units in the field", |ledger| ledger.pressures.in_the_field > 0),
    ("upkeep", |ledger| ledger.upkeep > 0),
];

#[test]
fn every_mechanic_happens_and_every_effect_is_built() {
    let mut topics = Topic::ALL.to_vec();
    let mut quiet = QUIET_MECHANICS.to_vec();
    let mut effects: Set<Effect> = Effect::ALL.iter().copied().collect();
    for seed in 1..=6 {
        let mut game = Game::new(seed);
        for turn in (10..=250).step_by(10) {
            game.play_until(turn);
            for city in game.state.cities() {
                let ledger = game.ledger(city);
                quiet.retain(|(_, shows)| !shows(&ledger));
                effects =
                    game.state.buildings(city).iter().map(Building::effects).fold(effects, |rest, given| rest - given);
            }
        }
        topics.retain(|&topic| game.chronicle.iter().all(|event| event.topic != topic));
        // These belong to buildings that never stand in a city, so their events are the proof.
        effects = effects - [Effect::ProdToGold, Effect::SsStructural, Effect::SsComponent, Effect::SsModule].into();
        if topics.is_empty() && quiet.is_empty() && effects.is_empty() {
            return;
        }
    }
    let quiet: Vec<_> = quiet.iter().map(|(name, _)| name).collect();
    panic!("no match had {topics:?} {quiet:?} {effects:?}");
}

#[test]
fn a_saved_match_goes_on_as_the_uninterrupted_one() {
    let (mut uninterrupted, mut resumed) = (Game::new(2), Game::new(2));
    uninterrupted.play_until(250);
    for turn in (0..=250).step_by(25) {
        resumed.play_until(turn);
        resumed = serde_json::from_str(&serde_json::to_string(&resumed).unwrap()).unwrap();
    }
    assert_eq!(Report(&resumed).to_string(), Report(&uninterrupted).to_string());
    assert!(resumed == uninterrupted, "the reports agree, but the games do not");
}
