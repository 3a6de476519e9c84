//! The formatter's layout. `cargo xtask format` tries it on whole games, with random blanks.

use effects_language::format::formatted;

#[track_caller]
fn assert_becomes(untidy: &str, tidy: &str) {
    assert_eq!(formatted(untidy).unwrap(), tidy);
    assert_eq!(formatted(tidy).unwrap(), tidy);
}

/// Also with no indents and with every space doubled, unless it has texts or comments.
#[track_caller]
fn assert_tidy(tidy: &str) {
    let flat: String = tidy.split_inclusive('\n').map(|line| line.trim_start_matches(' ')).collect();
    assert_becomes(&if tidy.contains(['"', '#']) { flat } else { flat.replace(' ', "  ") }, tidy);
}

#[test]
fn spaces_follow_the_grammar() {
    for (untidy, tidy) in [
        ("rule R:A(Fire),B + 2*-x . y % per 2 C", "rule R: A(Fire), B +2 * -x.y% per 2 C"),
        ("rule R{A-1 A*(1-b)A at   least 1 A=-1}", "rule R { A -1  A *(1 - b)  A at least 1  A = -1 }"),
        ("effect A( limit:0.. ? ):decimal=limit limit ..9", "effect A(limit: 0..?): decimal = limit  limit ..9"),
        ("effect A=1 rounds round  to 0.1 each", "effect A = 1  rounds round to 0.1 each"),
        ("let A=sum (for c in[ X,Y, ]:not(c))", "let A = sum(for c in [X, Y,]: not (c))"),
        ("table T(a:K,b:1..):1..9{[X]..-1:1,else:2}", "table T(a: K, b: 1..): 1..9 { [X] ..-1: 1, else: 2 }"),
        ("modifier M{stacks(A)every 1 T:Hurt- a}", "modifier M { stacks (A)  every 1 T: Hurt -a }"),
        ("modifier M\"a  # b\"was\"c\"{}", "modifier M \"a  # b\" was \"c\" { }"),
        ("test\"t\" (a:flag)from\"f\"{apply M expect a}", "test \"t\"(a: flag) from \"f\" { apply M  expect a }"),
        ("replace K . A . b=1", "replace K.A.b = 1"),
    ] {
        assert_becomes(untidy, &format!("{tidy}\n"));
    }
}

#[test]
fn declarations_and_braces_get_their_lines() {
    assert_becomes("\n\nclock T use \"a\"\n\n\n\nremove R\t\n\n", "clock T\nuse \"a\"\n\nremove R\n");
    assert_becomes("rule R\n{ A +1\n\n\nB +1 }", "rule R {\n  A +1\n\n  B +1\n}\n");
    assert_becomes("kind K {\n\nA, B\n\n}", "kind K {\n  A, B\n}\n");
    assert_becomes(
        "with a: K { let A = 1 rule R {\nB +1 } }",
        "with a: K {\n  let A = 1\n  rule R {\n    B +1\n  }\n}\n",
    );
    assert_becomes("let A = max(\n1, 2)", "let A = max(\n  1, 2\n)\n");
    assert_becomes("let A = max(1,\n2\n)", "let A = max(1,\n  2)\n");
    assert_becomes(" \n\t\n", "");
}

#[test]
fn a_break_in_an_odd_place_goes() {
    assert_becomes(
        "rule\nR\n:\nA\n*\n2\n\nwhen foe\n.\nB\n(\n1\n)",
        "rule R:\n  A *2\n    when foe.B(\n      1\n    )\n",
    );
    assert_becomes("let A = if a then 1 else\nif b then 2 else 3", "let A = if a then 1 else if b then 2 else 3\n");
}

#[test]
fn further_lines_are_indented_from_what_they_go_on_with() {
    assert_tidy("rule R when a\n  and b {\n  A *0.5\n    when c\n      or d\n}\n");
    assert_tidy("let A =\n  if a then\n    1\n  else if b\n    and c then 2\n  else\n    3\n");
    assert_tidy("let A = min(\n  a\n    + b,\n  c\n)\n  + 1\n");
    assert_tidy("test \"t\"(\n  a: flag,\n  b: flag\n) from \"f.csv\" {\n  expect a,\n    b\n}\n");
    assert_tidy(&format!("rule R: A +1 when {}a\n", "a and ".repeat(60)));
}

#[test]
fn comments_stay_where_they_are() {
    assert_tidy("#a\n\n## b\nkind K {  # c\n  ## d\n  A,  #  e\n\n  # f\n}\n\n# g\n");
    assert_tidy("rule R  # a\n  : A at  # b\n    least 1\n");
    assert_tidy("let A = max(  # a\n  1, 2\n  # b\n)\n");
    assert_becomes("clock T# a \t", "clock T  # a\n");
}

#[test]
fn a_line_that_sets_a_level_keeps_its_extent() {
    assert_tidy("let A = 1  let B = 2  # effects: allow(unused)\n");
    assert_tidy("rule R { A +1  # effects: allow(contradiction)\n  B +1\n}\n");
    assert_becomes("let A = 1 let B = 2 # why", "let A = 1\nlet B = 2  # why\n");
}

#[test]
fn a_table_that_was_lined_up_stays_so() {
    for table in [
        "rule Zeal:     Damage +20% when Angry      # a\n## Help.\nrule Training: Life   +1   when Level > 3  # b\n",
        "kind K(a: 1..99, b: flag) {\n  Axe(12,   true)  \"An axe\",\n  Spear(10, false) \"A spear\"\n}\n",
        "table T(a: 1..): 1.. {\n  1:  1,   2:  20,\n  10: 100, 20: 2\n}\n",
        "fact Level:     1..60 = 1\nfact Toughness: 1..9  = 2\n",
        "let Holy =\n     Race = Angel\n  or Blessed\n",
    ] {
        assert_becomes(table, table);
    }
    assert_becomes("let A\t\t= 1\nlet Bbbb\t= 2\n", "let A    = 1\nlet Bbbb = 2\n");
}

#[test]
fn a_new_row_joins_its_table() {
    assert_becomes(
        "rule A:  X +1\nrule Bb: X +2\nrule Cccc: X +3\n\nrule Ddddddd:  X +4\n",
        "rule A:    X +1\nrule Bb:   X +2\nrule Cccc: X +3\n\nrule Ddddddd: X +4\n",
    );
}

#[test]
fn stray_spaces_make_no_table() {
    let untidy = "let A  = 1\nlet B  = 2\nlet Cc = 3\nlet D = 4\nlet E = 5\nlet F = 6\n";
    assert_becomes(untidy, &untidy.replace("  ", " "));
}

#[test]
fn a_mistake_of_syntax_is_reported() {
    for text in ["rule R {", "let A == 1", "let a = 1", "let A = \"", "}", &format!("let A = {}", "(".repeat(9999))] {
        assert!(formatted(text).unwrap_err().iter().any(|problem| problem.is_error), "{text}");
    }
}
