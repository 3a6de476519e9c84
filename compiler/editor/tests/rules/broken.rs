use std::ops::ControlFlow;

use effects_editor::{Draft, Position, Tests};

use crate::fixture::Fixture;

const RULES: &str = r#"kind K(n: set Element) from "k.csv" ## Été 🙂
with foe: Actor { let A “b” = if foe.Level ≥ 1 then sum(for k in K: count(k.n)) else −1.5 }
replace table Bonus(rank: 1..): 1..3 { else: 2 }
modifier M was "N" { stacks 2  every 1 Turn: Fire 3  Damage(Ice) +1 per 2 Level }
test "é" { given foe.Ward(Ice) = 1  apply M  expect A(foe) > 0 }"#;
const SHEET: &str = "Tïtle 🙂\n\nname;n\n\"Café \"\"x\"\"\";Fire|Ice\nB;\"Ice\"";

/// Asks everything at the cursor, and checks that the answers lie within the text.
fn ask(fixture: &Fixture) {
    let (snapshot, draft @ Draft { file, text, offset }) = (&fixture.snapshot, fixture.draft());
    for completion in snapshot.completions(draft) {
        let range = completion.replaces;
        assert!(range.start <= offset && offset <= range.end && !text[range].contains('\n'), "{text}");
    }
    snapshot.signature(draft);
    let at = Position { file, offset };
    let spans = snapshot.hover(at).map(|hover| hover.span).into_iter().chain(snapshot.definitions(at));
    spans.chain(snapshot.symbols(file).iter().map(|symbol| symbol.span)).for_each(|span| _ = fixture.place(span));
    let tokens = snapshot.tokens(file);
    assert!(tokens.is_sorted_by(|a, b| a.span.range().end <= b.span.range().start), "{text}");
    assert!(tokens.iter().all(|token| !text[token.span.range()].is_empty()), "{text}");
    // A rename takes long, and is the same anywhere in a name.
    if snapshot.renamable(at).is_ok_and(|(span, _)| span.range().start == offset) {
        _ = ["Other", "other"].map(|name| snapshot.rename(at, name));
    }
    snapshot.inlay_hints(file);
    snapshot.run_tests(Tests::WithoutSheets, &mut |_| ControlFlow::Continue(()));
}

#[test]
fn any_prefix_and_any_place_has_answers() {
    let each_cut = |text: &'static str| text.char_indices().map(move |(at, _)| text.split_at(at));
    for (before, after) in each_cut(RULES) {
        ask(&Fixture::in_game(&format!("{before}$0\n--- k.csv\n{SHEET}")));
        ask(&Fixture::in_game(&format!("{before}$0{after}\n--- k.csv\n{SHEET}")));
    }
    for (before, after) in each_cut(SHEET) {
        ask(&Fixture::in_game(&format!("{RULES}\n--- k.csv\n{before}$0")));
        ask(&Fixture::in_game(&format!("{RULES}\n--- k.csv\n{before}$0{after}")));
    }
}

#[test]
fn deep_or_long_text_has_answers() {
    for start in ["(", "if ", "[", "max(", "not ", "1 + ", "{", "}", "Held."] {
        ask(&Fixture::in_game(&format!("let A = {}$0", start.repeat(3000))));
        ask(&Fixture::in_game(&format!("let A = {}$0", start.repeat(30))));
    }
}
