use effects_editor::{Category, Completion, Draft};

use crate::fixture::Fixture;

const EFFECTS: &str = "Strength Immune Damage";
const NUMBERS: &str = "Level Ward Early Bonus Strength Damage Rage Held";

fn labels(fixture: &Fixture, is_shown: impl Fn(&Completion) -> bool) -> String {
    let all = fixture.snapshot.completions(fixture.draft());
    all.into_iter().filter(is_shown).map(|completion| completion.label).collect::<Vec<_>>().join(" ")
}

fn is_built_in(completion: &Completion) -> bool {
    completion.category == Category::Keyword
        || (completion.category == Category::Formula && completion.label.starts_with(char::is_lowercase))
}

/// All the ruleset's own names that are offered, in order.
#[track_caller]
fn check(text: &str, names: &str) {
    assert_eq!(labels(&Fixture::in_game(text), |completion| !is_built_in(completion)), names, "{text}");
}

#[track_caller]
fn check_keywords(text: &str, keywords: &str) {
    assert_eq!(labels(&Fixture::in_game(text), is_built_in), keywords, "{text}");
}

/// The line of the cursor, once the completion with this label is taken.
#[track_caller]
fn check_taken(text: &str, label: &str, line: &str) {
    let fixture = Fixture::new(text);
    let draft = fixture.draft();
    let taken = fixture.snapshot.completions(draft).into_iter().find(|each| each.label == label).unwrap();
    let mut text = draft.text.to_owned();
    text.replace_range(taken.replaces, &taken.text);
    assert_eq!(text.lines().nth(draft.text[..draft.offset].matches('\n').count()), Some(line));
}

#[test]
fn only_what_is_of_the_wanted_kind() {
    check("rule A: Strength +1 when Race = $0", "Human Undead Race");
    check("rule A: Strength +1 when Race != Un$0", "Human Undead Race");
    check("rule A: Strength +1 when Race in [Human, $0", "Human Undead Race");
    check("rule A: Strength +1 when Immune has $0", "Fire Ice Immune Held");
    check("rule A: Strength +1 when Held = $0", "Axe FrostBrand Held");
    check("rule A: Strength +1 when $0 = Undead", "Human Undead Race");
    check("rule A: Immune +$0", "Fire Ice Immune Held");
    check("rule A: Strength +Ward($0", "Fire Ice Held");
    check("rule A: Strength +max(1, if Night and (Held.element = $0", "Fire Ice Held");
    check("rule A: Damage($0", "Fire Ice Held");
    check("rule A: Damage([Fire, $0]) +1", "Fire Ice Held");
    check("fact Kin: Race = $0", "Human Undead");
    check("kind Spell(cost: 1..9, element: Element) { Bolt(1, Fire), Hail(2, $0", "Fire Ice");
    check("table T(race: Race, element: Element): 1..9 { Human Fire: 1, $0", "Human Undead");
    check("table T(race: Race, element: Element): 1..9 { Human [Fire, $0", "Fire Ice");
    check("table T(level: 1..9): Race { 1: $0", "Human Undead");
    check("test \"a\" { given Race = $0", "Human Undead Race");
    check("replace Axe.element = $0", "Fire Ice");
}

#[test]
fn numbers_come_before_what_leads_to_one() {
    check("rule A: Strength +$0", NUMBERS);
    check("rule A: Strength +2 per $0", NUMBERS);
    check("let A = floor(1 + $0", NUMBERS);
    check("let A = 2 * A$0", &format!("{NUMBERS} Axe"));
}

#[test]
fn after_a_dot() {
    check("let A = Held.$0", "power element");
    check("let A = FrostBrand.po$0 + 1", "power element");
    check("let A = Element.$0", "Fire Ice");
    check("let A = sum(for w in Weapon: w.$0", "power element");
    check("rule A: Damage +foe.$0", "Level Ward Early Strength Damage Rage Held");
    check("rule A: Damage +foe.Held.$0", "power element");
    check("test \"a\" { given foe.$0", "Level Race Held Ward");
    check("replace Axe.$0", "power element");
    check("let A = Level.$0", "");
    check("let A = 1.$0", "");
    check("fact A: 1..$0", "");
}

