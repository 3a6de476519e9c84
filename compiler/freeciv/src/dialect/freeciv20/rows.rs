//! Reads the rows of `effect` tables and of groups, and checks each against the specification.

use super::buildings::Building;
use super::effects::{EFFECT_TYPES, PLAYER_WIDE};
use super::tables::{self, Layout};
use super::vocabulary::Vocabulary;
use crate::dialect::fields::{self, Text};
use crate::dialect::lints::{out_of_reach, unread_data};
use crate::dialect::names::{Names, Origin};
use crate::syntax::{Document, Record};
use effects_core::diagnostic::{Problem, Report};
use effects_core::limits::MAX_TESTS;
use effects_core::model::{EffectId, Expr, Name, Rule, ValueId};
use effects_core::source::{Sources, Span};

const EFFECT: Layout =
    Layout { key: "effect", columns: &["name", "range", "value", "survives", "equiv", "req_type", "req"] };
const ELEMENTS: Layout = Layout { key: "elements", columns: &["building", "range", "survives"] };

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Range {
    None,
    Local,
    City,
    Continent,
    Player,
    World,
}

const RANGES: [(&str, Range); 6] = [
    ("None", Range::None),
    ("Local", Range::Local),
    ("City", Range::City),
    ("Continent", Range::Continent),
    ("Player", Range::Player),
    ("World", Range::World),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    Tech,
    Government,
    Building,
    Special,
    Terrain,
}

const NEEDS: [(&str, Option<Need>); 6] = [
    ("None", None),
    ("Tech", Some(Need::Tech)),
    ("Gov", Some(Need::Government)),
    ("Building", Some(Need::Building)),
    ("Special", Some(Need::Special)),
    ("Terrain", Some(Need::Terrain)),
];

/// How far a building reaches.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) range: Range,
    pub(super) survives: bool,
    /// The range, or the row if it has none.
    pub(super) span: Span,
}

/// One row of an `effect` table.
pub(super) struct Row {
    pub(super) effect: EffectId,
    pub(super) value: i32,
    pub(super) placement: Placement,
    /// A position in [`Groups`].
    pub(super) group: Option<(usize, Span)>,
    pub(super) need: Option<(Need, ValueId, Span)>,
    pub(super) span: Span,
}

impl Row {
    pub(super) fn effect_name(&self) -> &'static str {
        EFFECT_TYPES[self.effect.0].name
    }

    pub(super) fn makes_capital(&self) -> bool {
        self.effect_name() == "Capital_City" && self.placement.range != Range::None
    }
}

/// The `[group_*]` sections.
pub(super) struct Groups {
    pub(super) names: Names,
    pub(super) elements: Vec<Vec<Element>>,
}

/// A building that must be in range.
#[derive(Clone, Copy)]
pub(super) struct Element {
    pub(super) building: ValueId,
    /// Where it is named.
    pub(super) span: Span,
    pub(super) placement: Placement,
}

