//! A whole ruleset.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};

use effects_runtime::Op;
use effects_runtime::support::Contest;
use effects_runtime::support::values::{Domain, Sort, Type, Value};

use super::effect::{Effect, Group, Ranking, Requirement, Rule};
use super::expr::{ExprKind, Item};
use super::extras::{Adapter, Method};
use super::formula::{Fact, Formula, Shape, Variable};
use super::ids::{ClockId, EffectId, FactId, FormulaId, GroupId, KindId, ModifierId, TableId, VariableId};
use super::kind::Kind;
use super::modifier::Modifier;
use super::name::Name;
use super::outline::{NamedRule, Usage};
use super::table::Table;
use super::test::Test;
use super::wording::Category;

#[derive(Clone, Debug, Default)]
#[allow(clippy::struct_excessive_bools, reason = "each is a trait of the dialect, apart from the others")]
pub struct Model {
    /// The dialect's name, as the `dialect` option spells it.
    pub dialect: &'static str,
    /// Whether files that are loaded later are read as this dialect, whatever they say.
    pub pins_dialect: bool,
    /// Whether the ruleset can choose its identifiers, with `rust_name`.
    pub has_rust_names: bool,
    /// Whether authors write its expressions themselves, so that these are shown and linted as formulas.
    pub has_formulas: bool,
    pub kinds: Vec<Kind>,
    pub variables: Vec<Variable>,
    pub facts: Vec<Fact>,
    /// Pairs of facts of one kind, where in any real game the second holds every value of the first.
    /// Evaluation ignores them; lints and reports reason with them.
    pub inclusions: Vec<(FactId, FactId)>,
    pub formulas: Vec<Formula>,
    /// The requirements of each condition that the author of a section file named.
    pub written_conditions: BTreeMap<FormulaId, Vec<Requirement>>,
    /// Every category of each exclusive sort.
    pub classes: Vec<Category>,
    pub tables: Vec<Table>,
    pub effects: Vec<Effect>,
    pub rules: Vec<Rule>,
    pub groups: Vec<Group>,
    pub clocks: Vec<Name>,
    pub modifiers: Vec<Modifier>,
    /// The kind whose values tag modifiers.
    pub tag_kind: Option<KindId>,
    /// The kind whose values pulses hand to the game.
    pub pulse_kind: Option<KindId>,
    pub tests: Vec<Test>,
    /// Only the `.rules` language has these two.
    pub named_rules: Vec<NamedRule>,
    /// In no order. A name within a `with`, or in a line of several effects, may have one for each variable.
    pub usages: Vec<Usage>,
    /// Whether a game must supply every fact, and not only those that the rules read.
    pub requires_all_facts: bool,
    /// The facts that a game need not supply, even if rules read them.
    pub optional_facts: BTreeSet<FactId>,
    /// Those of them that have no variant in the generated `Fact`, whose variants are fixed. They are the last facts.
    pub unlisted_facts: BTreeSet<FactId>,
    /// The default role of each fact that has an unusual one. It is part of the fact's type.
    pub default_roles: BTreeMap<FactId, String>,
    /// The optional files that were read.
    pub sibling_files: Vec<&'static str>,
    /// Those of them without which the same rules would mean something else.
    pub shaping_files: Vec<&'static str>,
    pub methods: Vec<Method>,
    pub adapter: Option<Adapter>,
}

macro_rules! lists {
    ($($id:ident => $item:ident in $field:ident, $add:ident, $all:ident;)*) => {$(
        impl Index<$id> for Model {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0]
            }
        }

        impl IndexMut<$id> for Model {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.0]
            }
        }

        impl Model {
            pub fn $add(&mut self, item: $item) -> $id {
                self.$field.push(item);
                $id(self.$field.len() - 1)
            }

            pub fn $all(&self) -> impl Iterator<Item = $id> + Clone + use<> {
                (0..self.$field.len()).map($id)
            }
        }
    )*};
}

lists! {
    KindId => Kind in kinds, add_kind, kind_ids;
    VariableId => Variable in variables, add_variable, variable_ids;
    FactId => Fact in facts, add_fact, fact_ids;
    FormulaId => Formula in formulas, add_formula, formula_ids;
    TableId => Table in tables, add_table, table_ids;
    EffectId => Effect in effects, add_effect, effect_ids;
    GroupId => Group in groups, add_group, group_ids;
    ClockId => Name in clocks, add_clock, clock_ids;
    ModifierId => Modifier in modifiers, add_modifier, modifier_ids;
}

