//! The command on `.rules` files.

use std::fmt::Write;

use crate::Sandbox;

/// It is written just as the command words it.
const GAME: &str = r#"kind Element { Fire, Ice }
kind Weapon(power: 1..99, tags: set Element) from "weapons.csv"
kind Event { Hurt }
clock Turn
fact Level: 1..60 = 1
fact Luck: 0.0..1.0
fact Held: Weapon?
fact Weak: set Element
fact Ward(element: Element): 0..9
world fact Night: flag
table Bonus(rank: 1..): 1..3 { 1..5: 1, 6..8: 2, else: 3 }
group Auras: best
let Edge = (Held.power otherwise 1) - (Level - 2) * -(Luck + 1) / (2 * Level)
let Wards = sum(for e in Element: if Night or not (Weak has e and Level > 2) then Ward(e) else 0)
effect Damage(element: Element, foe: Actor?) = Edge + Wards rounds floor to 0.1 each limit 0.0..999.0
effect Armor = Bonus(Level)
rule Zeal: Damage +(2 * Level)% when element = Fire and (foe.Ward(Fire) < 3 or foe.Poison)
rule Chill: Damage -Level / 2 when foe.Weak has Ice
modifier Aura(roll: 1..9) { again separate  Armor +roll in Auras }
modifier Poison { lasts 3 Turn  stacks 5  again extend  every 0.5 Turn: Hurt 2 * stacks  Armor -1 * stacks }
"#;
const WEAPONS: &str = "name,power,tags\nAxe,12,Fire|Ice\nMr. Club,3,\n";

fn game() -> Sandbox {
    Sandbox::with(&[("game.rules", GAME), ("weapons.csv", WEAPONS)])
}

/// `game.rules`, and a copy in `new` with each text replaced.
fn edited(edits: &[(&str, &str)]) -> Sandbox {
    let edit = |text: &str| edits.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
    assert!(edits.iter().all(|(old, _)| GAME.contains(old) || WEAPONS.contains(old)));
    let sandbox = game();
    sandbox.write("new/game.rules", edit(GAME).as_bytes());
    sandbox.write("new/weapons.csv", edit(WEAPONS).as_bytes());
    sandbox
}

#[test]
fn wording_reads_as_the_language_does() {
    let sandbox = game();
    for line in GAME
        .lines()
        .filter(|line| ["let ", "effect ", "rule ", "fact ", "world "].iter().any(|word| line.starts_with(word)))
    {
        let name = line.split([' ', '(', ':']).find(|word| word.starts_with(char::is_uppercase)).unwrap();
        sandbox.run(&format!("list game.rules {name}")).gives(0, &[line]);
    }
    let poison = "  lasts 3 Turn\n  stacks 5\n  again extend\n  every 0.5 Turn: Hurt 2 * stacks\n";
    sandbox.run("list game.rules Poison").gives(0, &[poison, "Armor -1 * stacks", "Read by\n  rule Zeal"]);
}

#[test]
fn list_shows_rows_cells_and_readers() {
    let sandbox = game();
    sandbox
        .run("list game.rules Weapon")
        .gives(0, &["  Axe(power: 12, tags: [Fire, Ice])\n  MrClub(power: 3, tags: [])"]);
    sandbox.run("list game.rules bonus").gives(0, &["  1..5: 1\n  6..8: 2\n  9..: 3\n", "Read by\n  effect Armor"]);
    sandbox.run("list game.rules Ice").gives(0, &["Named by\n  rule Chill", "In the cells\n  Axe.tags"]);
    sandbox.run("list game.rules Turn").gives(0, &["Counted by\n  modifier Poison"]);
    sandbox.run("list game.rules Auras").gives(0, &["Armor +roll in Auras"]);
    sandbox.run("list game.rules Armour").gives(2, &["did you mean `Armor`?"]);
}

