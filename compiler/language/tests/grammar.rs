//! The checked-in parser is the one that pest makes from the grammar. `UPDATE=1` writes it anew.

use std::{env, fs};

#[test]
fn the_parser_is_up_to_date() {
    let input = r#"#[grammar = "syntax/rules.pest"] struct Grammar;"#.parse().unwrap();
    let code = pest_generator::derive_parser(input, false).to_string().replace(" # [inline]", "\n# [inline]");
    let fresh =
        format!("// @generated from rules.pest by `UPDATE=1 cargo test -p effects-language --test grammar`.\n{code}\n");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/syntax/rules.generated.rs");
    if env::var_os("UPDATE").is_some() {
        fs::write(path, &fresh).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap().replace('\r', "") == fresh, "run this test with UPDATE=1");
}