impl Model {
    #[must_use]
    pub fn name_of(&self, item: Item) -> &Name {
        match item {
            Item::Fact(fact) => &self[fact].name,
            Item::Formula(formula) => &self[formula].name,
            Item::Table(table) => &self[table].name,
            Item::Effect(effect) => &self[effect].name,
            Item::Modifier(modifier) => &self[modifier].name,
        }
    }

    /// The parameters that reading an item takes arguments for, and the type that it gives.
    #[must_use]
    pub fn signature(&self, item: Item) -> (&[VariableId], Type) {
        match item {
            Item::Fact(fact) => (&self[fact].parameters, self[fact].ty),
            Item::Formula(formula) => (&self[formula].parameters, self[formula].ty),
            Item::Table(table) => (&self[table].keys, self[table].ty),
            Item::Effect(effect) => (&self[effect].parameters, self[effect].ty),
            Item::Modifier(_) => (&[], Type::of(Sort::Number(Domain::whole(0, i32::MAX.into())))),
        }
    }

    /// For each effect, its rules by operation, with the largest multiplier and the winning override first as far
    /// as their nominal values tell, and otherwise as they are written.
    #[must_use]
    pub fn rules_by_effect(&self) -> Vec<Vec<&Rule>> {
        let rules = |positions: Vec<usize>| positions.into_iter().map(|position| &self.rules[position]).collect();
        self.rule_positions_by_effect().into_iter().map(rules).collect()
    }

    /// [`Self::rules_by_effect`], as positions among all rules.
    #[must_use]
    pub fn rule_positions_by_effect(&self) -> Vec<Vec<usize>> {
        let mut by_effect = vec![Vec::new(); self.effects.len()];
        for (position, rule) in self.rules.iter().enumerate() {
            by_effect[rule.effect.0].push(position);
        }
        for positions in &mut by_effect {
            positions.sort_by_key(|&position| match &self.rules[position] {
                Rule { op: op @ (Op::Multiply | Op::Override), priority, nominal, .. } => {
                    (*op, -i64::from(*priority), -nominal)
                }
                Rule { op, .. } => (*op, 0, 0),
            });
        }
        by_effect
    }

    /// A group, as the runtime's arithmetic knows it.
    #[must_use]
    pub fn contest(&self, group: GroupId) -> Contest {
        let number = u32::try_from(group.0).unwrap_or(u32::MAX);
        match self[group].ranking {
            Ranking::Best => Contest::Best(number),
            Ranking::Ranked(_) => Contest::Ranked(number),
        }
    }

    /// Whether a rule is written `= none`, for an optional kind. No other rule counts while its value is `none`.
    #[must_use]
    pub fn clears(&self, rule: &Rule) -> bool {
        let ty = self[rule.effect].ty;
        ty.is_optional && matches!((ty.sort, rule.value.kind()), (Sort::One(_), ExprKind::Constant(Value::None)))
    }

    /// Adds a fact of a section file.
    pub fn add_shaped_fact(&mut self, name: Name, shape: Shape) -> FactId {
        let (key, ty) = shape.signature();
        let key = key.map(|kind| Variable { name: "value".to_owned(), ty: Type::of(Sort::One(kind)), span: None });
        let parameters = key.map(|key| self.add_variable(key)).into_iter().collect();
        self.add_fact(Fact { name, parameters, ty, default: None, is_world: false })
    }

    /// The shape of a fact that was added by [`Self::add_shaped_fact`].
    #[must_use]
    pub fn shape(&self, fact: FactId) -> Shape {
        let key = self[fact].parameters.first().and_then(|&key| self[key].ty.kind());
        match (self[fact].ty.sort, key) {
            (Sort::One(kind), _) => Shape::One(kind),
            (Sort::Set(kind), _) => Shape::Set(kind),
            (Sort::Flag, _) => Shape::Flag,
            (Sort::Number(Domain::U32), Some(kind)) => Shape::Counts(kind),
            (_, Some(kind)) => Shape::Numbers(kind),
            (_, None) => Shape::Number,
        }
    }

    /// A fact's type in words, by which a build and a loaded file are compared.
    #[must_use]
    pub fn type_of(&self, fact: FactId) -> String {
        let name = |kind: KindId| &self[kind].name.rule_name;
        let shape = match self.shape(fact) {
            Shape::One(kind) => format!("one {}", name(kind)),
            Shape::Set(kind) => format!("a set of {}", name(kind)),
            Shape::Counts(kind) => format!("a count of each {}", name(kind)),
            Shape::Numbers(kind) => format!("a number for each {}", name(kind)),
            Shape::Number => "a number".to_owned(),
            Shape::Flag => "a flag".to_owned(),
        };
        self.default_roles.get(&fact).map_or_else(|| shape.clone(), |role| format!("{shape}, of {role}"))
    }
}
