mod rules {
    effects_macros::effects!("freeciv20/bad_syntax.ruleset");
}

fn main() {
    let mut game = rules::State::new();
    let player = game.add_player();
    let city = game.add_city(player);
    game.build(city, rules::Building::Temple).unwrap();
    assert_eq!(rules::Effect::MakeContent.amount(&game.city(city)), 1);
}
