//! One nation. Its file may be shared with other rulesets, so `[compatibility]` says what it may name.

use effects_compiler::lints::ignored_value;
use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::modern::Version;
use effects_freeciv::syntax::Section;

use super::governments::unusable_title;
use crate::files::File;
use crate::findings::Findings;
use crate::names::Names;
use crate::read::{self, Text};
use crate::repeats::refuse_repeats;
use crate::ruleset::Ruleset;
use crate::schema::List;

const TRAITS: [[&str; 2]; 4] = [
    ["trait_expansionist_min", "trait_expansionist_max"],
    ["trait_trader_min", "trait_trader_max"],
    ["trait_aggressive_min", "trait_aggressive_max"],
    ["trait_builder_min", "trait_builder_max"],
];
const USUAL_TRAIT: i64 = 50;
const MOST_LEADERS: usize = 199;

/// What the rest of the ruleset says of every nation.
pub(super) struct Surroundings<'a> {
    version: Version,
    names: &'a Names<'a>,
    governments: Allowed<'a>,
    terrains: Allowed<'a>,
    styles: Allowed<'a>,
    traits: [[i64; 2]; TRAITS.len()],
}

/// One of the lists of `[compatibility]`. If it is empty, the ruleset's own names are allowed.
struct Allowed<'a> {
    key: &'static str,
    list: List,
    names: Vec<Text<'a>>,
    /// Whether the list may be in a file that was not found.
    is_in_doubt: bool,
}

impl<'a> Surroundings<'a> {
    pub(super) fn new(ruleset: &Ruleset<'a>, names: &'a Names<'a>, findings: &mut Findings) -> Self {
        let compatibility = ruleset.section(File::Nations, "compatibility");
        let is_in_doubt = !ruleset.files.is_complete(File::Nations) || compatibility.is_some_and(|it| it.is_damaged);
        let allowed = |key, list| {
            let names = compatibility.into_iter().flat_map(|section| read::texts(section, key)).collect();
            Allowed { key, list, names, is_in_doubt }
        };
        let defaults = ruleset.section(File::Nations, "default_traits");
        let traits = TRAITS.map(|keys| {
            let (keys, usual) = (keys.map(|key| key.trim_start_matches("trait_")), [USUAL_TRAIT; 2]);
            defaults.map_or(usual, |defaults| trait_range(defaults, keys, usual, findings))
        });
        Self {
            version: ruleset.version,
            names,
            governments: allowed("allowed_govs", List::Government),
            terrains: allowed("allowed_terrains", List::Terrain),
            styles: allowed("allowed_styles", List::Style),
            traits,
        }
    }

