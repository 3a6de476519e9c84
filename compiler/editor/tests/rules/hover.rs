use crate::fixture::Fixture;

#[track_caller]
fn check(text: &str, wanted: &str) {
    let fixture = Fixture::in_game(text);
    let hover = fixture.snapshot.hover(fixture.cursor());
    assert_eq!(hover.map(|hover| hover.markdown).unwrap_or_default(), wanted, "{text}");
}

#[test]
fn help_type_and_range() {
    check("let A = Le$0vel", "```rules\nfact Level: 1..60\n```\n\nHow far one has come.");
    check("let A$0 = Level / 2", "```rules\nlet A = Level / 2\n```\n\nType: `decimal`");
    check("let A = Held.$0power", "```rules\nWeapon.power: 1..99\n```");
    check("rule A: Damage +1 when $0element = Fire", "```rules\nelement: Element\n```");
    check("fact A: $0Race", "```rules\nkind Race\n```\n\nHuman, Undead");
    check("let A = 1 $0 + 2", "");
    check("let A = ($0Night and", "```rules\nworld fact Night: flag\n```");
}

#[test]
fn a_value_has_its_attributes() {
    let brand = "```rules\nWeapon.FrostBrand\n```\n\n“Frost Brand”\n\n```rules\npower = 9\nelement = Ice\n```";
    check("let A = $0FrostBrand", brand);
    check("table T(n: 1..1): Weapon from \"a.csv\"\n--- a.csv\nn,arm\n1,frost $0brand", brand);
    check("kind U(cost: 1..9) from \"a.csv\"\n--- a.csv\nname,cost\nImp,$03", "```rules\ncost: 1..9\n```");
}

#[test]
fn an_effect_has_the_lines_that_feed_it() {
    check(
        "rule Giant: $0Strength *2 when Night",
        "```rules\neffect Strength = 10 + Level\n```\n\nType: `number`\n\n\
         ```rules\nStrength +heat  # modifier Rage\nStrength *2 when Night  # rule Giant\n```",
    );
    check(
        "let A = $0Rage",
        "```rules\nmodifier Rage(heat: 1..9)\n```\n\n```rules\nlasts 3 Turn\nagain refresh\n```\n\n```rules\nStrength +heat\n```",
    );
    let many = Fixture::in_game(&format!("effect $0A\nrule B {{ {} }}", "A +1 ".repeat(25)));
    assert!(many.snapshot.hover(many.cursor()).unwrap().markdown.ends_with("```\n\nAnd 5 more."));
}

#[test]
fn the_words_of_the_language() {
    check("let A = $0abs(1)", "```rules\nabs(x)\n```\n\nThe number without its sign.");
    check("let A = Night a$0nd Night", "Both hold.");
    check("# a$0nd", "");
}

#[test]
fn text_stays_text() {
    check(
        "## [x](http://y) <img>\n## ```\n##\n## # *b*\nclock $0A \"`<b>`\"",
        "```rules\nclock A\n```\n\n“\\`\\<b\\>\\`”\n\n\\[x\\](http:\\//y) \\<img\\> \\`\\`\\`\n\n\\# \\*b\\*",
    );
    let fence = Fixture::new("fact A \"```\": 1..9\ntest \"a\" { expect A $0= 1 }");
    assert!(fence.snapshot.hover(fence.cursor()).unwrap().markdown.starts_with("````text\n```"));
}