#[test]
fn effects_start_a_line() {
    check("rule A: $0", EFFECTS);
    check("rule A {\n  $0\n}", EFFECTS);
    check("rule A {\n  Strength +1\n  Da$0\n  Strength +2\n}", EFFECTS);
    check("rule A { Strength, $0", EFFECTS);
    check("modifier A {\n  stacks\n  $0", EFFECTS);
    check("rule A when when {\n  Strength ++ ?\n  $0", EFFECTS);
}

#[test]
fn parameters_in_scope() {
    let check = |text, names| {
        assert_eq!(labels(&Fixture::in_game(text), |each| each.category == Category::Parameter), names, "{text}");
    };
    check("rule A: Damage +1 when $0", "foe element");
    check("rule A: Strength +1 when $0", "");
    check("rule A when $0 {\n  Strength +1\n}", "");
    check("rule A when $0 {\n  Damage +1\n}", "foe element");
    check("rule A when $0", "foe element");
    check("with a: 1..9 {\n  let B = 1\n  let C(b: 1..9) = $0\n}", "a b");
    check("with a: 1..9 {\n  let B =\n  let C(b: 1..9) = $0", "a b");
    check("with a: 1..9 { let B = 1 }\nlet C = $0", "");
    check("let A = any(for e in Element: $0", "e");
    check("let A = any(for e in Element: true) and $0", "");
    check("modifier A(size: 1..9) { Strength +$0", "size stacks");
    check("modifier A(size: 1..9) { lasts $0", "size");
    check("let A(e: Element, n: 1..9) = n\nlet B(e: Element) = A($0", "e");
    check("test \"a\" {\n  given Level =\n  given foe.Level = 1\n  expect Damage($0", "foe");
    check("test \"a\" {\n  expect Damage($0)\n  given foe.Level = 1\n}", "foe");
}

#[test]
fn each_set_of_names_has_its_places() {
    check("rule A: Strength +1 in $0", "Status");
    check("rule A priority $0", "Early");
    check("modifier A { lasts 3 $0", "Turn");
    check("test \"a\" { wait 1 $0", "Turn");
    check("group A: ranked $0", "Bonus");
    check("fact A: $0", "Element Race Weapon");
    check("effect A(of: set $0", "Element Race Weapon");
    check("let A = count($0", "Immune Element Race Weapon");
    check("let A = any(for e in $0", "Immune Element Race Weapon");
    check("test \"a\" { given $0", "Level Race Held Ward Night");
    check("test \"a\" { given foe.Level = 1  apply $0", "Rage foe");
    check("modifier A { tags Fire }\nmodifier B { tags $0", "Fire Ice");
    check("replace rule $0", "Zeal");
    check("replace effect $0", EFFECTS);
    check("remove $0", "Zeal");
}

#[test]
fn nothing_where_a_new_name_or_a_text_goes() {
    for text in ["fact $0", "kind A { B, $0", "let A($0", "# Le$0", "fact A \"Le$0", "let A = 12$0"] {
        assert_eq!(labels(&Fixture::in_game(text), |_| true), "", "{text}");
    }
}

#[test]
fn keywords_that_fit() {
    check_keywords(
        "$0",
        "kind fact world let table effect private with rule group clock modifier test use replace remove",
    );
    check_keywords("with a: 1..9 {\n  $0", "let effect private rule replace");
    check_keywords("world $0", "fact");
    check_keywords("replace $0", "rule modifier let table effect private");
    check_keywords("rule A $0", "when priority");
    check_keywords("rule A: Strength $0", "at least at most");
    check_keywords("rule A: Strength +1 $0", "in when priority per");
    check_keywords("rule A: Strength +1 when Night $0", "and or has in otherwise");
    check_keywords("let A = if Night $0", "then and or has in otherwise");
    check_keywords("rule A: Strength at $0", "least most");
    check_keywords("effect A $0", "rounds limit");
    check_keywords("effect A rounds $0", "floor ceil trunc round round_half_down");
    check_keywords("effect A rounds floor $0", "to each limit");
    check_keywords("kind A $0", "from");
    check_keywords("kind A { B $0", "was");
    check_keywords("group A: $0", "best ranked");
    check_keywords("fact A: $0", "number decimal flag set Actor");
    check_keywords("modifier A {\n  $0", "lasts stacks adds decays again per every tags");
    check_keywords("modifier A { again $0", "refresh extend keep highest separate");
    check_keywords("modifier A { per $0", "source");
    check_keywords("test \"a\" {\n  $0", "given apply remove wait expect");
    check_keywords("test \"a\" { remove $0", "tagged");
    check_keywords("fact A: Race? = $0", "none");
    assert!(labels(&Fixture::in_game("let A = sum($0"), is_built_in).starts_with("for "));
    assert!(labels(&Fixture::in_game("# effects: allow($0"), is_built_in).contains("unused"));
}

