//! Where the versions differ.

use super::{VERSIONS, amount, amount_of, findings, forbidding, read, requiring, rule, table, versions};

const UNITS: (&str, &str) = (
    "units.ruleset",
    "[unitclass_land]\nname = \"Land\"\nflags = \"ZOC\"\n[unitclass_air]\nname = \"Air\"\nhp_loss_pct = 10\n\
     [unit_scout]\nname = \"Scout\"\nclass = \"Land\"\nflags = \"IgTer\"\n[unit_kite]\nname = \"Kite\"\nclass = \"Air\"\n",
);

/// Checks that `test` gives `inside` from `first` to `last`, and `outside` in the other versions.
#[track_caller]
fn only_in<T: PartialEq + std::fmt::Debug>(
    first: &str,
    last: &str,
    [inside, outside]: [T; 2],
    test: impl Fn(&str) -> T,
) {
    for version in VERSIONS {
        let expected = if versions(first, last).contains(&version) { &inside } else { &outside };
        assert_eq!(&test(version), expected, "in {version}");
    }
}

fn loads(version: &str, effects: &str) -> bool {
    read(version, effects, &[UNITS]).sound_model().is_ok()
}

fn buildings(genus: &str, obsolete_by: &str) -> String {
    format!(
        "[building_shrine]\nname = \"Shrine\"\ngenus = \"{genus}\"\n{obsolete_by}\n[building_wall]\nname = \"Wall\"\n"
    )
}

#[test]
fn each_version_has_its_own_effects() {
    let counts = VERSIONS.map(|version| read(version, "", &[]).sound_model().unwrap().effects.len());
    assert_eq!(counts, [73, 80, 83, 85, 93, 107, 121, 135, 134, 144]);
}

#[test]
fn requirement_types_come_and_go() {
    for (row, first, last) in [
        ("Special|Mine|Local", "2.1", "2.5"),
        ("AI|Hard|Player", "2.2", "3.2"),
        ("Base|Fort|Local", "2.2", "2.5"),
        ("Road|Trail|Local", "2.5", "2.5"),
        ("Resource|Gems|Local", "2.5", "2.6"),
        ("Extra|Mine|Adjacent", "2.6", "3.2"),
        ("Action|Bribe Unit|Local", "3.0", "3.2"),
        ("VisionLayer|Main|Local", "freeciv21", "freeciv21"),
        ("DiplRelTile|War|Local", "3.1", "3.2"),
        ("Site|Shrine|Tile", "3.2", "3.2"),
        ("DiplRel|Is foreign|Local", "2.6", "3.0"),
        ("DiplRel|Foreign|Local", "freeciv21", "3.2"),
    ] {
        only_in(first, last, [true, false], |version| loads(version, &requiring(version, "", &[row])));
    }
}

#[test]
fn the_key_of_the_effect_changes() {
    only_in("2.1", "2.6", [true, false], |version| loads(version, "[effect_a]\nname = \"Airlift\"\nvalue = 1\n"));
    only_in("2.5", "3.2", [true, false], |version| loads(version, "[effect_a]\ntype = \"Airlift\"\nvalue = 1\n"));
}

#[test]
fn a_table_has_a_limit() {
    for (version, most) in VERSIONS.into_iter().zip([4, 10, 10, 10, 10, 20, 20, 20, 40, 40]) {
        let rows: Vec<_> = (0..=most).map(|tech| format!("Tech|T{tech}|Player")).collect();
        let rows: Vec<_> = rows.iter().map(String::as_str).collect();
        assert!(loads(version, &requiring(version, "", &rows[1..])), "in {version}");
        assert!(!loads(version, &requiring(version, "", &rows)), "in {version}");
    }
}

