//! Freeciv's civ2civ3, with all of its nations, at several times its size.

use std::fs;
use std::path::Path;

use super::case::Files;
use crate::workspace::shared;

/// Each file has its includes written out, and then its sections again under other names.
pub fn files(times: usize) -> anyhow::Result<Files> {
    let data = shared("corpus/3.2")?;
    let mut files = Files::new();
    for entry in fs::read_dir(data.join("civ2civ3"))? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if path.extension().is_some_and(|extension| extension == "ruleset") {
            let text = written_out(&path, &data)?;
            let copies: String = (1..times).map(|number| copy(&text, number)).collect();
            files.push((name, text + &copies));
        }
    }
    Ok(files)
}

fn written_out(path: &Path, data: &Path) -> anyhow::Result<String> {
    let mut text = String::new();
    for line in String::from_utf8_lossy(&fs::read(path)?).lines() {
        match line.strip_prefix("*include").and_then(|rest| rest.split('"').nth(1)) {
            Some(included) => text += &written_out(&data.join(included), data)?,
            None => text.extend([line, "\n"]),
        }
    }
    Ok(text)
}

fn copy(text: &str, number: usize) -> String {
    let renamed = |line: &str| {
        let is_name = line.split_once('=').is_some_and(|(key, _)| matches!(key.trim(), "name" | "rule_name"));
        match (line.split_once(']'), line.rsplit_once('"')) {
            // Ten times the nations would be too many for a kind, so their copies are read but declare nothing.
            (Some((header, _)), _) if header.starts_with("[nation_") => format!("[copy{number}_{}]\n", &header[1..]),
            (Some((header, _)), _) if header.starts_with('[') => format!("{header}_copy{number}]\n"),
            (_, Some((name, rest))) if is_name => format!("{name} copy {number}\"{rest}\n"),
            _ => format!("{line}\n"),
        }
    };
    text.lines().map(renamed).collect()
}
