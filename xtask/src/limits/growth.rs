//! Each part of the product, at the usual size and at several times that.

use super::case::{ACCEPTED, Case, Files, Work, repeat};
use super::civ2civ3;

/// A trade has a fact, a `let`, a table, an effect, four lines, a modifier, a test and four rows.
const USUAL_TRADES: usize = 100;
const USUAL_INSTANCES: usize = 10_000;

const START: &str = "kind Tool(weight: 1..99, price: 0.0..99.0, sharp: flag) from \"tools.csv\"
kind Event { Hurt }
clock Turn
fact Level: 1..60
fact Held: Tool?
effect Might = Level + (Held.weight otherwise 0)
effect Haul(tool: Tool) = tool.weight * Level
test \"rows\"(level: 1..60, tool: Tool) from \"cases.csv\" { given Level = level  expect Haul(tool) >= level }
";
const TRADE: &str = "
fact Rank#: 0..9
let Skilled# = Rank# > 4 and Level > 10
table Wage#(rank: 0..9): 1..99 { 0..3: 2, 4..6: 5, else: 9 }
effect Craft#(foe: Actor?) = Wage#(Rank#) + Level / 2  rounds floor  limit 0..999
rule Guild# { Craft# +20% when Skilled#  Craft# *2 when Held = Tool#x0  Might +1 when Skilled# }
modifier Zeal#(roll: 1..9) { lasts 3 Turn  every 1 Turn: Hurt roll  Craft# +roll }
test \"trade #\" { given Rank# = 5  apply Zeal#(2)  expect Craft#(none) = 7 }
";

pub fn cases(times: usize) -> Vec<Case> {
    let of_game = [
        ("check", Work::Command("check ."), "Found no mistakes"),
        ("test", Work::Command("test ."), " 0 failed"),
        ("fmt", Work::Command("fmt --check main.rules"), "is tidy"),
        ("doc", Work::Command("doc . --out manual"), "Wrote"),
        ("diff", Work::Command("diff main.rules edited.rules"), "changes."),
        ("explain", Work::Command("explain . Might --all"), "Might: 1"),
        ("expand", Work::Command("expand ."), "@generated"),
        ("the server", Work::Server("main.rules"), "answered"),
    ];
    let of_civ2civ3 = [
        ("a macro's analysis", Work::Analysis, ACCEPTED),
        // Ten times the techs are more than Freeciv takes, and every check still runs.
        ("check", Work::Command("check ."), "Found"),
        ("doc", Work::Command("doc . --out manual"), "Wrote"),
        ("diff", Work::Command("diff . ."), "No change"),
        ("range", Work::Command("range ."), "greatest"),
        ("the server", Work::Server("effects.ruleset"), "answered"),
    ];
    let of_game = of_game.map(|(part, work, expected)| {
        Case::new(format!("A game: {part}"), work, expected, move || game(USUAL_TRADES * times))
    });
    let of_civ2civ3 = of_civ2civ3.map(|(part, work, expected)| Case {
        name: format!("civ2civ3: {part}"),
        files: Box::new(move || civ2civ3::files(times)),
        work,
        expected,
    });
    let others = [
        Case::new("Spreadsheets: check", Work::Command("check ."), "Found no mistakes", move || sheets(400 * times)),
        Case::new(
            "Modifiers: save and load",
            Work::Modifiers(format!("save {}", USUAL_INSTANCES * times)),
            "loaded",
            Files::new,
        ),
    ];
    of_game.into_iter().chain(others).chain(of_civ2civ3).collect()
}

fn game(trades: usize) -> Files {
    let text = START.to_owned() + &repeat(TRADE, trades);
    let tools = repeat("Tool#x0,4,1.5,yes\nTool#x1,7,2.25,no\nTool#x2,9,3,\nTool#x3,1,0.5,\n", trades);
    vec![
        ("edited.rules".into(), text.replace("+20%", "+25%").replace("rule Guild", "rule Lodge")),
        ("main.rules".into(), text),
        ("tools.csv".into(), format!("name,weight,price,sharp\n{tools}")),
        ("cases.csv".into(), format!("level,tool\n{}", repeat("7,Tool#x1\n", trades).repeat(10))),
    ]
}

/// A kind with 30 attributes, a grid of 30 columns, and a list.
fn sheets(rows: usize) -> Files {
    let text = format!(
        "kind K({}) from \"kind.csv\"\ntable Grid(k: K, n: 0..29): 0..99 from \"grid.csv\"\n\
         table List(k: K): K from \"list.csv\"\neffect E(k: K, n: 0..29) = Grid(List(k), n) + k.a0\n",
        repeat("a#: 0..99, ", 30)
    );
    let cells = repeat(&format!("Row #{}\n", repeat(",#", 30)), rows);
    vec![
        ("main.rules".into(), text),
        ("kind.csv".into(), format!("name{}\n{cells}", repeat(",a#", 30))),
        ("grid.csv".into(), format!("{}\n{cells}", repeat(",#", 30))),
        ("list.csv".into(), format!("from,to\n{}", repeat("Row #,Row #\n", rows))),
    ]
}