#[test]
fn each_way_to_negate_has_its_versions() {
    let without_pottery = |version: &str, effects: String| amount(&read(version, &effects, &[]), "player_techs=");
    let with_pottery = |version: &str, effects: String| amount(&read(version, &effects, &[]), "player_techs=Pottery");
    only_in("2.1", "2.5", [1, 0], |v| without_pottery(v, requiring(v, "negated", &["Tech|Pottery|Player|TRUE"])));
    only_in("2.6", "3.2", [1, 0], |v| without_pottery(v, requiring(v, "present", &["Tech|Pottery|Player|FALSE"])));
    let (wanted, unwanted) =
        (table("reqs", "", &["Tech|Pottery|Player"]), table("nreqs", "", &["Tech|Pottery|Player"]));
    only_in("2.1", "2.6", [0, 1], |v| with_pottery(v, rule(v, &format!("{wanted}\n{unwanted}"))));
    only_in("2.1", "2.4", [1, 0], |v| without_pottery(v, requiring(v, "negated", &["Tech|Pottery|Player|1"])));
}

#[test]
fn an_absent_target_becomes_unknown() {
    let for_nothing = |version: &str, effects: String| amount(&read(version, &effects, &[UNITS]), "");
    only_in("2.1", "2.2", [1, 0], |v| for_nothing(v, forbidding(v, "Gov|Anarchy|Player")));
    only_in("2.1", "2.3", [1, 0], |v| for_nothing(v, forbidding(v, "Building|Wall|City")));
    only_in("2.1", "2.1", [1, 0], |v| for_nothing(v, forbidding(v, "Tech|Pottery|Player")));
    only_in("2.1", "2.2", [1, 0], |v| for_nothing(v, requiring(v, "", &["UnitType|Scout|Local"])));
    only_in("2.1", "2.2", [1, 0], |v| for_nothing(v, requiring(v, "", &["UnitClass|Land|Local"])));
    for version in VERSIONS {
        assert_eq!(for_nothing(version, requiring(version, "", &["UnitFlag|IgTer|Local"])), 0);
        assert_eq!(for_nothing(version, forbidding(version, "UnitFlag|IgTer|Local")), 0);
        assert_eq!(for_nothing(version, forbidding(version, "OutputType|Food|Local")), 1);
        assert_eq!(for_nothing(version, forbidding(version, "Specialist|Bard|Local")), 1);
    }
}

#[test]
fn an_invalid_requirement_is_true_and_then_an_error() {
    only_in("2.1", "2.3", [Some((1, 0)), None], |version| {
        let [wanted, unwanted] =
            [requiring(version, "", &["Gov|Anarchy|City"]), forbidding(version, "Gov|Anarchy|City")]
                .map(|effects| read(version, &effects, &[]));
        wanted.sound_model().is_ok().then(|| (amount(&wanted, ""), amount(&unwanted, "")))
    });
    only_in("2.1", "2.4", [true, false], |v| loads(v, &requiring(v, "survives", &["Gov|Anarchy|Player|TRUE"])));
}

#[test]
fn an_unknown_range_is_the_usual_one_and_then_an_error() {
    only_in(
        "2.1",
        "freeciv21",
        [["5 unknown_range"], ["5 error"]].map(|found| found.map(String::from).to_vec()),
        |version| findings(&read(version, &requiring(version, "", &["Tech|Pottery|Plaeyr"]), &[])),
    );
    assert_eq!(amount(&read("2.6", &requiring("2.6", "", &["Terrain|Bog|Tile"]), &[]), "terrain=Bog"), 1);
    assert_eq!(amount(&read("3.0", &requiring("3.0", "", &["Building|Wall|Cty"]), &[]), "city_buildings=Wall"), 0);
}

#[test]
fn local_stops_meaning_the_tile() {
    only_in("2.1", "3.1", [true, false], |version| loads(version, &requiring(version, "", &["Terrain|Bog|Local"])));
    let mine = |version| read(version, &requiring(version, "", &["Extra|Mine|Local"]), &[]);
    assert_eq!(amount(&mine("3.1"), "tile_extras=Mine"), 1);
    assert_eq!((amount(&mine("3.2"), "tile_extras=Mine"), amount(&mine("3.2"), "extra=Mine")), (0, 1));
}

