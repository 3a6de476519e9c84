//! What each rule of the grammar means for layout. The `parent` of a declaration or of a block's member is `EOI`.

use super::token::{Column, Part, Role};
use crate::syntax::grammar::Rule;

/// That of `text`, which a `rule` holds directly.
pub(super) fn role_of(rule: Rule, parent: Rule, text: &str) -> Role {
    match (rule, text) {
        (Rule::arguments | Rule::parameters | Rule::fold, _) => Role::OpenCall,
        (Rule::bracket | Rule::list | Rule::key_list, _) => Role::Open,
        (Rule::close | Rule::close_list, _) => Role::Close,
        (Rule::open_block, _) => Role::OpenBlock,
        (Rule::close_block, _) => Role::CloseBlock,
        (Rule::comma | Rule::colon, _) => Role::Separator,
        (Rule::percent | Rule::optional, _) => Role::Suffix,
        (_, ".") => Role::Dot,
        (Rule::prefix | Rule::line_operator, "+" | "-" | "*") => Role::Sign,
        (Rule::operator | Rule::equals | Rule::kw_or, _) | (Rule::line_operator, "=") => Role::Operator,
        (Rule::kw_when | Rule::kw_if | Rule::kw_then | Rule::kw_else, _) => Role::Condition,
        (Rule::kw_rounds | Rule::kw_limit, _) => Role::Finish,
        (Rule::kw_per | Rule::kw_in | Rule::kw_priority | Rule::kw_from | Rule::kw_was, _) => Role::Option,
        (Rule::text, _) if matches!(parent, Rule::heading | Rule::kind_value) => Role::Option,
        _ => Role::Word,
    }
}

pub(super) fn part_of(rule: Rule, parent: Rule) -> Option<Part> {
    match (rule, parent) {
        (Rule::declaration, _) => Some(Part::Declaration),
        (Rule::line | Rule::clause, Rule::EOI) => Some(Part::Line),
        (Rule::step, _) => Some(Part::Step),
        (Rule::kind_value | Rule::row | Rule::parameter | Rule::given | Rule::instance | Rule::tagged, _)
        | (Rule::formula, Rule::arguments | Rule::list | Rule::step)
        | (Rule::heading, Rule::clocks) => Some(Part::Item),
        _ => None,
    }
}

/// Whether the further lines of a `rule` are indented from its first.
pub(super) fn is_anchor(rule: Rule, parent: Rule) -> bool {
    let is_bracket =
        matches!(rule, Rule::arguments | Rule::parameters | Rule::fold | Rule::bracket | Rule::list | Rule::key_list);
    is_bracket || matches!(rule, Rule::line | Rule::when) || part_of(rule, parent).is_some()
}

/// The column that a `rule` starts, given its first token.
pub(super) fn column_of(rule: Rule, parent: Rule, first: &str) -> Option<Column> {
    Some(match (rule, parent) {
        // The elements of a list are too uneven in number to count.
        _ if parent != Rule::list && part_of(rule, parent) == Some(Part::Item) => Column::Item,
        (Rule::key, _) => Column::SecondKey,
        (Rule::formula, Rule::row) | (Rule::type_, Rule::parameter) => Column::Result,
        (Rule::heading, _) => Column::Name,
        (Rule::text, Rule::heading | Rule::kind_value) => Column::Label,
        (Rule::was, _) => Column::Was,
        (Rule::type_ | Rule::kw_best | Rule::kw_ranked, _) => Column::Type,
        (Rule::from, _) => Column::From,
        (Rule::equals | Rule::operator, _) if first == "=" => Column::Equals,
        (Rule::rounds, _) => Column::Rounds,
        (Rule::limit, _) => Column::Limit,
        (Rule::priority, Rule::rule_) => Column::RulePriority,
        (Rule::when, Rule::rule_) => Column::RuleWhen,
        (Rule::open_block, _) => Column::Block,
        (Rule::line | Rule::modifier_line, _) => Column::Line,
        (Rule::line_operator, _) => Column::Operator,
        (Rule::per, _) => Column::Per,
        (Rule::in_group, _) => Column::Group,
        (Rule::priority, _) => Column::Priority,
        (Rule::when, _) => Column::When,
        (Rule::operator, _) if first == "and" => Column::And,
        _ => return None,
    })
}