#[test]
fn files_after_use_and_from() {
    let others = "\n--- mods/hard.rules\n\n--- notes.txt\n\n--- ../secret.rules\n";
    check(&format!("use \"$0{others}"), "game.rules");
    check(&format!("use \"mods/$0\"{others}"), "game.rules mods/hard.rules");
    check("kind A from \"$0", "weapons.csv");
    check("remove test \"$0\"\nuse \"b.rules\"\n--- b.rules\ntest \"slow one\" {}", "slow one");
}

#[test]
fn cells() {
    let check = |declaration: &str, sheet: &str, wanted: &str| {
        let fixture = Fixture::in_game(&format!("{declaration} from \"a.csv\"\n--- a.csv\n{sheet}"));
        assert_eq!(labels(&fixture, |_| true), wanted, "{sheet}");
    };
    let kind = "kind Unit(cost: 1..9, weak_to: set Element, arm: Weapon, flies: flag)";
    check(kind, "name,Weak To,cost,arm,flies\nImp,$0", "Fire Ice");
    check(kind, "Our units\n\nname;weak_to;cost;arm;flies\nImp;Fire|$0;1;Axe;no", "Fire Ice");
    check(kind, "name,weak_to,cost,arm,flies\nImp,,1,\"Fr$0\",no", "Axe Frost Brand");
    check(kind, "name,weak_to,cost,arm,flies\nImp,,1,\"Fr$0", "Axe Frost Brand");
    check(kind, "name,weak_to,cost,arm,flies\n,,,,$0", "true false");
    check(kind, "name,weak_to,cost,arm,flies\nImp,,$0", "");
    check(kind, "name,weak_to,cost,arm,flies\nIm$0", "");
    check(kind, "name,cost,$0,flies", "weak_to arm");
    check("table T(race: Race, element: Element): 1..9", "race,Fire,$0\nHuman,1,2", "Fire Ice else");
    check("table T(race: Race, element: Element): 1..9", "race,Fire,Ice\nHuman,1,2\n$0", "Human Undead else");
    check("table T(level: 1..9): Race", "level,race\n1,$0", "Human Undead");
    let rows = "1,Human\n".repeat(500);
    let test = Fixture::in_game(&format!(
        "test \"a\"(n: 1..9, race: Race) from \"a.csv\" {{}}\n--- a.csv\nn,race\n{rows}2,$0\n{rows}"
    ));
    assert_eq!(labels(&test, |_| true), "Human Undead");
}

#[test]
fn what_is_replaced() {
    check_taken("fact Level: 1..9\nlet A = \"é\" # 🙂\nlet B = Le$0xx + 1", "Level", "let B = Level + 1");
    check_taken("kind E { Ice }\nfact Ice: E\nlet A = Ice = $0", "Ice", "let A = Ice = E.Ice");
    check_taken("kind E { HP }\nfact A: E = $0", "HP", "fact A: E = HP");
    check_taken("use \"my f$0x\" # a\n--- my file.rules\n", "my file.rules", "use \"my file.rules\" # a");
    let sheet = "kind A(near: set A) from \"a.csv\"\n--- a.csv\nname,near\nOld Quay,\n\"Bay, The\",Old Quay| ";
    check_taken(&format!("{sheet}Old Q$0x"), "Old Quay", "\"Bay, The\",Old Quay| Old Quay");
    check_taken(&format!("{sheet}B$0"), "Bay, The", "\"Bay, The\",Old Quay| BayThe");
}

#[test]
fn the_place_is_that_of_the_draft() {
    let fixture = Fixture::in_game("$0").sound();
    let text = "let New(kin: Race) = kin = ";
    let found = fixture.snapshot.completions(Draft { text, offset: text.len(), ..fixture.draft() });
    assert_eq!(found[..3].iter().map(|each| &*each.label).collect::<Vec<_>>(), ["Human", "Undead", "kin"]);
    assert_eq!((found[1].detail.as_deref(), found[1].documentation.as_deref()), (Some("Race"), Some("“The restless”")));
}