#[test]
fn a_local_building_must_at_first_be_built() {
    only_in("2.1", "2.5", [(0, 1), (1, 1)], |version| {
        let analysis = read(version, &requiring(version, "", &["Building|Wall|Local"]), &[]);
        (amount(&analysis, "building=Wall; city_buildings="), amount(&analysis, "building=Wall; city_buildings=Wall"))
    });
}

#[test]
fn the_world_starts_to_forget_techs() {
    let lost = |version: &str| {
        let now = if versions("2.6", "3.2").contains(&version) { "; world_techs=" } else { "" };
        format!("player_techs=; world_techs_ever=Pottery{now}")
    };
    only_in("2.1", "2.5", [1, 0], |v| amount(&read(v, &requiring(v, "", &["Tech|Pottery|World"]), &[]), &lost(v)));
    let surviving = read("2.6", &requiring("2.6", "survives", &["Tech|Pottery|World|TRUE"]), &[]);
    assert_eq!(amount(&surviving, &lost("2.6")), 1);
}

#[test]
fn a_lost_wonder_survives_at_ever_more_ranges() {
    let survives = |version: &str, range: &str, facts| {
        amount(&read(version, &requiring(version, "survives", &[&format!("Building|Shrine|{range}|TRUE")]), &[]), facts)
    };
    assert_eq!(survives("2.1", "World", "world_buildings=; world_buildings_ever=Shrine"), 1);
    assert_eq!(survives("2.3", "Player", "player_buildings=Shrine"), 0);
    assert_eq!(survives("2.4", "Player", "player_buildings=; player_buildings_ever=Shrine"), 1);
    assert_eq!(survives("2.6", "Team", "team_buildings=; team_buildings_ever=Shrine"), 1);
}

#[test]
fn one_tech_makes_a_building_obsolete_up_to_2_5() {
    for (genus, by_a_rival) in [("GreatWonder", 0), ("SmallWonder", 1), ("Improvement", 1)] {
        let file = buildings(genus, "obsolete_by = \"Logic\"");
        let shrine = read("2.5", &requiring("2.5", "", &["Building|Shrine|City"]), &[("buildings.ruleset", &file)]);
        assert_eq!(amount(&shrine, "city_buildings=Shrine; player_techs=; world_techs_ever=Logic"), by_a_rival);
        assert_eq!(amount(&shrine, "city_buildings=Shrine; player_techs=Logic; world_techs_ever=Logic"), 0);
    }
}

#[test]
fn any_row_makes_a_building_obsolete_from_2_6_but_not_its_site() {
    let file = buildings("Improvement", &table("obsolete_by", "", &["Building|Wall|City", "Terrain|Bog|Tile"]));
    let with = |effects: String| read("3.2", &effects, &[("buildings.ruleset", &file)]);
    let shrine = with(requiring("3.2", "", &["Building|Shrine|City"]));
    assert_eq!(amount(&shrine, "city_buildings=Shrine; terrain=Bog"), 1);
    assert_eq!(amount(&shrine, "city_buildings=Shrine; center_terrain=Bog"), 0);
    assert_eq!(amount(&shrine, "city_buildings=Shrine,Wall"), 0);
    assert_eq!(amount(&with(forbidding("3.2", "Building|Shrine|City")), "city_buildings=Shrine,Wall"), 1);
    assert_eq!(amount(&with(requiring("3.2", "", &["Site|Shrine|City"])), "city_buildings=Shrine,Wall"), 1);
}

#[test]
fn too_little_culture_on_a_trade_route_is_unknown_before_3_1() {
    for (version, expected) in [("2.6", 0), ("3.0", 0), ("freeciv21", 0), ("3.1", 1), ("3.2", 1)] {
        assert_eq!(
            amount(&read(version, &forbidding(version, "MinCulture|9|Traderoute"), &[]), "trade_culture=8"),
            expected
        );
    }
}

