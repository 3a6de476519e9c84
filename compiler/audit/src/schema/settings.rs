//! The server's settings, which `[settings]` in game.ruleset may change.

use effects_freeciv::dialect::modern::Version::{self, F21, V3_0, V3_1, V3_2};
use effects_freeciv::dialect::modern::Versions;

use Takes::{AnyOf, Number, OneOf, Switch, Text};

/// What a setting takes. Words are separated by commas.
#[derive(Clone, Copy, Debug)]
pub enum Takes {
    /// A boolean, `"ENABLED"` or `"DISABLED"`.
    Switch,
    Number(i32, i32),
    Text,
    OneOf(&'static str),
    /// Any of the words, with `|` between them.
    AnyOf(&'static str),
}

/// Each setting of `version`, by name.
pub fn settings(version: Version) -> impl Iterator<Item = (&'static str, Takes)> + Clone {
    let groups = SETTINGS.iter().filter(move |(versions, ..)| versions.contains(&version));
    groups.flat_map(|&(_, names, takes)| names.split(", ").map(move |name| (name, takes)))
}

const SETTINGS: &[(Versions, &str, Takes)] = &[
    (V3_0..=V3_2, "airliftingstyle", AnyOf("FROM_ALLIES, TO_ALLIES, SRC_UNLIMITED, DEST_UNLIMITED")),
    (
        V3_0..=V3_2,
        "allowtake, compresstype, demography, nationset, savename, scorefile, scoreloglevel, startunits",
        Text,
    ),
    (V3_0..=V3_2, "animals, huts", Number(0, 500)),
    (
        V3_0..=V3_2,
        "aqueductloss, conquercost, contactturns, diplbulbcost, diplgoldcost, flatpoles, freecost, killunhomed, \
         mgr_nationchance, mgr_worldchance, occupychance, razechance, steepness, techlevel, techlost_donor, \
         techlost_recv, techpenalty, temperature, tradeworldrelpct, wetness",
        Number(0, 100),
    ),
    (
        V3_0..=V3_2,
        "autoattack, autotoggle, ec_chat, ec_info, endspaceship, fixedlength, foggedborders, fogofwar, \
         globalwarming, homecaughtunits, killcitizen, killstack, mgr_foodneeded, migration, multiresearch, \
         naturalcitynames, nuclearwinter, restrictinfra, savepalace, scorelog, separatepoles, startcity, \
         team_pooled_research, threaded_save, tinyisles, trading_city, trading_gold, trading_tech, turnblock, \
         unreachableprotects",
        Switch,
    ),
    (V3_0..=V3_2, "autosaves", AnyOf("TURN, GAMEOVER, QUITIDLE, INTERRUPT, TIMER")),
    (V3_0..=V3_2, "barbarians", OneOf("DISABLED, HUTS_ONLY, NORMAL, FREQUENT, HORDES")),
    (V3_0..=V3_2, "borders", OneOf("DISABLED, ENABLED, SEE_INSIDE, EXPAND")),
    (V3_0..=V3_2, "citymindist", Number(1, 11)),
    (V3_0..=V3_2, "citynames", OneOf("NO_RESTRICTIONS, PLAYER_UNIQUE, GLOBAL_UNIQUE, NO_STEALING")),
    (V3_0..=V3_2, "civilwarsize", Number(2, 1000)),
    (V3_0..=V3_2, "diplchance", Number(40, 100)),
    (V3_0..=V3_2, "diplomacy", OneOf("ALL, HUMAN, AI, NOAI, NOMIXED, TEAM, DISABLED")),
    (V3_0..=V3_2, "disasters, specials", Number(0, 1000)),
    (V3_0..=V3_2, "dispersion", Number(0, 10)),
    (V3_0..=V3_2, "ec_max_size", Number(10, 20_000)),
    (V3_0..=V3_2, "ec_turns", Number(0, 32_768)),
    (V3_0..=V3_2, "endturn, onsetbarbs", Number(1, 32_767)),
    (V3_0..=V3_2, "first_timeout, timeout", Number(-1, 8_639_999)),
    (V3_0..=V3_2, "foodbox, globalwarming_percent, nuclearwinter_percent, sciencebox, shieldbox", Number(1, 10_000)),
    (V3_0..=V3_2, "fulltradesize", Number(1, 50)),
    (V3_0..=V3_2, "gameseed, mapseed", Number(0, i32::MAX)),
    (V3_0..=V3_2, "generator", OneOf("SCENARIO, RANDOM, FRACTAL, ISLAND, FAIR, FRACTURE")),
    (V3_0..=V3_2, "gold", Number(0, 50_000)),
    (V3_0..=V3_2, "happyborders", OneOf("DISABLED, NATIONAL, ALLIED")),
    (V3_0..=V3_2, "kicktime", Number(0, 86_400)),
    (V3_0..=V3_2, "mapsize", OneOf("FULLSIZE, PLAYER, XYSIZE")),
    (V3_0..=V3_2, "mgr_distance", Number(-5, 6)),
    (V3_0..=V3_2, "mgr_turninterval", Number(1, 100)),
    (V3_0..=V3_2, "netwait", Number(0, 20)),
    (V3_0..=V3_2, "notradesize", Number(0, 49)),
    (V3_0..=V3_2, "persistentready", OneOf("DISABLED, CONNECTED")),
    (V3_0..=V3_2, "phasemode", OneOf("ALL, PLAYER, TEAM")),
    (V3_0..=V3_2, "pingtime", Number(1, 1800)),
    (V3_0..=V3_2, "pingtimeout", Number(60, 1800)),
    (V3_0..=V3_2, "plrcolormode", OneOf("PLR_ORDER, PLR_RANDOM, PLR_SET, TEAM_ORDER, NATION_ORDER")),
    (V3_0..=V3_2, "rapturedelay", Number(1, 99)),
    (V3_0..=V3_2, "revealmap", AnyOf("START, DEAD")),
    (V3_0..=V3_2, "revolen", Number(1, 20)),
    (V3_0..=V3_2, "revolentype", OneOf("FIXED, RANDOM, QUICKENING, RANDQUICK")),
    (V3_0..=V3_2, "savefrequency", Number(2, 1440)),
    (V3_0..=V3_2, "saveturns", Number(1, 200)),
    (V3_0..=V3_2, "size", Number(0, 2048)),
    (V3_0..=V3_2, "startpos", OneOf("DEFAULT, SINGLE, 2or3, ALL, VARIABLE")),
    (V3_0..=V3_2, "teamplacement", OneOf("DISABLED, CLOSEST, CONTINENT, HORIZONTAL, VERTICAL")),
    (V3_0..=V3_2, "techleak", Number(0, 300)),
    (V3_0..=V3_2, "techlossforgiveness", Number(-1, 200)),
    (V3_0..=V3_2, "techlossrestore", Number(-1, 100)),
    (V3_0..=V3_2, "tilesperplayer", Number(1, 1000)),
    (V3_0..=V3_2, "timeaddenemymove, unitwaittime", Number(0, 8_639_999)),
    (V3_0..=V3_2, "trade_revenue_style", OneOf("CLASSIC, SIMPLE")),
    (V3_0..=V3_2, "trademindist", Number(1, 999)),
    (V3_0..=V3_2, "traitdistribution", OneOf("FIXED, EVEN")),
    (V3_0..=V3_2, "victories", AnyOf("SPACERACE, ALLIED, CULTURE")),
    (V3_0..=V3_2, "xsize, ysize", Number(16, 128_000)),
    (V3_0..=V3_0, "aifill, minplayers", Number(0, 150)),
    (V3_0..=V3_0, "caravan_bonus_style", OneOf("CLASSIC, LOGARITHMIC")),
    (V3_0..=V3_0, "compress", Number(1, 9)),
    (V3_0..=V3_0, "landmass", Number(15, 85)),
    (V3_0..=V3_0, "maxconnectionsperhost", Number(0, 320)),
    (V3_0..=V3_0, "maxplayers", Number(1, 150)),
    (V3_0..=V3_0, "nettimeout", Number(0, 120)),
    (V3_0..=V3_1, "alltemperate, singlepole", Switch),
    (V3_0..=V3_1, "spaceship_travel_time", Number(50, 1000)),
    (V3_0..=V3_1, "topology", AnyOf("WRAPX, WRAPY, ISO, HEX")),
    (F21..=F21, "caravan_bonus_style", OneOf("CLASSIC, LOGARITHMIC, LINEAR, DISTANCE")),
    (F21..=F21, "homeless_gold_upkeep, unitwaittime_extended", Switch),
    (F21..=F21, "landmass", Number(15, 100)),
    (F21..=F21, "metamessage", Text),
    (F21..=F21, "unitwaittime_style", AnyOf("ACTIVITIES")),
    (F21..=V3_2, "aifill, minplayers", Number(0, 500)),
    (F21..=V3_2, "incite_gold_capt_chance, incite_gold_loss_chance", Number(0, 100)),
    (F21..=V3_2, "infrapoints", Number(0, 50_000)),
    (F21..=V3_2, "maxconnectionsperhost", Number(0, 1024)),
    (F21..=V3_2, "maxplayers", Number(1, 500)),
    (V3_1..=V3_2, "caravan_bonus_style", OneOf("CLASSIC, LOGARITHMIC")),
    (V3_1..=V3_2, "compress", Number(1, 9)),
    (V3_1..=V3_2, "iphide", Switch),
    (V3_1..=V3_2, "landmass", Number(15, 85)),
    (V3_1..=V3_2, "nettimeout", Number(0, 120)),
    (V3_2..=V3_2, "ailevel", Text),
    (V3_2..=V3_2, "luatimeout", Number(5, 30)),
    (V3_2..=V3_2, "northlatitude, southlatitude", Number(-1000, 1000)),
    (V3_2..=V3_2, "spaceship_travel_pct", Number(50, 1000)),
    (V3_2..=V3_2, "top_cities", Number(0, 40)),
    (V3_2..=V3_2, "topology", AnyOf("ISO, HEX")),
    (V3_2..=V3_2, "wrap", AnyOf("WRAPX, WRAPY")),
];
