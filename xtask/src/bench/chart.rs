//! The README's chart: two bars for each workload, on one linear scale.

use std::fmt::{Result, Write};

use anyhow::Context;

use super::Figure;

const WORKLOADS: [(&str, &str); 4] = [
    ("city_one", "One effect of a city"),
    ("city_no_culture", "All effects of a city"),
    ("tile_output", "A tile's output"),
    ("defend_bonus", "A defender's bonus"),
];
const BARS_START: f64 = 170.0;
const LONGEST_BAR: f64 = 420.0;
const ROW_HEIGHT: f64 = 56.0;

pub(super) fn draw(figures: &[Figure]) -> anyhow::Result<String> {
    let find = |workload: &str| {
        figures.iter().find(|figure| {
            [&*figure.ruleset, &figure.workload, &figure.facts, &figure.peer]
                == ["civ2civ3", workload, "game", "freeciv"]
        })
    };
    let row = |&(workload, title)| Ok((title, find(workload).with_context(|| format!("`{workload}` was not timed"))?));
    let rows = WORKLOADS.iter().map(row).collect::<anyhow::Result<Vec<_>>>()?;
    let slowest = rows.iter().map(|(_, figure)| figure.peer_ns.max(figure.ours_ns)).fold(0.0, f64::max);

    let mut svg = String::new();
    writeln!(
        svg,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="740" height="280" font-family="sans-serif" font-size="14" fill="#222">"##
    )?;
    writeln!(svg, r##"<rect width="740" height="280" fill="#fff"/>"##)?;
    writeln!(
        svg,
        r#"<text x="16" y="28" font-weight="bold">Nanoseconds an effect, on Freeciv 3.2's civ2civ3 (shorter is better)</text>"#
    )?;
    let mut top = 52.0;
    for (title, figure) in rows {
        writeln!(svg, r#"<text x="16" y="{}">{title}</text>"#, top + 24.0)?;
        bar(&mut svg, top, figure.peer_ns / slowest, "#9aa0a6", &format!("Freeciv {:.0} ns", figure.peer_ns))?;
        let ours = format!("effects {:.1} ns, {:.0} times as fast", figure.ours_ns, figure.ratio());
        bar(&mut svg, top + 20.0, figure.ours_ns / slowest, "#d9480f", &ours)?;
        top += ROW_HEIGHT;
    }
    Ok(svg + "</svg>\n")
}

fn bar(svg: &mut String, top: f64, share: f64, colour: &str, label: &str) -> Result {
    let length = share * LONGEST_BAR;
    writeln!(svg, r#"<rect x="{BARS_START}" y="{top}" width="{length:.1}" height="18" fill="{colour}"/>"#)?;
    writeln!(svg, r#"<text x="{:.1}" y="{}">{label}</text>"#, BARS_START + length + 6.0, top + 14.0)
}
