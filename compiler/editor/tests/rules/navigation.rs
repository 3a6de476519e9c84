use effects_editor::Symbol;

use crate::fixture::Fixture;

#[track_caller]
fn check_definition(text: &str, wanted: &str) {
    let fixture = Fixture::in_game(text);
    let found = fixture.snapshot.definitions(fixture.cursor());
    assert_eq!(found.into_iter().map(|span| fixture.place(span)).collect::<Vec<_>>().join(" "), wanted, "{text}");
}

/// A declaration has `!` after it.
#[track_caller]
fn check_references(text: &str, wanted: &str) {
    let fixture = Fixture::new(text).sound();
    let found = fixture.snapshot.references(fixture.cursor()).into_iter();
    let found = found.map(|each| fixture.place(each.span) + if each.is_declaration { "!" } else { "" });
    assert_eq!(found.collect::<Vec<_>>().join(" "), wanted, "{text}");
}

#[test]
fn definitions() {
    check_definition("let A = Level$0", "game.rules:5:Level");
    check_definition("fact A: $0Race", "game.rules:2:Race");
    check_definition("let A = $0Race = Human", "game.rules:6:Race");
    check_definition("let A = $0FrostBrand", "weapons.csv:3:Frost Brand");
    check_definition("let A = Axe.$0power", "game.rules:3:power");
    check_definition("rule A: Damage +1 when $0element = Ice", "game.rules:14:element");
    check_definition("rule A: Strength +1 in $0Status", "game.rules:15:Status");
    check_definition("test \"a\" { wait 1 $0Turn }", "game.rules:16:Turn");
    check_definition("remove $0Zeal", "game.rules:17:Zeal");
    check_definition("replace let $0Early = 3", "main.rules:2:Early game.rules:10:Early");
    check_definition("use \"./$0game.rules\"", "game.rules:1:");
    check_definition("let A = $0Nothing", "");
    check_definition("rule A: Strength +$0FrostBrand.power when (", "weapons.csv:3:Frost Brand");
    check_definition("let B = ((\nlet A = 1 + $0Level + Nothing", "game.rules:5:Level");
}

#[test]
fn references_include_cells() {
    check_references(
        "kind Cargo { $0SaltFish }\nkind Ship(holds: set Cargo) from \"a.csv\"\nlet A = Cog.holds has SaltFish\n\
         test \"t\"(of: Cargo) from \"b.csv\" {}\n--- a.csv\nname,holds\nCog,\"salt fish\"\n--- b.csv\nof\nSaltFish",
        "main.rules:1:SaltFish! main.rules:3:SaltFish a.csv:2:salt fish b.csv:2:SaltFish",
    );
    check_references(
        "test \"t\"(top_speed: 1..9) from \"a.csv\" { expect top_speed > 0 }\n--- a.csv\nTop $0Speed\n1",
        "main.rules:1:top_speed! main.rules:1:top_speed a.csv:1:Top Speed",
    );
}

#[test]
fn references_keep_to_one_meaning() {
    check_references(
        "kind A { Ice }\nkind B { Ice }\nfact C: A = $0Ice\nfact D: B = Ice",
        "main.rules:1:Ice! main.rules:3:Ice",
    );
    check_references(
        "with $0n: 1..9 {\nlet A = n\nlet B = n }\nlet C(n: 1..9) = n",
        "main.rules:1:n! main.rules:2:n main.rules:3:n",
    );
}

#[test]
fn references_include_what_a_mod_replaces_or_removes() {
    check_references(
        "use \"a.rules\"\nreplace effect A = 1\nremove B\nremove test \"t\"\nreplace modifier C {}\n\
         --- a.rules\nfact $0N: 1..9\neffect A = N\nrule B: A +N\ntest \"t\" { given N = 1 }\nmodifier C { A +N }",
        "a.rules:1:N! a.rules:2:N a.rules:3:N a.rules:4:N a.rules:5:N",
    );
}

#[test]
fn the_outline() {
    fn shown(symbols: &[Symbol]) -> String {
        let each = symbols.iter().map(|Symbol { name, category, detail, span, name_span, children }| {
            assert!(span.range().start <= name_span.range().start && name_span.range().end <= span.range().end);
            let detail = detail.as_ref().map(|detail| format!(" `{detail}`")).unwrap_or_default();
            let children = if children.is_empty() { String::new() } else { format!(" [{}]", shown(children)) };
            format!("{category:?} {name}{detail}{children}")
        });
        each.collect::<Vec<_>>().join(", ")
    }
    let fixture = Fixture::in_game(
        "kind K(n: 1..9) { V(1) }\nclock A, B\nfact (\nwith foe: Actor { effect E  rule R: E +1 }\ntest \"t\" {}\ntest \"\" {}",
    );
    assert_eq!(
        shown(&fixture.snapshot.symbols(fixture.file("main.rules"))),
        "Kind K [Attribute n, Value V], Clock A, Clock B, Section with foe [Effect E `(foe: Actor): number`, Rule R], Test t"
    );
    assert_eq!(
        shown(&fixture.snapshot.symbols(fixture.file("weapons.csv"))),
        "Value Axe `Weapon`, Value Frost Brand `Weapon`"
    );
}

#[test]
fn tokens() {
    let check = |text, file, wanted: &str| {
        let fixture = Fixture::in_game(text);
        let tokens = fixture.snapshot.tokens(fixture.file(file)).into_iter().skip(2).map(|token| {
            let mark = if token.is_declaration { "!" } else { "" };
            format!("{}:{:?}{mark}", fixture.snapshot.sources().text(token.span), token.category)
        });
        assert_eq!(tokens.collect::<Vec<_>>().join(" "), wanted);
    };
    check(
        "let A(kind: Weapon) \"é\" = min(kind.power, 1.5, Level) # 🙂",
        "main.rules",
        "let:Keyword A:Formula! kind:Parameter! Weapon:Kind \"é\":Text min:Formula kind:Parameter power:Attribute \
         1.5:Number Level:Fact # 🙂:Comment",
    );
    check("fact A “b”: 1..9 when Oops", "main.rules", "fact:Keyword “b”:Text 1:Number 9:Number when:Keyword");
    check("", "weapons.csv", "Axe:Value! Frost Brand:Value! Ice:Value");
}
