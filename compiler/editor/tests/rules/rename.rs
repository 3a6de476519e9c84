use effects_core::source::Edit;

use crate::fixture::{Fixture, files};

/// The fixture after the rename, with its offer taken or not.
fn renamed(text: &str, new_name: &str, takes_offer: bool) -> Result<String, String> {
    let fixture = Fixture::new(text);
    let rename = fixture.snapshot.rename(fixture.cursor(), new_name)?;
    let mut edits = rename.edits;
    if takes_offer {
        edits.extend(rename.offer.into_iter().flat_map(|offer| offer.edits));
    }
    edits.sort_by_key(|edit| edit.span);
    let each = files(&text.replace("$0", "")).into_iter().map(|(name, mut text)| {
        for Edit { span, replacement } in edits.iter().rev().filter(|edit| edit.span.file == fixture.file(&name)) {
            text.replace_range(span.range(), replacement);
        }
        format!("\n--- {name}\n{text}")
    });
    Ok(each.collect::<String>().replacen("\n--- main.rules\n", "", 1))
}

/// `«old|new»` is text that the rename changes. The cursor is at `$0`, or else in the first of those.
#[track_caller]
fn check_with(text: &str, new_name: &str, takes_offer: bool) {
    let text = if text.contains("$0") { text.to_owned() } else { text.replacen('«', "$0«", 1) };
    let side = |pick: fn((&str, &str)) -> String| {
        let parts = text.split(['«', '»']).enumerate();
        parts
            .map(|(at, part)| if at % 2 == 0 { part.to_owned() } else { pick(part.split_once('|').unwrap()) })
            .collect()
    };
    let (before, after): (String, String) = (side(|(old, _)| old.to_owned()), side(|(_, new)| new.to_owned()));
    Fixture::new(&before).sound();
    assert_eq!(renamed(&before, new_name, takes_offer), Ok(after.replace("$0", "")));
    Fixture::new(&after).sound();
}

#[track_caller]
fn check(text: &str, new_name: &str) {
    check_with(text, new_name, false);
}

#[track_caller]
fn check_refused(text: &str, new_name: &str, reason: &str) {
    assert_eq!(renamed(text, new_name, false), Err(reason.to_owned()));
}

#[test]
fn across_files_and_only_one_set_of_names() {
    check(
        "use \"a.rules\"\nlet A = «Race|Kin» = Race.Elf # Race\n--- a.rules\nkind Race { Elf }\nfact «Race|Kin»: Race",
        "Kin",
    );
    check(
        "kind «Race|Kin» { Elf }\nfact Race: «Race|Kin»\nlet A = count(«Race|Kin») > 0 and Race = «Race|Kin».Elf",
        "Kin",
    );
    check("clock «Turn|Round»\nmodifier Turn { lasts 1 «Turn|Round» }", "Round");
    check("kind «E|F» { A }\neffect B(e: «E|F»)\nwith e: «E|F» { rule C: B +1 when e = A }", "F");
}

#[test]
fn what_mods_change() {
    check("use \"a.rules\"\nremove «B|C»\n--- a.rules\neffect A\nrule «B|C»: A +1", "C");
    check("use \"a.rules\"\nremove test \"«slow|very slow»\"\n--- a.rules\ntest \"«slow|very slow»\" {}", "very slow");
    check("use \"a.rules\"\nreplace effect A(«n|m»: 1..9) = 1\n--- a.rules\neffect A(«n|m»: 1..9) = «n|m»", "m");
    check(
        "use \"a.rules\"\nreplace table T(e: E): 1..9 { else: 1 }\n\
         --- a.rules\nkind E { «A|B» }\ntable T(e: E): 1..9 from \"t.csv\"\n--- t.csv\ne,n\n«A|B»,2",
        "B",
    );
}

#[test]
fn parameters_that_are_tied_by_name() {
    check("let A(«n|m»: 1..9) = «n|m»\nlet B(«n|m»: 1..9) = A\nlet C(n: 1..9) = A(n)", "m");
    check("effect A(«n|m»: 1..9)\neffect B(«n|m»: 1..9)\neffect C(n: 1..9)\nrule R: A, B +«n|m»", "m");
    check("kind E { A }\nfact F(«e|of»: E): 1..9\nlet S = sum(for «e|of» in E: F)", "of");
    check(
        "effect A(«foe|rival»: Actor) = «foe|rival».N\nfact N: 1..9\ntest \"t\" { given «foe|rival».N = 2  expect A = 2 }",
        "rival",
    );
    check("effect B(«n|m»: 1..9)\nwith «n|m»: 1..9 { rule C: B +«n|m» }", "m");
}

#[test]
fn titles_keep_their_style() {
    let kind = "kind S(«top_speed|best_pace»: 1..9) from \"a.csv\"\n--- a.csv\n";
    for title in ["top_speed|best_pace", "Top Speed|Best Pace", "TOP SPEED|BEST PACE", "top speed|best pace"] {
        check(&format!("{kind}name,\"«{title}»\"\nCog,1"), "best_pace");
    }
    check(&format!("{kind}name,$0«Top Speed|Best Pace»\nCog,1"), "Best Pace");
    check("test \"t\"(«n|count»: 1..9) from \"a.csv\" { expect «n|count» = 1 }\n--- a.csv\n«N|Count»\n1", "count");
}

