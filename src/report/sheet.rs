//! A city's sheet: each number, the effects behind it, and the rules behind those.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use effects_runtime::{CityId, Set};

use super::wording::wording;
use crate::game::Game;
use crate::mechanics::city::{Ledger, Output, TOWN_YIELD};
use crate::mechanics::mood::{Mood, Pressures};
use crate::mechanics::output::{FOOD_EFFECTS, SHIELD_EFFECTS, TRADE_EFFECTS, Yield, bare_yield, on_tile};
use crate::mechanics::{growth, pollution, treasury};
use crate::rules::{Effect, Target};

/// The sheet of one city.
#[derive(Clone, Copy, Debug)]
pub struct Sheet<'a>(pub &'a Game, pub CityId);

impl Display for Sheet<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let &Self(game, city) = self;
        let (owner, distance) = (&game[game.owner(city)].name, game.distance_to_capital(city));
        writeln!(f, "{} ({owner}): size {}, {distance} tiles from a capital", game[city].name, game[city].size)?;
        let ledger = game.ledger(city);
        let mut page =
            Page { game, city, facts: Target::of(&game.state.city(city)), ledger: &ledger, shown: Set::new(), f };
        page.outputs()?;
        page.wellbeing()?;
        let rest: Vec<_> = Effect::ALL.iter().copied().filter(|&effect| !page.shown.contains(effect)).collect();
        page.section("Other effects", &rest)
    }
}

struct Page<'a, 'f> {
    game: &'a Game,
    city: CityId,
    facts: Target,
    ledger: &'a Ledger,
    shown: Set<Effect>,
    f: &'a mut Formatter<'f>,
}

impl Page<'_, '_> {
    fn outputs(&mut self) -> fmt::Result {
        let &Ledger { food, shields, trade, gold, luxury, science, .. } = self.ledger;
        self.harvest("Food", food, |tile| tile.food, FOOD_EFFECTS, "eaten")?;
        self.harvest("Shields", shields, |tile| tile.shields, SHIELD_EFFECTS, "wasted")?;
        self.explain(&[Effect::ProdBonus, Effect::WastePct])?;
        self.harvest("Trade", trade, |tile| tile.trade, TRADE_EFFECTS, "embezzled")?;
        self.explain(&[Effect::TradeBonus, Effect::CorruptPct])?;
        let shares = [
            ("Gold", gold, Effect::TaxBonus),
            ("Luxury", luxury, Effect::LuxuryBonus),
            ("Science", science, Effect::ScienceBonus),
        ];
        for (name, output, effect) in shares {
            self.section(
                &format!("{name} {} = {} of the trade {:+} bonus", output.net(), output.base, output.bonus),
                &[effect],
            )?;
        }
        Ok(())
    }

    fn harvest(
        &mut self,
        name: &str,
        output: Output,
        pick: fn(Yield) -> i32,
        effects: [Effect; 3],
        fate: &str,
    ) -> fmt::Result {
        let tiles = self.ledger.worked_tiles.iter().map(|&point| self.game.map[point]);
        let bare: i32 = tiles.clone().map(|tile| pick(bare_yield(tile))).sum();
        let (net, Output { base, bonus, lost }) = (output.net(), output);
        let gained = base - TOWN_YIELD - bare;
        writeln!(
            self.f,
            "  {name} {net} = {TOWN_YIELD} town +{bare} tiles {gained:+} tile effects {bonus:+} bonus -{lost} {fate}"
        )?;
        let targets: Vec<_> = tiles.map(|tile| on_tile(&self.facts, tile)).collect();
        effects.into_iter().try_for_each(|effect| self.explain_each(effect, &targets, "tiles"))
    }

    fn wellbeing(&mut self) -> fmt::Result {
        use Effect::{ForceContent, MakeContent, MakeContentMil, MakeContentMilPer, MakeHappy, NoUnhappy};
        let &Ledger { mood, pressures, upkeep, pollution, .. } = self.ledger;
        let (Mood { happy, content, unhappy, angry }, Pressures { garrison, in_the_field, .. }) = (mood, pressures);
        let citizens = format!("{happy} happy, {content} content, {unhappy} unhappy, {angry} angry");
        let heading = format!("Mood {citizens}; units: {garrison} on guard, {in_the_field} away");
        self.section(&heading, &[MakeContent, MakeContentMilPer, MakeContentMil, MakeHappy, ForceContent, NoUnhappy])?;
        let limit = growth::size_limit_of(&self.facts).map_or("none".to_owned(), |size| size.to_string());
        let heading = format!("Size limit {limit}, from {} by nature", growth::NATURAL_LIMIT);
        self.section(&heading, &[Effect::SizeAdj, Effect::SizeUnlimit])?;
        let heading =
            format!("Pollution {pollution}, from shields and citizens, after nature absorbs {}", pollution::ABSORBED);
        self.section(&heading, &[Effect::PolluProdPct, Effect::PolluPopPct])?;
        let buildings = self.game.state.buildings(self.city);
        let listed: i32 = buildings.iter().map(|building| treasury::upkeep(building.upkeep(), 0)).sum();
        writeln!(self.f, "  Upkeep {upkeep} = {listed} for its buildings -{} waived", listed - upkeep)?;
        let targets: Vec<_> = buildings.iter().map(|building| self.facts.with_building(building)).collect();
        self.explain_each(Effect::UpkeepFree, &targets, "buildings")
    }

    fn section(&mut self, heading: &str, effects: &[Effect]) -> fmt::Result {
        writeln!(self.f, "  {heading}")?;
        self.explain(effects)
    }

    /// A line for each of these effects that the city has.
    fn explain(&mut self, effects: &[Effect]) -> fmt::Result {
        self.shown.extend(effects.iter().copied());
        let mut lines = effects.iter().filter_map(|&effect| explanation(effect, &self.facts));
        lines.try_for_each(|line| writeln!(self.f, "    {line}"))
    }

    /// For an effect that differs from target to target: each explanation, and how many share it.
    fn explain_each(&mut self, effect: Effect, targets: &[Target], noun: &str) -> fmt::Result {
        self.shown.insert(effect);
        let mut lines = BTreeMap::new();
        for line in targets.iter().filter_map(|target| explanation(effect, target)) {
            *lines.entry(line).or_insert(0) += 1;
        }
        lines.iter().try_for_each(|(line, number)| writeln!(self.f, "    {line} ({number} of its {noun})"))
    }
}

/// An amount in words, with the parts that add up to it. `None` if no rule counts.
fn explanation(effect: Effect, target: &Target) -> Option<String> {
    let parts: Vec<String> = effect.explain(target).map(|part| part.to_string()).collect();
    (!parts.is_empty()).then(|| format!("{}: {}", wording(effect, effect.amount(target)), parts.join("; ")))
}
