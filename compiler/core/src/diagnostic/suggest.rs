//! Wording that several messages share.

/// A message lists no more names than this.
pub const MOST_LISTED: usize = 20;

/// The candidate that `typed` is most likely a slip for, ignoring case.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 80;
    let typed = typed.trim().to_lowercase();
    let length = typed.chars().count();
    if length > LONGEST_COMPARED {
        return None;
    }
    let tolerance = length.div_ceil(3).max(1);
    let near = candidates.into_iter().filter(|candidate| candidate.chars().count().abs_diff(length) <= tolerance);
    near.map(|candidate| (strsim::osa_distance(&typed, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// "`a`, `b` or `c`".
pub fn quoted_list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
