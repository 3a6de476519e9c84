//! `.rules` files and spreadsheets that are past a limit, or just within one.

use super::case::{ACCEPTED, Case, Files, MEGABYTE, repeat};

const LEVEL: &str = "fact Level: 1..60\n";
const LINE: &str = "rule R#: Might +# when Level > 3\n";

/// A name, a part of the message, and what makes the files.
type Expecting = (&'static str, &'static str, fn() -> Files);

pub fn cases() -> impl Iterator<Item = Case> {
    [FILES, FORMULAS, NAMES, DATA]
        .concat()
        .into_iter()
        .map(|(name, expected, files)| Case::analysis(name, expected, files))
}

const FILES: &[Expecting] = &[
    ("A `.rules` file of 60 MB", "limit of 4 MB", || main(&"# A note.\n".repeat(6 * MEGABYTE))),
    ("20 `.rules` files of 3 MB", "limit of 4 MB", || {
        parts(20, |part| repeat(&LINE.replace("R#", &format!("R{part}x#")), 75_000))
    }),
    ("5,000 `.rules` files", "limit of 1000 files", || parts(5000, |part| format!("let L{part} = 1"))),
    ("Files that use each other 900 deep", "limit of 32", || {
        let link = |part: usize| (format!("{part}.rules"), format!("use \"{}.rules\"", (part + 1) % 900));
        main("use \"0.rules\"").into_iter().chain((0..900).map(link)).collect()
    }),
    ("400,000 mistakes of syntax", "error", || main(&"let = )\n".repeat(400_000))),
    ("40,000 unknown names", "unknown", || {
        main(&(repeat("effect E#\n", 4000) + &repeat("rule R#: E1 +Ex#\n", 40_000)))
    }),
    ("100,000 lines", "limit of 50000", || main(&format!("effect Might\n{}", repeat(LINE, 100_000)))),
    ("20,000 lines in a group", "limit of 1000 rules", || {
        main(&format!("effect Might  group Best: best\n{}", repeat("rule R#: Might +# in Best\n", 20_000)))
    }),
    ("50,000 lines", ACCEPTED, || main(&format!("effect Might\n{}", repeat(LINE, 50_000)))),
];

const FORMULAS: &[Expecting] = &[
    ("Brackets 400,000 deep", "limit of 32", || effect(&format!("{}1{}", "(".repeat(400_000), ")".repeat(400_000)))),
    ("`if`s 50,000 deep", "limit of 32", || effect(&"if true then ".repeat(50_000))),
    ("A sum of 200,000 terms", "limit of 100", || effect(&("1 + ".repeat(200_000) + "1"))),
    ("A condition of 50,000 tests", "limit", || {
        effect(&format!("if {} true then 1 else 0", repeat("Level = # or ", 50_000)))
    }),
    ("A formula of 100,000 parts", "limit of 10000 parts", || effect(&format!("max({}1)", "Level, ".repeat(100_000)))),
    ("A `when` of 1,000 parts for 4,000 effects", "limit of 2000000 terms", || {
        let (effects, names) = (repeat("effect E#\n", 4001), repeat("E#, ", 4000));
        main(&format!("{effects}rule Wide when max({}1) > 3: {names}E4000 +1", "Level, ".repeat(1000)))
    }),
    ("A number of 900,000 digits", "limit of 18", || effect(&"9".repeat(900_000))),
    ("`let`s 4,000 deep", "limit of 64", || main(&(repeat("let L# = L@ + 1\n", 4000) + "let L4000 = Level"))),
    ("60 `let`s, each 15 deep", "limit of 500", || {
        let link = format!("let L# = L@{}\n", " + Level".repeat(15));
        main(&(repeat(&link, 60) + "let L60 = Level  effect Might = L0"))
    }),
    ("Calls that double 60 times", "limit of 100000000 steps", || doubling(60)),
    ("Calls that double 20 times", "limit of 400000 steps", || doubling(20)),
    ("Folds 4 deep, written out", "limit of 400000 steps", || folds(30, 4)),
    ("Folds 4 deep, over 4,000 values", "limit of 100000000 steps", || folds(4000, 4)),
    ("Loops 6 deep", "limit of 4 folds", || {
        main(&(repeat("effect E#(k: 0..9)  modifier M#(n: 0..9) { E# +E@(n) }\n", 6) + "effect E6(k: 0..9) = k"))
    }),
];