#[test]
fn values_that_are_spelt_otherwise_in_cells() {
    check(
        "kind C { Ore, «SaltFish|DriedCod» }\nkind S(holds: set C) from \"a.csv\"\n--- a.csv\nname,holds\n\
         A,Ore|«SaltFish|DriedCod»\nB,\"«Salt Fish|Dried Cod» | Ore\"\nC,«salt fish|dried cod»",
        "DriedCod",
    );
    let ports = "kind P(near: P?) from \"a.csv\"\nlet A = «OldQuay|NewDock»\n--- a.csv\nname,near\n";
    check(&format!("{ports}«Old Quay|New Dock»,«OldQuay|NewDock»\nBay,«Old Quay|New Dock»"), "NewDock");
    check(&format!("{ports}$0«Old Quay|new dock»,«OldQuay|NewDock»"), "new dock");
    check(&format!("{ports}$0«Old Quay|\"New, Dock\"»,\nBay,«Old Quay|NewDock»"), "New, Dock");
    check(&format!("{ports}\"$0«Old Quay|New \"\"Dock\"\"»\","), "New \"Dock\"");
}

#[test]
fn the_old_name_is_offered_as_a_former_one() {
    let check = |text| check_with(text, "New", true);
    check("kind E { «Old|New»«| was \"Old\"», B }");
    check("kind E(n: 1..9) { «Old|New»((1))«| was \"Old\"» }");
    check("kind E { «Old|New» \"Label\" was \"Older\"«| was \"Old\"» }");
    check("modifier «Old|New»(n: 1..9)«| was \"Old\"» {}");
    check("fact «Old|New»: flag");
    check("kind E from \"a.csv\"\n--- a.csv\nname«|,was»\nA\n$0«Old|New»«|,Old»");
    check("kind E(n: 1..9) from \"a.csv\"\n--- a.csv\nname;n;note«|;was»\n$0«Old|New»;\"1\"«|;;Old»\nB;2;x");
    check("kind E from \"a.csv\"\n--- a.csv\nname,was,note\n«Old|New»,«|Old»,x");
    check("kind E from \"a.csv\"\n--- a.csv\nname,was\n«Old|New»,\"Older«||Old»\"");
}

#[test]
fn going_back_to_a_former_name_swaps_the_two() {
    check_with("kind E { «B|A» was \"«A|B»\" }", "A", true);
    check_with("kind E from \"a.csv\"\n--- a.csv\nname,was\n«B|A»,C|«A|B»", "A", true);
}

#[test]
fn bad_names_are_refused() {
    check_refused("fact $0A: flag", " ", "A name cannot be empty.");
    check_refused("fact $0A: flag", "level", "A declared name or a value starts with a capital.");
    check_refused("fact $0A: flag", "Été", "A name holds only the letters A to Z, digits and `_`.");
    check_refused("fact $0A: flag", &"A".repeat(257), "A name has at most 256 characters.");
    check_refused("let A($0n: flag) = n", "N", "A parameter or an attribute starts in lower case.");
    check_refused("let A($0n: flag) = n", "not", "`not` is a keyword, so it cannot name a parameter or an attribute.");
    check_refused(
        "kind E from \"a.csv\"\n--- a.csv\nname\n$0A",
        "B|C",
        "This name cannot hold `|`, a line break or a control character.",
    );
}

#[test]
fn clashes_are_refused() {
    check_refused("fact $0A: flag\nlet B = 1", "B", "With that name, `B` is declared twice.");
    check_refused(
        "effect $0A\neffect MaxHp",
        "Max_Hp",
        "With that name, `Max_Hp` and `MaxHp` would both be `MaxHp` in Rust.",
    );
    check_refused("kind E { $0A }\nkind F { B }\nlet C = B", "B", "With that name, `B` is a value of several kinds.");
    let elsewhere = "With that name, a name in line 3 of `main.rules` would mean something else.";
    check_refused("kind E { $0A, C }\nfact B: E\nlet D = B = A", "B", elsewhere);
    check_refused("kind E { A }\n\nlet B(e: E) = any(for $0f in E: f = e)", "e", elsewhere);
}

#[test]
fn what_cannot_be_renamed() {
    check_refused("$0fact A: flag", "B", "There is no name of this ruleset here.");
    check_refused("modifier A { stacks  E +$0stacks }\neffect E", "n", "There is no name of this ruleset here.");
    check_refused("use \"$0main.rules\"", "B", "Rename the file itself, and then write its new name here.");
    check_refused(
        "fact $0A: flag\nlet B = (A and",
        "C",
        "Mend the mistake in line 2 of `main.rules` first. It may hide a mention of `A`.",
    );
    check_refused(
        "kind E { $0A }\nkind F(e: E) from \"a.csv\"\n--- a.csv\nname,e\n\"B,A",
        "C",
        "Mend the mistake in line 2 of `a.csv` first. It may hide a mention of `A`.",
    );
    assert_eq!(renamed("fact $0A: flag\nlet B = (", "C", false).unwrap(), "fact C: flag\nlet B = (");
}
