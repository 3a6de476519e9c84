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
            let ruin = state.add_city(id);
            player.lost_wonders.iter().try_for_each(|wonder| state.build(ruin, wonder))?;
            state.destroy_city(ruin)?;
        }
        let mut cities = Vec::new();
        for city in &game.cities {
            let id = state.add_city_on(players[city.owner], game.tiles[city.tile].continent.cast_unsigned());
            city.buildings.iter().try_for_each(|building| state.build(id, building))?;
            cities.push(id);
        }
        Ok(Self { state, players, cities })
    }

    /// Compares the facts that `State` serves with the game's, for the question's city or else its player.
    fn check(&self, game: &Game, question: &Question, judge: &mut Judge) {
        let player = question.city.map(|city| game.cities[city].owner).or(question.player);
        let player = player.filter(|&player| game.players[player].alive);
        let view = match (question.city, player) {
            (Some(city), _) => self.state.city(self.cities[city]),
            (None, Some(player)) => self.state.player(self.players[player]),
            (None, None) => self.state.world(),
        };
        let (player, city) = (player.map(|player| &game.players[player]), question.city.map(|city| &game.cities[city]));
        judge.compare("what State serves", &served(&view), &served(&Query { player, city, ..Query::about(game) }));
    }
}

/// Only the facts that `State` serves, and of each only what can matter to a rule.
fn served(facts: &impl Facts) -> Vec<(&'static str, String)> {
    let great: Set<_> = Building::ALL.iter().copied().filter(|building| building.is_wonder()).collect();
    let wonders = great | Building::ALL.iter().copied().filter(|building| building.is_small_wonder()).collect();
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
        player_buildings_ever & wonders,
        team_buildings_ever & wonders,
        alliance_buildings_ever & wonders,
        world_buildings_ever & great,
        player_techs,
        team_techs,
        alliance_techs,
        world_techs,
        world_techs_ever
    )
}