#[test]
fn explain_takes_facts_arguments_actors_and_modifiers() {
    let sandbox = game();
    let facts =
        "-f Held=MrClub -f Level=2 -f Luck=0.5 -f Ward(Ice)=4 -f Night -f foe.Weak=[Fire,Ice] -f foe.Ward(Fire)=5";
    let failed = "failed: foe.Ward(Fire) < 3 or foe.Poison, because foe.Ward(Fire) is 5 and foe.Poison is 0";
    sandbox.run(&format!("explain game.rules Damage(Fire) {facts}")).gives(0, &[failed, "  Ward(Fire) = 0\n"]);
    sandbox
        .run(&format!("explain game.rules Damage -a element=fire {facts} -m foe.Poison:2"))
        .gives(0, &["foe = foe): 6.2  ["]);
    let auras = sandbox.run("explain game.rules Armor -m Aura(4) -m Aura(9) -m Poison:3");
    auras.gives(0, &["Armor: 7  [", "a stronger line of its group counts in its place"]);
}

#[test]
fn explain_refuses_what_it_would_have_to_ignore_or_guess() {
    let sandbox = game();
    for (words, message) in [
        ("Damage", "needs `element`"),
        ("Damage(Fire,foe,3)", "too many arguments"),
        ("Damage(Fire) -a element=Ice", "given twice"),
        ("Damage(Fire) -f fo.Level=3", "the actor `fo` is no argument"),
        ("Damage(Fire) -f foe.Night", "world fact"),
        ("Armor -f Level=61", "does not fit the type `1..60`"),
        ("Armor -f Level=1.5", "does not fit"),
        ("Armor -f Level=99999999999999999999999", "does not fit"),
        ("Armor -f Ward=1", "each parameter of `Ward(element: Element)`"),
        ("Armor -m Poison:6", "from 1 to 5"),
        ("Armor -m Poison -m Poison", "only one instance"),
        ("Armor -m Aura(3", "does not end with `)`"),
    ] {
        sandbox.run(&format!("explain game.rules {words}")).gives(2, &[message]);
    }
}

#[test]
fn diff_ignores_order_and_spelling() {
    let sandbox = edited(&[
        ("kind Element { Fire, Ice }", "kind Element { Ice, Fire }"),
        ("Axe,12,Fire|Ice\nMr. Club,3,\n", "Mr. Club,3,\nAxe,12,ice|fire\n"),
        ("Edge", "Keenness"),
        ("roll", "size"),
        ("Level > 2", "4 / 2 < Level"),
        ("1..5: 1,", "1: 1, 2..5: 1,"),
        ("Armor -1 * stacks", "Armor -1 per stacks"),
        ("Zeal: Damage +(2 * Level)% when element = Fire and ", "Faith: Damage(Fire) +2% per Level when "),
    ]);
    sandbox.run("diff game.rules new").gives(0, &["No change in meaning."]);
    let reversed: Vec<_> = GAME.lines().rev().collect();
    sandbox.write("reversed.rules", reversed.join("\n").as_bytes());
    sandbox.run("diff game.rules reversed.rules").gives(0, &["No change in meaning."]);
}

#[test]
fn diff_finds_each_sort_of_change_once() {
    for (old, new, shown) in [
        ("Axe,12", "Axe,13", "Axe.power: 12 -> 13"),
        ("Mr. Club,3,\n", "", "removed  MrClub(power: 3, tags: [])"),
        ("6..8: 2", "6..7: 2", "Bonus(8): 2 -> 3"),
        ("(Level - 2)", "(2 - Level)", "to  let Edge = (Held.power otherwise 1) - (2 - Level)"),
        ("rounds floor", "rounds ceil", "rounds ceil to 0.1 each"),
        ("999.0", "99.0", "limit 0.0..99.0"),
        ("1..60 = 1", "1..60 = 2", "to  fact Level: 1..60 = 2"),
        ("world fact", "fact", "to  fact Night: flag"),
        ("lasts 3", "lasts 4", "{ lasts 4 Turn"),
        ("again extend", "again keep", "again keep"),
        ("clock Turn", "clock Turn, Day", "added    clock Day"),
        ("Fire, Ice }", "Fire, Ice, Acid }", "added    Acid"),
        ("foe.Weak has Ice", "Weak has Ice", "to  rule Chill: Damage -Level / 2 when Weak has Ice"),
        ("+roll in Auras", "+roll", "to  modifier Aura: Armor +roll  ("),
    ] {
        edited(&[(old, new)]).run("diff game.rules new").gives(1, &[shown, "1 change."]);
    }
}