const NAMES: &[Expecting] = &[
    ("A name of 900,000 letters", "limit of 256", || main(&format!("effect {}", "E".repeat(900_000)))),
    ("50,000 values", "limit of 4096 values", || main(&format!("kind K {{\n{}}}", repeat("V#,\n", 50_000)))),
    ("50,000 kinds", "limit of 4096", || main(&repeat("kind K# { V }\n", 50_000))),
    ("50,000 facts", "limit of 4096", || main(&repeat("fact F#: flag\n", 50_000))),
    ("50,000 effects", "limit of 4096", || main(&repeat("effect E#\n", 50_000))),
    ("50,000 `let`s", ACCEPTED, || main(&repeat("let L# = Level\n", 50_000))),
    ("50,000 modifiers", "limit of 4096", || main(&repeat("modifier M# { }\n", 50_000))),
    ("50,000 clocks", "limit of 4096", || main(&repeat("clock C#\n", 50_000))),
    ("50,000 parameters", "limit of 32", || main(&format!("effect E({})", repeat("p#: flag,\n", 50_000)))),
    ("50,000 attributes", "limit of 256", || main(&format!("kind K({}) {{ V }}", repeat("a#: flag,\n", 50_000)))),
    ("50,000 actors in a test", "limit of 256", || {
        main(&format!("test \"crowd\" {{\n{}}}", repeat("given a#.Level = 1\n", 50_000)))
    }),
    ("A fact of 4,000^3 entries", "limit of 1000000", || {
        main(&format!("kind K {{ {} }}  fact F(a: K, b: K, c: K): flag", repeat("V#, ", 4000)))
    }),
];

const DATA: &[Expecting] = &[
    ("A spreadsheet of 60 MB", "limit of 2000000 cells", || {
        sheet("kind K(a: 0..9) from \"s.csv\"", "name,a\n".to_owned() + &"Punt,1\n".repeat(8 * MEGABYTE))
    }),
    ("60 MB of empty rows", "limit", || sheet("kind K from \"s.csv\"", ",\n".repeat(30 * MEGABYTE))),
    ("60 MB in an open quote", "never closed", || {
        sheet("kind K from \"s.csv\"", "name\n\"".to_owned() + &"some text\n".repeat(6 * MEGABYTE))
    }),
    ("500,000 values in a spreadsheet", "limit of 4096 values", || {
        sheet("kind K from \"s.csv\"", "name\n".to_owned() + &repeat("V#\n", 500_000))
    }),
    ("500,000 titles above a header", "header", || {
        sheet("kind K(a: 0..9) from \"s.csv\"", "A title\n".repeat(500_000) + "name,a\nPunt,1\n")
    }),
    ("A spreadsheet that is read 4,000 times", "limit", || {
        let rows = repeat(&format!("V#{}\n", ",a note".repeat(100)), 1000);
        sheet(&repeat("kind K# from \"s.csv\"\n", 4000), format!("name{}\n{rows}", ",note".repeat(100)))
    }),
    ("A table of 20,000^2 cells", "limit of 2000000 cells", || {
        main(&format!("table T(a: number, b: number): 0..9? {{\n{}}}", repeat("# #: 1,\n", 20_000)))
    }),
    ("A grid of 1,000,000 cells", ACCEPTED, || {
        let grid = repeat(",#", 1000) + "\n" + &repeat(&format!("#{}\n", ",7".repeat(1000)), 1000);
        sheet("table T(a: 0..999, b: 0..999): 0..9 from \"s.csv\"  effect E(a: 0..999) = T(a, Level)", grid)
    }),
];

fn main(body: &str) -> Files {
    vec![("main.rules".into(), [LEVEL, body].concat())]
}

fn effect(base: &str) -> Files {
    main(&format!("effect Might = {base}"))
}

fn sheet(body: &str, cells: String) -> Files {
    main(body).into_iter().chain([("s.csv".into(), cells)]).collect()
}

/// A main file that uses so many others.
fn parts(count: usize, text: fn(usize) -> String) -> Files {
    let parts = (0..count).map(|part| (format!("{part}.rules"), text(part)));
    main(&format!("effect Might\n{}", repeat("use \"#.rules\"\n", count))).into_iter().chain(parts).collect()
}

fn doubling(times: usize) -> Files {
    let lets = repeat("let L#(n: number) = L@(2 * n) + L@(2 * n + 1)\n", times);
    main(&format!("{lets}let L{times}(n: number) = n * Level  effect Might = L0(Level)"))
}

fn folds(values: usize, depth: usize) -> Files {
    let facts = format!("kind K {{ {} }}  fact Worth(k: K): 0..9\n", repeat("V#, ", values));
    let (opening, terms) = (repeat("sum(for a# in K: ", depth), repeat("Worth(a#) * ", depth));
    main(&format!("{facts}effect Might = {opening}{terms}1{}", ")".repeat(depth)))
}
