//! What a build script can learn from its crate's `Cargo.toml`.

/// Whether the crate's tests can name `effects_compiler`. Cargo does not tell a build script.
///
/// It knows the usual spellings, and says no to the rest, such as a renamed or optional dependency.
pub(crate) fn gives_tests_the_compiler(manifest: &str) -> bool {
    const TABLES: [&str; 2] = ["dependencies", "dev-dependencies"];
    let (mut table, mut entries) = (String::new(), Vec::new());
    for line in manifest.lines() {
        let code = line.split('#').next().unwrap_or_default();
        let code: String = code.chars().filter(|c| !c.is_whitespace() && !"\"'".contains(*c)).collect();
        match code.strip_prefix('[').and_then(|header| header.strip_suffix(']')) {
            Some(header) => header.clone_into(&mut table),
            None => entries.push(format!("{table}.{code}")),
        }
    }
    TABLES.into_iter().any(|table| {
        let key = format!("{table}.effects-compiler");
        let values = entries.iter().filter_map(|entry| entry.strip_prefix(&key));
        let values: Vec<_> = values.filter(|value| value.starts_with(['=', '.'])).collect();
        !values.is_empty() && !values.iter().any(|value| value.contains("optional=true"))
    })
}

#[cfg(test)]
mod tests {
    use super::gives_tests_the_compiler;

    #[test]
    fn only_a_dependency_that_tests_always_have_counts() {
        for (manifest, is_there) in [
            ("[dev-dependencies]\neffects-compiler = \"0.1\"", true),
            ("[dependencies] # for mods\n\"effects-compiler\".workspace = true", true),
            ("[ dev-dependencies.effects-compiler ]\r\npath = \"..\"", true),
            (
                "[dependencies]\neffects-compiler = { optional = true }\n[dev-dependencies]\neffects-compiler = \"1\"",
                true,
            ),
            ("[dependencies]\neffects-compiler = { version = \"0.1\", optional = true }", false),
            ("[dependencies.effects-compiler]\nversion = \"0.1\"\noptional = true", false),
            ("[dev-dependencies]\n# effects-compiler = \"0.1\"\neffects-compiler-extras = \"1\"", false),
            ("[dependencies]\n[build-dependencies]\neffects-compiler = \"0.1\"", false),
            ("[workspace.dependencies]\neffects-compiler = \"0.1\"", false),
            ("[target.'cfg(unix)'.dev-dependencies]\neffects-compiler = \"0.1\"", false),
        ] {
            assert_eq!(gives_tests_the_compiler(manifest), is_there, "{manifest}");
        }
    }
}
