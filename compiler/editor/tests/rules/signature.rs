use crate::fixture::Fixture;

/// The parameter at the cursor is between `<` and `>`.
#[track_caller]
fn check(text: &str, wanted: &str) {
    let fixture = Fixture::in_game(text);
    let shown = fixture.snapshot.signature(fixture.draft()).map(|signature| {
        let mut label = signature.label;
        if let Some(range) = signature.active.map(|active| &signature.parameters[active]) {
            label.insert(range.end, '>');
            label.insert(range.start, '<');
        }
        label
    });
    assert_eq!(shown.unwrap_or_default(), wanted, "{text}");
}

#[test]
fn the_parameter_at_the_cursor() {
    check("let A = Damage($0", "Damage(<foe: Actor>, element: Element): 1..999");
    check("let A = Damage(self, $0)", "Damage(foe: Actor, <element: Element>): 1..999");
    check("let A = Damage(self $0", "Damage(<foe: Actor>, element: Element): 1..999");
    check("let A = Damage(self, Fire, $0", "Damage(foe: Actor, element: Element): 1..999");
    check("test \"a\" { apply Rage($0", "Rage(<heat: 1..9>)");
    check("test \"a\" { given Ward($0", "Ward(<element: Element>): 0..9");
    check("kind A(cost: 1..9, race: Race) { B(1, $0", "B(cost: 1..9, <race: Race>)");
    check("rule A: Damage($0", "Damage(foe: Actor, element: Element): 1..999");
}

#[test]
fn arguments_that_are_left_out_are_passed_over() {
    check("let A(foe: Actor) = Damage($0", "Damage(foe: Actor, <element: Element>): 1..999");
    check("let A(foe: Actor) = Damage($0, Fire)", "Damage(<foe: Actor>, element: Element): 1..999");
    check("let A(e: Element, n: 1..9) = n\nlet B(e: Element) = A(Fire $0", "A(<e: Element>, n: 1..9): number");
    check("let A(foe: Actor) = foe.Damage($0", "Damage(<foe: Actor>, element: Element): 1..999");
}

#[test]
fn the_innermost_call() {
    check("let A = clamp(Bonus(1$0), 2, 3)", "Bonus(<rank: 1..>): 1..3");
    check("let A = clamp(Bonus(1), (2 + $0", "clamp(x, <low>, high)");
    check("let A = clamp(Bonus(1)$0", "clamp(<x>, low, high)");
    check("let A = max(1, 2, 3, $0", "max(a, b, <...>)");
    check("let A = sum(for w in Weapon: $0", "sum(for x in Set: term)");
    check("let A = Bonus(1) + $0", "");
    check("let A = Bonus(1)$0", "");
    check("let A = Unknown($0", "");
}