pub(super) fn read_groups(
    document: &Document,
    buildings: &[Building<'_>],
    vocabulary: &mut Vocabulary,
    sources: &Sources,
    report: &mut Report,
) -> Groups {
    let names = Names::new("group", "use the `name` of a `[group_...]` section, or add one");
    let mut groups = Groups { names, elements: Vec::new() };
    for section in document.sections_named("group_") {
        let Some(name) = fields::required_text(section, "name", "Temples", report) else {
            groups.names.set_origin(Origin::Damaged);
            continue;
        };
        let mut rows =
            tables::rows(section, &ELEMENTS, |text| vocabulary.buildings.find(text).is_some(), sources, report);
        // Each building is tested against all those before it.
        if let Some(surplus) = rows.get(MAX_TESTS) {
            let message = format!("this row is past the limit of {MAX_TESTS} buildings in a group");
            report.push(Problem::error(surplus.span, message).help("split the group"));
            rows.clear();
        }
        let elements = rows.into_iter().filter_map(|row| {
            let name = fields::text(row, "building", report)?;
            let (building, placement) = (vocabulary.buildings.resolve(name, report)?, placement(row, report)?);
            check_reach(placement, &buildings[building], report);
            Some(Element { building: ValueId(building), span: name.span, placement })
        });
        let elements = elements.collect();
        if groups.names.declare(Name::new(name.text, name.span), report).is_some() {
            groups.elements.push(elements);
        }
    }
    groups
}

/// The sound rows of one building, and a broken rule for each other row whose effect is known.
pub(super) fn read(
    building: &Building<'_>,
    groups: &mut Groups,
    vocabulary: &mut Vocabulary,
    sources: &Sources,
    report: &mut Report,
) -> (Vec<Row>, Vec<Rule>) {
    let rows = tables::rows(building.section, &EFFECT, |text| vocabulary.effects.find(text).is_some(), sources, report);
    let (mut sound, mut broken) = (Vec::new(), Vec::new());
    for row in rows {
        let errors = report.error_count();
        let effect = fields::text(row, "name", report).and_then(|name| vocabulary.effects.resolve(name, report));
        let placement = placement(row, report);
        let value = fields::integer(row, "value", -32767..=32767, report).unwrap_or(1);
        let group =
            filled(row, "equiv", report).and_then(|name| Some((groups.names.resolve(name, report)?, name.span)));
        let need = need(row, vocabulary, report);
        let Some(effect) = effect.map(EffectId) else { continue };
        let read = placement.map(|placement| Row { effect, value, placement, group, need, span: row.span });
        if let Some(read) = &read {
            check(read, row, building, report);
        }
        // What is left of a broken row would only draw false warnings. An unknown name may go unreported.
        let names = |column| row.text(column).is_some_and(|name| !name.is_empty() && name != "None");
        let has_lost_name = (names("equiv") && group.is_none()) || (names("req") && need.is_none());
        match read.filter(|_| report.error_count() == errors && !(report.has_errors() && has_lost_name)) {
            Some(read) => sound.push(read),
            None => broken.push(Rule {
                value: Expr::error(row.span),
                ..Rule::adding(effect, value, &building.section.name, row.span)
            }),
        }
    }
    (sound, broken)
}

fn placement(row: &Record, report: &mut Report) -> Option<Placement> {
    let survives = fields::flag(row, "survives", report).unwrap_or(false);
    let (range, span) = match fields::text(row, "range", report) {
        Some(range) => (fields::choice(range, "range", &RANGES, report)?, range.span),
        None => (Range::City, row.span),
    };
    Some(Placement { range, survives, span })
}

fn need(row: &Record, vocabulary: &mut Vocabulary, report: &mut Report) -> Option<(Need, ValueId, Span)> {
    let req_type = match filled(row, "req_type", report) {
        Some(req_type) => fields::choice(req_type, "requirement type", &NEEDS, report)?,
        None => None,
    };
    let Some(need) = req_type else {
        if let Some(unread) = filled(row, "req", report).filter(|name| name.text != "None") {
            let problem = Problem::lint(
                &unread_data::LINT,
                unread.span,
                "nothing reads this `req`, because the row has no `req_type`",
            );
            report.push(problem.note("the row counts without it").help("say which type of thing it is"));
        }
        return None;
    };
    let name = fields::required_text(row, "req", "Pottery", report)?;
    let names = match need {
        Need::Tech if name.text == "None" => return None,
        Need::Tech => &mut vocabulary.techs,
        Need::Government => &mut vocabulary.governments,
        Need::Building => &mut vocabulary.buildings,
        Need::Special => &mut vocabulary.specials,
        Need::Terrain => &mut vocabulary.terrains,
    };
    Some((need, ValueId(names.resolve(name, report)?), name.span))
}

/// A cell is left empty to reach the columns after it.
fn filled<'a>(row: &'a Record, column: &str, report: &mut Report) -> Option<Text<'a>> {
    fields::text(row, column, report).filter(|cell| !cell.text.is_empty())
}

fn check(row: &Row, cells: &Record, building: &Building<'_>, report: &mut Report) {
    let Placement { range, survives, span } = row.placement;
    if survives && !building.is_wonder {
        let span = cells.value("survives").map(|cell| cell.span);
        let problem = Problem::error(span, "only a wonder's effects can survive it");
        report.push(problem.help("write 0 here, or give the building `is_wonder = 1`"));
    } else if PLAYER_WIDE.contains(&row.effect_name()) && range < Range::Player {
        let problem = Problem::error(span, format!("`{}` cannot have the range {range:?}", row.effect_name()));
        report.push(problem.help("give the row the range \"Player\" or \"World\""));
    } else {
        check_reach(row.placement, building, report);
    }
}

fn check_reach(Placement { range, survives, span }: Placement, building: &Building<'_>, report: &mut Report) {
    let (reason, help) = if range == Range::None {
        ("its range is None", "give it another range, or remove it")
    } else if range > Range::City && !building.is_wonder {
        ("only a wonder reaches beyond its city", "use the range \"City\", or give the building `is_wonder = 1`")
    } else if survives && range != Range::World {
        ("`survives` works only at the range World", "use the range \"World\", or set `survives` to 0")
    } else {
        return;
    };
    report
        .push(Problem::lint(&out_of_reach::LINT, span, format!("this row never counts, because {reason}")).help(help));
}
