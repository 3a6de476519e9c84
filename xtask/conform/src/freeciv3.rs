//! Games recorded from Freeciv 3.0 and 3.2, replayed through a game's own model and through `State`.

use effects_runtime::{CityId, PlayerId, Set};

use crate::game::{Game, Query, Question};
use crate::judge::Judge;
use crate::rules::{Building, Effect, Facts, State, Target};

pub fn check_game(json: &str, judge: &mut Judge) -> anyhow::Result<()> {
    let mut game: Game = serde_json::from_str(json)?;
    game.refresh();
    let replay = Replay::of(&game)?;
    for (index, question) in game.questions.iter().enumerate() {
        judge.query = index;
        let query = game.query(question);
        judge.amounts(Effect::ALL, &query, &question.expect);
        judge.compare("the amounts of a Target", &Effect::amounts(&Target::of(&query)), &Effect::amounts(&query));
        replay.check(&game, question, judge);
    }
    Ok(())
}

/// As much of a game as `State` models. It has no dead players, so those stay out of everything.
struct Replay {
    state: State,
    players: Vec<PlayerId>,
    cities: Vec<CityId>,
    /// The great wonders that had several owners. The records do not tell their past.
    changed_hands: Set<Building>,
}

impl Replay {
    fn of(game: &Game) -> anyhow::Result<Self> {
        let mut state = State::new();
        let players: Vec<_> = game.players.iter().map(|_| state.add_player()).collect();
        for tech in game.world.techs_ever_known {
            state.learn(players[0], tech);
            state.forget(players[0], tech);
        }
        for (&id, player) in players.iter().zip(&game.players).filter(|(_, player)| player.alive) {
            state.set_government(id, player.government);
            state.set_team(id, Some(player.team));
            for tech in player.techs {
                state.learn(id, tech);
            }
            for (other, &other_id) in players.iter().enumerate().filter(|&(_, &other_id)| other_id != id) {
                state.set_allied(id, other_id, game.players[other].alive && player.is_allied_with(other));
            }
        }
        let mut cities = Vec::new();
        for city in &game.cities {
            let id = state.add_city_on(players[city.owner], game.tiles[city.tile].continent.cast_unsigned());
            city.buildings.iter().try_for_each(|building| state.build(id, building))?;
            cities.push(id);
        }
        let (destroyed, mut changed_hands) = (game.world.destroyed_wonders, Set::new());
        let losers = players.iter().zip(&game.players).map(|(&id, player)| (id, player.lost_wonders));
        for (loser, wonders) in losers {
            let passed_on = wonders.iter().filter(|wonder| wonder.is_great_wonder()).collect::<Set<_>>() - destroyed;
            changed_hands |= passed_on | lose(&mut state, loser, wonders - passed_on)?;
        }
        let nobody = state.add_player();
        lose(&mut state, nobody, destroyed)?;
        Ok(Self { state, players, cities, changed_hands })
    }

    /// Compares the facts that `State` serves with the game's, for the question's city or else its player.
    fn check(&self, game: &Game, question: &Question, judge: &mut Judge) {
        let player = question.city.map(|city| game.cities[city].owner).or(question.player);
        if player.is_some_and(|player| !game.players[player].alive) {
            return;
        }
        let view = match (question.city, player) {
            (Some(city), _) => self.state.city(self.cities[city]),
            (None, Some(player)) => self.state.player(self.players[player]),
            (None, None) => self.state.world(),
        };
        let (player, city) = (player.map(|player| &game.players[player]), question.city.map(|city| &game.cities[city]));
        let query = Query { player, city, ..Query::about(game) };
        judge.compare("what State serves", &served(&view, self.changed_hands), &served(&query, self.changed_hands));
    }
}

/// Builds `wonders` in a city that is then destroyed, and returns those that cannot be built.
fn lose(state: &mut State, loser: PlayerId, wonders: Set<Building>) -> anyhow::Result<Set<Building>> {
    let ruin = state.add_city(loser);
    let refused = wonders.iter().filter(|&wonder| state.build(ruin, wonder).is_err()).collect();
    state.destroy_city(ruin)?;
    Ok(refused)
}

/// Only the facts that `State` serves, and of each only what can matter to a rule.
fn served(facts: &impl Facts, changed_hands: Set<Building>) -> Vec<(&'static str, String)> {
    let great: Set<_> = Building::ALL.iter().copied().filter(|building| building.is_great_wonder()).collect();
    let wonders: Set<_> = Building::ALL.iter().copied().filter(|building| building.is_wonder()).collect();
    let traced = wonders - changed_hands;
    macro_rules! listed {
        ($($fact:ident $(& $mask:ident)?),*) => {
            vec![$((stringify!($fact), format!("{:?}", facts.$fact()$(.map(|set| set & $mask))?))),*]
        };
    }
    listed!(
        government,
        city_buildings,
        continent_buildings & wonders,
        player_buildings & wonders,
        team_buildings & wonders,
        alliance_buildings & wonders,
        world_buildings & great,
        player_buildings_ever & traced,
        team_buildings_ever & traced,
        alliance_buildings_ever & traced,
        world_buildings_ever & great,
        player_techs,
        team_techs,
        alliance_techs,
        world_techs,
        world_techs_ever
    )
}
