//! Who the unit, the players and the places of a question are, where the effect's name does not make that plain.

use crate::dialect::modern::version::Version::{self, V2_1, V3_2};
use crate::dialect::modern::version::Versions;

/// What each part of a question is called, after "the".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cast {
    pub unit: &'static str,
    pub player: &'static str,
    pub other_player: &'static str,
    pub city: &'static str,
    pub tile: &'static str,
}

impl Cast {
    pub const PLAIN: Self =
        Self { unit: "unit", player: "player", other_player: "other player", city: "city", tile: "tile" };

    /// `Defend_Bonus` is asked about the attacker's type, but about the defender's owner and tile.
    pub fn of_effect(effect: &str, version: Version) -> &'static Self {
        let found =
            CASTS.iter().find(|(effects, versions, _)| versions.contains(&version) && effects.contains(&effect));
        found.map_or(&Self::PLAIN, |(.., cast)| cast)
    }

    /// Whether the unit is the player's opponent, so that a rule about a type of unit works against that type.
    pub fn is_against_unit(&self) -> bool {
        [(ATTACKER.unit, DEFENDER.player), (ACTOR.unit, TARGET.player)].contains(&(self.unit, self.player))
    }

    /// For a table of requirements that is not an effect's.
    pub fn of_table(key: &str) -> &'static Self {
        match key {
            "actor_reqs" => &ACTOR,
            "target_reqs" => &TARGET,
            _ => &Self::PLAIN,
        }
    }
}

const ACTOR: Cast = Cast {
    unit: "acting unit",
    player: "acting player",
    other_player: "target's owner",
    city: "acting unit's city",
    tile: "acting unit's tile",
};

const TARGET: Cast = Cast {
    unit: "target unit",
    player: "target's owner",
    other_player: "acting player",
    city: "target city",
    tile: "target tile",
};

const ACTOR_AT_TARGET: Cast = Cast { city: TARGET.city, tile: TARGET.tile, ..ACTOR };

const ATTACKER: Cast = Cast {
    unit: "attacker",
    player: "attacking player",
    other_player: "defending player",
    city: "attacker's city",
    tile: "attacker's tile",
};

const DEFENDER: Cast = Cast {
    unit: "defender",
    player: "defending player",
    other_player: "attacking player",
    city: "defended city",
    tile: "defender's tile",
};

/// Each follows the engine's own calls. "The attacker's city" is the one that it stands in.
static CASTS: &[(&[&str], Versions, Cast)] = &[
    (&["Defend_Bonus", "Unit_No_Lose_Pop"], V2_1..=V3_2, Cast { unit: ATTACKER.unit, ..DEFENDER }),
    (&["Fortify_Defense_Bonus", "Bombard_Limit_Pct"], V2_1..=V3_2, DEFENDER),
    (&["Attack_Bonus"], V3_2..=V3_2, Cast { city: DEFENDER.city, tile: DEFENDER.tile, ..ATTACKER }),
    (&["Attack_Bonus", "Combat_Rounds"], V2_1..=V3_2, ATTACKER),
    (&["Nuke_Blast_Radius_1_Sq"], V2_1..=V3_2, Cast { tile: TARGET.tile, ..ATTACKER }),
    (&["Nuke_Proof"], V2_1..=V3_2, Cast { city: "city", tile: TARGET.tile, ..DEFENDER }),
    (&["Spy_Resistant"], V2_1..=V3_2, DEFENDER),
    (&["Conquest_Tech_Pct"], V2_1..=V3_2, Cast { unit: "conquering unit", player: "conqueror", ..Cast::PLAIN }),
    (
        &["Action_Odds_Pct", "Casus_Belli_Caught", "Casus_Belli_Complete", "Casus_Belli_Success"],
        V2_1..=V3_2,
        ACTOR_AT_TARGET,
    ),
    (&["Action_Resist_Pct"], V2_1..=V3_2, Cast { unit: ACTOR.unit, ..TARGET }),
    (
        &[
            "Action_Success_Actor_Move_Cost",
            "Heal_Unit_Pct",
            "Illegal_Action_HP_Cost",
            "Illegal_Action_Move_Cost",
            "Maps_Stolen_Pct",
            "Stealings_Ignore",
            "Thiefs_Share_Pm",
        ],
        V2_1..=V3_2,
        ACTOR,
    ),
    (&["Action_Success_Target_Move_Cost", "Building_Saboteur_Resistant", "Max_Stolen_Gold_Pm"], V2_1..=V3_2, TARGET),
    (&["Incite_Cost_Pct"], V2_1..=V3_2, Cast { player: "city's owner", ..Cast::PLAIN }),
    (
        &["Unit_Bribe_Cost_Pct"],
        V2_1..=V3_2,
        Cast {
            unit: "bribed unit",
            player: "bribed unit's owner",
            other_player: "briber",
            city: "bribed unit's home city",
            tile: "bribed unit's tile",
        },
    ),
    (
        &["Trade_Revenue_Bonus", "Trade_Revenue_Exponent"],
        V2_1..=V3_2,
        Cast { other_player: "destination's owner", city: "home city", tile: "home city's tile", ..Cast::PLAIN },
    ),
];
