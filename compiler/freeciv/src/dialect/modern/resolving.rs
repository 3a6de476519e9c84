//! Resolves a row's type, name and range, and checks that they go together.

use super::lints::{unknown_range, void_requirement};
use super::lowering::{Genus, Lowering};
use super::need::{Need, Operand};
use super::porting::{local_for_tile, with_history};
use super::range::Range;
use super::rows::Row;
use super::tables::changes::Subject;
use super::tables::facts::Topic;
use super::tables::lists::List;
use super::tables::requirement_types::{POLE, Question, REQUIREMENT_TYPES, RequirementType};
use super::version::Version;
use super::vocabulary::is_testable;
use crate::dialect::fields::Text;
use effects_core::diagnostic::{Problem, quoted_list};

impl Lowering<'_> {
    pub(super) fn need(&mut self, row: &Row<'_>) -> Option<Need> {
        self.need_in_table(row, true)
    }

    /// Only in a table that it checks for sense does the engine refuse a building whose range is too wide.
    pub(super) fn need_in_table(&mut self, row: &Row<'_>, is_checked_for_sense: bool) -> Option<Need> {
        let rank = self.requirement_type(row.type_name)?;
        let kind = &REQUIREMENT_TYPES[rank];
        let ranges = self.ranges(kind);
        let operand = self.operand(kind, row);
        let range = self.range(kind, operand, &ranges, row.range);
        let mut need = Need {
            rank,
            operand: operand?,
            range: range?,
            survives: row.survives.is_some(),
            type_span: row.type_name.span,
            name_span: row.name_span,
            span: row.span,
        };
        if kind.question == Question::Nothing {
            return Some(need);
        }
        if let Some(problem) = self.invalidity(&need, &ranges, row) {
            if self.version.forgives_invalid_requirements() {
                self.report.push(void_requirement::always_true(problem, self.version));
                need.operand = Operand::Fixed(true);
            } else if need.building().is_some() && !is_checked_for_sense {
                self.report.push(void_requirement::never_found(problem));
                need.operand = Operand::Fixed(false);
            } else {
                self.report.push(problem);
                return None;
            }
        } else if let Some(span) = row.survives.filter(|_| !self.can_survive(&need)) {
            let problem = Problem::error(span, format!("`survives` means nothing for {} at this range", kind.name));
            let problem = problem.help("set `survives` to FALSE");
            if !self.version.forgives_survives() {
                self.report.push(problem);
                return None;
            }
            need.survives = false;
            if need.building().is_some() {
                need.operand = Operand::Fixed(false);
            }
            self.report.push(void_requirement::survives(problem, need.operand == Operand::Fixed(false)));
        } else if !ranges.contains(&need.range) {
            self.report.push(void_requirement::untestable(kind.name, row.range));
            if need.building().is_some() {
                need.operand = Operand::Fixed(false);
            }
        }
        if let Operand::Number(number) = need.operand
            && row.name.trim().parse() != Ok(number)
        {
            self.report.push(void_requirement::not_a_number(Text { text: &row.name, span: row.name_span }, number));
        }
        Some(need)
    }

    fn requirement_type(&mut self, typed: Text<'_>) -> Option<usize> {
        let version = self.version;
        let named = REQUIREMENT_TYPES.iter().position(|kind| kind.name.eq_ignore_ascii_case(typed.text));
        let found = named.filter(|&rank| REQUIREMENT_TYPES[rank].versions.contains(&version));
        if found.is_none() {
            let known = REQUIREMENT_TYPES.iter().filter(|kind| kind.versions.contains(&version)).map(|kind| kind.name);
            let problem = Problem::error(typed.span, format!("unknown requirement type `{}`", typed.text));
            let remedy = "use a type such as `Building`, `Tech`, `Gov` or `Terrain`";
            self.report.push(with_history(
                problem.suggest(typed.text, known, remedy),
                Subject::RequirementType,
                typed.text,
                version,
            ));
        }
        found
    }

    fn operand(&mut self, kind: &RequirementType, row: &Row<'_>) -> Option<Operand> {
        let mut name = Text { text: &row.name, span: row.name_span };
        let list = match kind.question {
            Question::Nothing => return Some(Operand::Fixed(true)),
            Question::AtLeast(..) | Question::AtMost(..) => return Some(Operand::Number(leading_number(name.text))),
            Question::Names(List::Tech, _) if name.text.eq_ignore_ascii_case("None") => return Some(Operand::NoTech),
            Question::Names(list, _) => list,
            Question::Building => List::Building,
            Question::Counter => List::Counter,
            Question::CityStatus => List::CityStatus,
        };
        // Only debug builds of 3.2 have this level.
        if (list, self.version) == (List::AiLevel, Version::V3_2) && name.text.eq_ignore_ascii_case("Experimental") {
            name.text = "Hard";
        }
        let value = self.vocabulary.resolve(list, name, &mut self.report)?;
        if !is_testable(list, &self.vocabulary.names(list)[value.0].rule_name, self.version) {
            let problem = Problem::error(name.span, format!("a requirement cannot name `{}`", name.text));
            let help = if list == List::Activity { "use `Idle`" } else { "in 3.2, negate the `PlayerFlag` \"ai\"" };
            self.report.push(problem.help(help));
            return None;
        }
        Some(Operand::Value(list, value))
    }

    fn range(
        &mut self,
        kind: &RequirementType,
        operand: Option<Operand>,
        ranges: &[Range],
        typed: Text<'_>,
    ) -> Option<Range> {
        let version = self.version;
        if let Some(range) = Range::all_in(version).find(|range| range.word(version).eq_ignore_ascii_case(typed.text)) {
            let means_tile = range == Range::Local && !version.has_tile_range() && ranges.contains(&Range::Tile);
            return Some(if means_tile { Range::Tile } else { range });
        }
        let usual = match kind.name {
            // No version looks at its range.
            "None" => return Some(Range::Local),
            "DiplRel" => Range::Player,
            "MinTechs" => Range::World,
            _ => ranges[0],
        };
        // To the later engines an unknown word is a range past World, and these have no widest one.
        let is_loaded = match operand {
            Some(Operand::Value(List::Building, building)) => self.genus(building) != Genus::Ordinary,
            _ => matches!(kind.name, "Tech" | "TechFlag" | "Achievement" | "MinTechs"),
        };
        self.report.push(unknown_range::problem(kind.name, typed, ranges, usual, is_loaded, version));
        version.forgives_unknown_ranges().then_some(usual)
    }

    /// The ranges at which the engine can test a type, from the narrowest.
    pub(super) fn ranges(&self, kind: &RequirementType) -> Vec<Range> {
        let topic = match kind.question {
            Question::Nothing => return Range::all_in(self.version).collect(),
            Question::Names(List::Genus, _) => return vec![Range::Local],
            Question::Names(List::Alteration, _) => return vec![Range::Tile],
            Question::Names(List::BuildingFlag, _) => return vec![Range::Local, Range::Tile, Range::City],
            Question::Names(_, topic) | Question::AtLeast(topic, _) | Question::AtMost(topic, _) => topic,
            Question::Building => Topic::Of(List::Building),
            Question::Counter => Topic::Of(List::Counter),
            Question::CityStatus => Topic::Status("OwnedByOriginal"),
        };
        let has_fact = |&range: &Range| {
            self.facts.of_target(topic, range).is_some() || (topic, range) == (Topic::Of(List::Tech), Range::World)
        };
        Range::all_in(Version::V3_2).filter(has_fact).collect()
    }

    /// Why the engine calls this requirement invalid, if it does.
    fn invalidity(&mut self, need: &Need, ranges: &[Range], row: &Row<'_>) -> Option<Problem> {
        let (kind, version, range) = (need.kind(), self.version, need.range);
        let word = range.word(version);
        let at_range = |message: String| Problem::error(row.range.span, message);
        let loads_anyway = need.building().is_some()
            || (kind.name == "MinTechs" && range >= Range::Player)
            || (kind.name, range, version) == ("Good", Range::Traderoute, Version::F21);
        if !ranges.contains(&range) && !loads_anyway {
            let words = quoted_list(ranges.iter().map(|range| range.word(version)));
            let problem = at_range(format!("{} cannot have the range {word}", kind.name)).help(format!("use {words}"));
            return Some(if range == Range::Local && ranges.contains(&Range::Tile) {
                local_for_tile(problem)
            } else {
                problem
            });
        }
        match (need.operand, kind.question) {
            (Operand::Number(number), Question::AtLeast(topic, least) | Question::AtMost(topic, least)) => {
                let is_latitude = matches!(topic, Topic::HighestLatitude | Topic::LowestLatitude);
                if number < least || (is_latitude && number > POLE) {
                    let problem = Problem::error(row.name_span, format!("{} cannot be `{}`", kind.name, row.name));
                    let up_to = if is_latitude { format!(" to {POLE}") } else { String::new() };
                    return Some(problem.help(format!("use a number from {least}{up_to}")));
                }
                (is_latitude && range == Range::Tile && row.is_negated).then(|| {
                    Problem::error(row.span, format!("{} cannot be negated at the range Tile", kind.name))
                        .help("use `MinLatitude` for `MaxLatitude`, or the other way round")
                })
            }
            (Operand::Value(List::Relation, relation), _) => {
                let name = &self.vocabulary.names(List::Relation)[relation.0].rule_name;
                (matches!(&**name, "Foreign" | "Is foreign") && range != Range::Local)
                    .then(|| at_range(format!("`{name}` cannot have the range {word}")).help("use `Local`"))
            }
            (Operand::Value(List::Building, building), _) if range >= Range::Continent => {
                let (least, what) = match range {
                    Range::World => (Genus::GreatWonder, "great wonder"),
                    _ => (Genus::SmallWonder, "wonder"),
                };
                let section = self.vocabulary.sections(List::Building).get(building.0);
                let genus = section.and_then(|section| section.value("genus")).map(|genus| genus.span);
                (!self.is_at_least(building, least)).then(|| {
                    at_range(format!("only a {what} can have the range {word}, and `{}` is none", row.name))
                        .related(genus, "its genus")
                        .help("use a narrower range, or change the building's `genus`")
                })
            }
            _ => None,
        }
    }

    fn can_survive(&self, need: &Need) -> bool {
        match need.kind().question {
            Question::Building => self.facts.of_target(Topic::Ever(List::Building), need.range).is_some(),
            Question::Names(List::Tech, _) if !self.version.world_forgets_techs() => false,
            Question::Names(list, topic) => {
                topic == Topic::Of(list) && self.facts.of_target(Topic::Ever(list), need.range).is_some()
            }
            _ => false,
        }
    }
}

/// The engine reads a number up to its first other character.
fn leading_number(text: &str) -> i32 {
    let text = text.trim();
    let rest = text.strip_prefix(['+', '-']).unwrap_or(text).trim_start_matches(|c: char| c.is_ascii_digit());
    text[..text.len() - rest.len()].parse().unwrap_or(0)
}
