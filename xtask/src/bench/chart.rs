//! The README's chart: two bars for each workload, on one linear scale.

use std::fmt::{Result, Write};

use anyhow::Context;

use super::programs::Figure;

const TITLE: &str = "Nanoseconds an effect, on Freeciv 3.2's civ2civ3 (shorter is better)";
const FOOTNOTE: &str = "Freeciv 3.2.6 is built without a lock that it never uses. As shipped, it is slower.";
/// Each has a heading, and its workloads with their titles.
const GROUPS: [(&str, [(&str, &str); 3]); 2] = [
    (
        "In random order",
        [
            ("city_random", "An effect of a city"),
            ("tile_random", "A tile's output"),
            ("defend_random", "A defender's bonus"),
        ],
    ),
    (
        "In a regular loop, which the processor learns",
        [
            ("city_no_culture", "All effects of a city"),
            ("tile_output", "A tile's output"),
            ("defend_bonus", "A defender's bonus"),
        ],
    ),
];
const WIDTH: f64 = 740.0;
const BARS_START: f64 = 180.0;
const LONGEST_BAR: f64 = 420.0;
const HEADING_HEIGHT: f64 = 30.0;
const ROW_HEIGHT: f64 = 50.0;

pub(super) fn draw(figures: &[Figure]) -> anyhow::Result<String> {
    let find = |workload: &str| {
        let wanted = ["civ2civ3", workload, "game", "freeciv"];
        let found = figures.iter().find(|it| [&*it.ruleset, &it.workload, &it.facts, &it.peer] == wanted);
        found.with_context(|| format!("`{workload}` was not timed"))
    };
    let mut slowest = 0.0_f64;
    for (workload, _) in GROUPS.iter().flat_map(|(_, rows)| rows) {
        let figure = find(workload)?;
        slowest = slowest.max(figure.peer_ns).max(figure.ours_ns);
    }

    let (mut body, mut top) = (String::new(), 42.0);
    for (heading, rows) in GROUPS {
        writeln!(body, r#"<text x="16" y="{}" font-weight="bold">{heading}</text>"#, top + 18.0)?;
        top += HEADING_HEIGHT;
        for (workload, title) in rows {
            row(&mut body, top, title, find(workload)?, slowest)?;
            top += ROW_HEIGHT;
        }
    }
    let (footnote_line, height) = (top + 14.0, top + 28.0);
    Ok(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="14" fill="#222">
<rect width="{WIDTH}" height="{height}" fill="#fff"/>
<text x="16" y="28" font-size="16" font-weight="bold">{TITLE}</text>
{body}<text x="16" y="{footnote_line}" font-size="12" fill="#555">{FOOTNOTE}</text>
</svg>
"##
    ))
}

fn row(svg: &mut String, top: f64, title: &str, figure: &Figure, slowest: f64) -> Result {
    writeln!(svg, r#"<text x="28" y="{}">{title}</text>"#, top + 24.0)?;
    bar(svg, top, figure.peer_ns / slowest, "#9aa0a6", &format!("Freeciv {} ns", rounded(figure.peer_ns)))?;
    let ours = format!("effects {} ns, {} times as fast", rounded(figure.ours_ns), rounded(figure.ratio()));
    bar(svg, top + 20.0, figure.ours_ns / slowest, "#d9480f", &ours)
}

fn bar(svg: &mut String, top: f64, share: f64, colour: &str, label: &str) -> Result {
    let length = share * LONGEST_BAR;
    writeln!(svg, r#"<rect x="{BARS_START}" y="{top}" width="{length:.1}" height="18" fill="{colour}"/>"#)?;
    writeln!(svg, r#"<text x="{:.1}" y="{}">{label}</text>"#, BARS_START + length + 6.0, top + 14.0)
}

/// 5.7, but 57.
fn rounded(number: f64) -> String {
    format!("{number:.*}", usize::from(number < 9.95))
}