#[test]
fn check_reads_mods_and_the_spreadsheets_of_tests() {
    let sandbox = game();
    sandbox.write("a.rules", b"use \"game.rules\"\nreplace Axe.power = 20\n");
    sandbox.write("b.rules", b"use \"game.rules\"\nreplace Axe.power = 30\n");
    sandbox.run("check game.rules --mod a.rules").gives(0, &["Found no mistakes in 4 lines."]);
    sandbox.run("check game.rules --mod a.rules --mod b.rules").gives(1, &["a.rules:2", "b.rules:2"]);
    sandbox.write("t.rules", b"test \"rows\"(n: 1..9) from \"rows.csv\" { expect n > 0 }\n");
    sandbox.write("rows.csv", b"n\n10\n");
    sandbox.run("check t.rules --format json").gives(1, &["\"file\":\"rows.csv\"", "\"line\":2"]);
}

#[test]
fn check_mends_a_rules_file() {
    let sandbox = Sandbox::with(&[("a.rules", "world fact Night: flag\neffect Sees(foe: Actor): flag = foe.Night\n")]);
    sandbox.run("check a.rules --fix").gives(0, &["+ effect Sees(foe: Actor): flag = Night"]);
    sandbox.run("check a.rules").gives(0, &["no mistakes"]);
}

#[test]
fn lints_give_up_quietly_on_calls_that_fan_out() {
    let mut text = "fact N: 1..9\nlet A0 = N\nlet B0 = N > 3\n".to_owned();
    for (next, last) in (1..50).zip(0..) {
        writeln!(text, "let A{next} = max(A{last}, A{last} - 1)\nlet B{next} = B{last} or (B{last} and N > 1)")
            .unwrap();
    }
    text += "effect E: decimal\nrule R: E +1 / A49 when B49 and A49 > 2\n";
    Sandbox::with(&[("a.rules", &text)]).run("check a.rules").gives(0, &["no mistakes"]);
}

#[test]
fn expand_serves_a_rules_file() {
    game().run("expand game.rules").gives(0, &["pub struct Damage"]);
}

#[test]
fn a_huge_explanation_leaves_out_detail() {
    let values = (0..120).map(|value| format!("V{value}")).collect::<Vec<_>>().join(", ");
    let rules = format!(
        "kind K {{ {values} }}  fact Pair(a: K, b: K): 1..9
         effect Total = sum(for a in K: sum(for b in K: Pair(a, b)))  rule Last: Total +1"
    );
    let sandbox = Sandbox::with(&[("huge.rules", &rules)]);
    for flag in ["", " --tooltip"] {
        let run = sandbox.run(&format!("explain huge.rules Total{flag}"));
        run.gives(0, &["14401", "Last"]);
        assert!(run.stdout.lines().take_while(|line| !line.is_empty()).count() < 10_020);
    }
}

#[test]
fn diff_finds_a_former_name_that_is_dropped() {
    let old = "kind Tool { Axe was \"Hatchet\" }\neffect Life\nmodifier Rage was \"Fury\" { Life +1 }\n";
    let edited = |from, to| Sandbox::with(&[("old.rules", old), ("new.rules", &old.replace(from, to))]);
    let diff = "diff old.rules new.rules";
    edited(" was \"Hatchet\"", "").run(diff).gives(1, &["removed  Axe was \"Hatchet\"  (old.rules:1:13)", "1 change."]);
    edited("Fury", "Wrath").run(diff).gives(1, &["removed  Rage was \"Fury\"", "1 change."]);
    edited("Axe was \"Hatchet\"", "Adze was \"Axe\"").run(diff).gives(1, &["Axe was \"Hatchet\"", "3 changes."]);
    edited("was \"Fury\"", "was \"Fury\" was \"Wrath\"").run(diff).gives(0, &["No change in meaning."]);
}

#[test]
fn a_spreadsheet_is_checked_only_with_the_rules_that_read_it() {
    game().run("check weapons.csv").gives(1, &["`weapons.csv` is a spreadsheet", "Found 1 error."]);
    game().run("check weapons.csv game.rules").gives(0, &["no mistakes"]);
}
