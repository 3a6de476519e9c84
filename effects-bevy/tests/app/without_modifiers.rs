use bevy_app::{App, Startup};
use bevy_ecs::prelude::*;
use effects_bevy::prelude::*;

pub mod plain {
    effects_macros::effects!("tests/app/plain.rules");
}

#[test]
fn the_built_in_rules_are_there_at_startup_beside_another_ruleset() {
    #[derive(Resource)]
    struct Strength(i32);

    let mut app = App::new();
    app.add_plugins((EffectsPlugin::<plain::Rules>::without_modifiers(), EffectsPlugin::<crate::rules::Rules>::new()));
    app.add_systems(Startup, |rules: Res<ActiveRules<plain::Rules>>, mut commands: Commands| {
        commands.insert_resource(Strength(rules.get(&plain::Target::new().with_level(5), plain::effect::Strength)));
    });
    app.update();
    assert_eq!(app.world().resource::<Strength>().0, 15);
}