#[test]
fn a_multiplier_scales_a_rule_from_2_6() {
    let policy = [("governments.ruleset", "[multiplier_zeal]\nname = \"Zeal\"\noffset = -4\nfactor = 30\n")];
    let scaled = |version| read(version, &rule(version, "value = 7\nmultiplier = \"Zeal\""), &policy);
    assert_eq!(amount(&scaled("2.5"), ""), 7);
    assert_eq!(
        ["", "multiplier_setting=9", "multiplier_setting=1"].map(|facts| amount(&scaled("2.6"), facts)),
        [0, 10, -6]
    );
}

#[test]
fn rule_names_and_unquoted_numbers_come_with_2_3() {
    let techs = [("techs.ruleset", "[advance_a]\nname = _(\"?tech:Shown\")\nrule_name = \"Kept\"\n")];
    let names = |version: &str, name| read(version, &requiring(version, "", &[name]), &techs).sound_model().is_ok();
    only_in("2.3", "3.2", [(true, false), (false, true)], |v| {
        (names(v, "Tech|kept|Player"), names(v, "Tech|Shown|Player"))
    });
    only_in("2.3", "3.2", [true, false], |v| loads(v, &requiring(v, "", &["MinSize|4|City"]).replace("\"4\"", "4")));
}

#[test]
fn a_terrain_is_classed_and_altered_by_each_versions_keys() {
    let terrain = "[terrain_sea]\nname = \"Sea\"\nflags = \"Oceanic\"\nclass = \"Land\"\nmining_result = \"yes\"\nmining_time = 0\n";
    let holds = |version, row, options: &str| {
        let siblings = [("terrain.ruleset", &*format!("{terrain}{options}"))];
        amount(&read(version, &requiring(version, "", &[row]), &siblings), "terrain=Sea")
    };
    assert_eq!(["2.4", "2.5"].map(|version| holds(version, "TerrainClass|Oceanic|Local", "")), [1, 0]);
    assert_eq!(["3.0", "3.1"].map(|version| holds(version, "TerrainAlter|CanMine|Local", "")), [1, 0]);
    assert_eq!(
        ["2.4", "2.5"].map(|version| holds(version, "TerrainAlter|CanMine|Local", "[options]\nmay_mine = FALSE\n")),
        [0, 1]
    );
}

#[test]
fn a_ruleset_declares_its_own_flags() {
    for (version, declaration) in
        [("2.3", "[flags]\nnames = \"Odd\""), ("2.5", "[control]\nflags = { \"name\"\n\"Odd\"\n}")]
    {
        let units = format!("{declaration}\n{}flags = \"odd\"\n", UNITS.1);
        let odd = read(version, &requiring(version, "", &["UnitFlag|Odd|Local"]), &[(UNITS.0, &units)]);
        assert_eq!((amount(&odd, "unit_type=Kite"), amount(&odd, "unit_type=Scout")), (1, 0));
    }
}