    pub(super) fn check(&self, nation: &Section, findings: &mut Findings) {
        check_leaders(nation, findings);
        for (keys, inherited) in TRAITS.into_iter().zip(self.traits).filter(|(_, [least, most])| least <= most) {
            trait_range(nation, keys, inherited, findings);
        }
        for (government, row) in read::rows(nation, "ruler_titles", "government") {
            self.check_mention(government, &self.governments, findings);
            let titles = ["male_title", "female_title"].into_iter().filter_map(|key| read::text(row, key));
            for problem in titles.filter_map(unusable_title) {
                findings.warn(problem.as_lint(&ignored_value::LINT).note("Freeciv goes on without this row"));
            }
        }
        if let Some(government) = read::text(nation, "init_government") {
            self.check_mention(government, &self.governments, findings);
        }
        if let Some(style) = read::text(nation, "style").filter(|style| !self.names.has(List::Style, style.text)) {
            self.check_mention(style, &self.styles, findings);
        }
        for city in read::texts(nation, "cities") {
            self.check_city(city, findings);
        }
        for key in ["conflicts_with", "civilwar_nations"] {
            let is_itself = |other: &Text<'_>| {
                self.names.section(List::Nation, other.text).is_some_and(|it| it.span == nation.span)
            };
            for itself in read::texts(nation, key).filter(is_itself) {
                let problem = Problem::error(itself.span, format!("`{key}` names the nation itself"));
                findings.refuse(problem.help("remove this name"));
            }
        }
        let domains = [if self.version >= Version::V3_1 { "freeciv-core" } else { "freeciv" }, "freeciv-nations"];
        if let Some(domain) = read::text(nation, "translation_domain").filter(|it| !domains.contains(&it.text)) {
            findings.refuse(Problem::unknown("translation domain", domain.text, domain.span, domains.into_iter()));
        }
        if let Some(kind) = read::text(nation, "barbarian_type").filter(|kind| !kind.is("None"))
            && read::boolean(nation, "is_playable") != Some(false)
        {
            findings
                .refuse(Problem::error(kind.span, "barbarians cannot be playable").help("write `is_playable = FALSE`"));
        }
    }

    /// A city may say what surrounds it: `Dover (ocean, !river)`.
    fn check_city(&self, city: Text<'_>, findings: &mut Findings) {
        let Some((_, rest)) = city.text.split_once('(') else { return };
        let Some((hints, _)) = rest.split_once(')').filter(|(_, after)| after.trim_ascii().is_empty()) else {
            let problem = Problem::error(city.span, "a city's `(` must be closed by a `)` at the end of its name");
            return findings.refuse(problem.help("write it like \"Dover (ocean, !river)\""));
        };
        for hint in hints.strip_suffix(',').unwrap_or(hints).split(',').map(str::trim_ascii) {
            let hint = hint.strip_prefix('!').unwrap_or(hint);
            let is_river = hint.eq_ignore_ascii_case("river");
            if is_river && self.terrains.names.is_empty() {
                continue;
            }
            let is_plural =
                |singular: &&str| self.names.has(List::Terrain, singular) && !self.names.has(List::Terrain, hint);
            let text = hint.strip_suffix(['s', 'S']).filter(is_plural).unwrap_or(hint);
            self.check_mention(Text { text, ..city }, &self.terrains, findings);
        }
    }

    fn check_mention(&self, mention: Text<'_>, allowed: &Allowed<'_>, findings: &mut Findings) {
        let Allowed { key, list, names, is_in_doubt } = allowed;
        if *is_in_doubt || names.iter().any(|name| name.is(mention.text)) {
            return;
        }
        if !names.is_empty() && (*list != List::Style || self.names.lacks(*list, mention.text)) {
            let message = format!("the {} `{}` is not among `{key}`", list.what(), mention.text);
            let candidates = findings.searchable(names).iter().map(|name| name.text);
            let problem = Problem::error(mention.span, message).related(names[0].span, "those that nations may name");
            findings.refuse(problem.suggest(mention.text, candidates, format!("add it to `{key}`, or name another")));
        } else if self.names.lacks(*list, mention.text) {
            findings.refuse(self.names.unknown(*list, mention, &[], findings));
        }
    }
}

fn check_leaders(nation: &Section, findings: &mut Findings) {
    let leaders = || read::rows(nation, "leaders", "name").map(|(name, _)| name);
    if leaders().next().is_none() {
        let problem = Problem::error(nation.span, "this nation has no leader");
        findings.refuse_absence(problem.help("give it a table `leaders`, with the columns `name` and `sex`"));
    } else if let Some(surplus) = leaders().nth(MOST_LEADERS) {
        let problem = Problem::error(surplus.span, format!("this leader is past the limit of {MOST_LEADERS}"));
        findings.refuse(problem.help("use fewer"));
    }
    refuse_repeats(leaders(), str::to_lowercase, "the leader", findings);
}

/// The least and the greatest value of a trait. A number below 0 stands for the inherited one.
fn trait_range(section: &Section, keys: [&str; 2], inherited: [i64; 2], findings: &mut Findings) -> [i64; 2] {
    let own = keys.map(|key| read::number(section, key).filter(|bound| bound.number >= 0));
    let [least, most] = [0, 1].map(|side| own[side].map_or(inherited[side], |bound| bound.number));
    if most < least {
        let message = format!("`{}` is {least}, which is above the {most} of `{}`", keys[0], keys[1]);
        findings
            .refuse(Problem::error(own[0].or(own[1]).map(|bound| bound.span), message).help("swap or correct them"));
    }
    [least, most]
}