#[test]
fn freeciv21_adds_rules_for_the_features_that_options_lack() {
    let features = ["HP_Regen_Min", "Bombard_Limit_Pct", "Wonder_Visible", "Vision_Layer", "Nation_Intelligence"];
    let without = |lacked: &str| {
        let words: Vec<_> = features.iter().filter(|&&word| word != lacked).map(|word| format!("+{word}")).collect();
        let sight = "[effect_sight]\ntype = \"City_Vision_Radius_Sq\"\nvalue = 5\n";
        let file = buildings("GreatWonder", "");
        read(
            "freeciv21",
            &format!("[datafile]\noptions = \"{}\"\n{sight}", words.join(" ")),
            &[UNITS, ("buildings.ruleset", &file)],
        )
    };
    assert_eq!(without("").sound_model().unwrap().rules.len(), 1);
    assert_eq!(features.map(|word| without(word).sound_model().unwrap().rules.len() - 1), [5, 1, 1, 1, 13]);
    assert_eq!(features.map(|word| findings(&without(word)).len()), [0; 5]);

    let both = |word, effect, facts: [&str; 2]| facts.map(|facts| amount_of(&without(word), effect, facts));
    assert_eq!(both("HP_Regen_Min", "HP_Regen", ["unit_type=Scout; activity=Fortified", "unit_type=Kite"]), [20, 0]);
    assert_eq!(both("HP_Regen_Min", "HP_Regen_Min", ["unit_type=Scout; tile_states=Center", "tile_states="]), [43, 0]);
    assert_eq!(both("Wonder_Visible", "Wonder_Visible", ["building=Shrine", "building=Wall"]), [1, 0]);
    assert_eq!(both("Vision_Layer", "City_Vision_Radius_Sq", ["vision_layer=Main", "vision_layer=Stealth"]), [5, 2]);
    let by_contact = ["intelligence=Gold; relations=Has Contact", "intelligence=Techs; relations=Has Contact"];
    assert_eq!(both("Nation_Intelligence", "Nation_Intelligence", by_contact), [1, 0]);
}

#[test]
fn a_missing_include_is_skipped_up_to_2_2() {
    only_in("2.1", "2.2", [true, false], |version| loads(version, "*include \"gone.ruleset\"\n"));
}

#[test]
fn case_matters_for_specials_and_the_first_specialists() {
    assert!(!loads("2.5", &requiring("2.5", "", &["Special|mine|Local"])));
    let cities = [("cities.ruleset", "[specialist_bard]\nname = \"bard\"\n")];
    only_in("2.2", "3.2", [true, false], |version| {
        read(version, &requiring(version, "", &["SPECIALIST|Bard|local"]), &cities).sound_model().is_ok()
    });
}

#[test]
fn a_number_is_read_by_its_leading_digits() {
    let analysis = read("3.0", &requiring("3.0", "", &["MinSize|4.9|City"]), &[]);
    assert_eq!((amount(&analysis, "city_size=3"), amount(&analysis, "city_size=4")), (0, 1));
}

#[test]
fn a_quiet_row_counts_but_is_not_shown() {
    let analysis = read("2.6", &requiring("2.6", "quiet", &["Gov|Anarchy|Player", "Tech|Logic|Player|TRUE"]), &[]);
    assert_eq!(amount(&analysis, "government=Anarchy; player_techs="), 0);
    assert_eq!(analysis.sound_model().unwrap().rules[0].detail, "");
}

#[test]
fn a_negated_class_holds_without_a_unit_in_2_3_and_2_4() {
    for (version, expected) in [("2.2", [1, 0, 0, 1]), ("2.3", [0, 1, 0, 1]), ("2.4", [0, 1, 0, 1]), ("2.5", [0; 4])] {
        let [yes, no] = if version == "2.5" { ["TRUE", "FALSE"] } else { ["1", "0"] };
        let amounts = [("reqs", no), ("reqs", yes), ("nreqs", no), ("nreqs", yes)].map(|(key, negated)| {
            let rows = table(key, "negated", &[&format!("UnitClass|Land|Local|{negated}")]);
            amount(&read(version, &rule(version, &rows), &[UNITS]), "")
        });
        assert_eq!(amounts, expected, "in {version}");
    }
}

#[test]
fn a_class_or_base_nearby_leaves_out_the_middle_tile_in_2_2_and_2_3() {
    let file = "[terrain_lake]\nname = \"Lake\"\nflags = \"Oceanic\"\n[terrain_sea]\nname = \"Sea\"\nflags = \"Oceanic\"\n\
                [terrain_moor]\nname = \"Moor\"\n[base_fort]\nname = \"Fort\"\n";
    let (water, fort) = ("TerrainClass|Oceanic|Adjacent", "Base|Fort|Adjacent");
    let holds = |version, effects: String, facts| amount(&read(version, &effects, &[("terrain.ruleset", file)]), facts);
    for version in ["2.2", "2.3"] {
        for (row, facts, expected) in [
            (water, "terrain=Lake; adjacent_terrains=Lake,Moor; surrounding_terrains=Moor", 0),
            (water, "terrain=Lake; adjacent_terrains=Lake,Moor; surrounding_terrains=Lake,Moor", 1),
            (water, "terrain=Lake; adjacent_terrains=Lake,Moor", 0),
            (water, "terrain=Moor; adjacent_terrains=Lake,Moor", 1),
            (water, "terrain=Lake; adjacent_terrains=Lake,Moor,Sea", 1),
            (water, "terrain=Lake; adjacent_terrains=Lake", 1),
            (water, "adjacent_terrains=Lake,Moor", 1),
            ("Terrain|Lake|Adjacent", "terrain=Lake; adjacent_terrains=Lake,Moor; surrounding_terrains=Moor", 1),
            (fort, "adjacent_bases=Fort", 0),
            (fort, "tile_bases=; adjacent_bases=Fort", 1),
            (fort, "tile_bases=Fort; adjacent_bases=Fort; surrounding_bases=", 0),
            (fort, "tile_bases=Fort; adjacent_bases=Fort; surrounding_bases=Fort", 1),
        ] {
            assert_eq!(holds(version, requiring(version, "", &[row]), facts), expected, "{row} for {facts}");
            assert_eq!(holds(version, forbidding(version, row), facts), 1 - expected, "not {row} for {facts}");
        }
    }
    assert_eq!(holds("2.4", requiring("2.4", "", &[water]), "terrain=Lake; adjacent_terrains=Lake,Moor"), 1);
    assert_eq!(holds("2.4", requiring("2.4", "", &[fort]), "tile_bases=Fort; adjacent_bases=Fort"), 1);
}

#[test]
fn freeciv21_has_its_own_answers_for_too_few_foreigners() {
    let few = |version, range: &str, facts| {
        amount(&read(version, &forbidding(version, &format!("MinForeignPct|50|{range}")), &[]), facts)
    };
    for (range, facts, expected) in [
        ("City", "", [1, 0]),
        ("City", "city_foreign_percent=49", [1, 1]),
        ("City", "city_foreign_percent=50", [0, 0]),
        ("Traderoute", "", [1, 0]),
        ("Traderoute", "trade_foreign_percent=49", [0, 1]),
    ] {
        assert_eq!(["freeciv21", "3.1"].map(|version| few(version, range, facts)), expected, "{range} for {facts}");
    }
}

#[test]
fn a_word_that_starts_with_a_boolean_is_one_from_2_3_but_not_in_freeciv21() {
    for (version, column, word, expected) in [
        ("2.3", "negated", "Truee", (1, "5 misspelt_boolean")),
        ("3.0", "present", "FALSEE", (1, "5 misspelt_boolean")),
        ("3.2", "present", "falsehood", (1, "5 misspelt_boolean")),
        ("3.2", "present", "FALS", (0, "5 dropped_text")),
        ("freeciv21", "present", "FALSEE", (0, "5 dropped_text")),
    ] {
        let analysis = read(version, &requiring(version, column, &[&format!("Tech|Logic|Player|{word}")]), &[]);
        assert_eq!((amount(&analysis, "player_techs="), &*findings(&analysis).concat()), expected, "in {version}");
    }
}

#[test]
fn the_type_none_takes_any_word_for_a_range() {
    for version in VERSIONS {
        let analysis = read(version, &requiring(version, "", &["None|None|None"]), &[]);
        assert_eq!((amount(&analysis, ""), findings(&analysis).len()), (1, 0), "in {version}");
    }
}
