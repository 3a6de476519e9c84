//! Says what is wrong where the grammar stopped, and guesses at what was meant.

use effects_core::diagnostic::{Problem, closest, quoted_list};
use effects_core::source::{FileId, Span};
use effects_core::text::{brief, lookalike};

use super::grammar::Rule;
use super::recover::{
    CLAUSES, DECLARATIONS, JOINING, Member, STEPS, first_word, is_capital, is_first_on_line, last_word,
    starts_declaration,
};
use super::scan::STOP;

pub(super) const COMMA_HELP: &str = "write a point for decimals, as in `1.5`, and nothing between thousands";

pub(super) struct Failure<'a> {
    pub(super) file: FileId,
    pub(super) code: &'a str,
    /// Where the member starts, and where the grammar stopped.
    pub(super) start: usize,
    pub(super) at: usize,
    pub(super) expected: Vec<Rule>,
    pub(super) member: Member,
}

impl<'a> Failure<'a> {
    /// `None` if the scanner has reported it.
    pub(super) fn problem(&self) -> Option<Problem> {
        if self.code.as_bytes().get(self.at) == Some(&STOP) {
            return None;
        }
        let guess = self.unfinished().or_else(|| self.bad_start()).or_else(|| self.bad_number());
        Some(
            guess
                .or_else(|| self.foreign_mark())
                .or_else(|| self.misplaced_word())
                .unwrap_or_else(|| self.unexpected()),
        )
    }

    /// Whether the grammar stopped at a word that could start something.
    pub(super) fn is_at_new_word(&self) -> bool {
        self.found().starts_with(char::is_alphabetic) && !JOINING.contains(&self.found())
    }

    /// The first place at which another member may start.
    pub(super) fn resumes_from(&self) -> usize {
        self.swallowed_keyword().unwrap_or(self.at).max(self.start + 1)
    }

    /// An unfinished formula takes the next declaration's or step's keyword for a parameter.
    fn swallowed_keyword(&self) -> Option<usize> {
        let at = self.start + self.before().len() - last_word(self.before()).len();
        let rest = &self.code[at..];
        let is_keyword = starts_declaration(rest) || (self.member == Member::Step && self.member.surely_starts(rest));
        (at > self.start && is_keyword && is_first_on_line(self.code, at)).then_some(at)
    }

    fn unfinished(&self) -> Option<Problem> {
        let written = self.code[self.start..self.swallowed_keyword()?].trim_ascii_end();
        let last = last_word(written).len().max(written.chars().next_back()?.len_utf8());
        let end = self.start + written.len();
        let message = format!("something is missing after `{}`", brief(&self.code[end - last..end]));
        Some(Problem::error(Span::new(self.file, end - last..end), message).help("finish it, or delete this"))
    }

    fn bad_start(&self) -> Option<Problem> {
        let found = self.found();
        if self.at != self.start || !found.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return None;
        }
        let (what, keywords): (_, &[&str]) = match self.member {
            Member::Declaration => ("a declaration", &DECLARATIONS),
            Member::Line => ("a line", &[]),
            Member::Clause => ("a line or a clause of a modifier", &CLAUSES),
            Member::Step => ("a step of a test", &STEPS),
        };
        let problem = self.error(format!("{what} cannot start with `{}`", brief(found)));
        let meant = match (self.member, found) {
            (Member::Declaration, "enum" | "struct" | "type" | "class") => Some("kind"),
            (Member::Declaration, "const" | "var" | "def" | "fn" | "function") => Some("let"),
            (Member::Declaration, "import" | "include" | "require") => Some("use"),
            (Member::Step, "assert") => Some("expect"),
            _ => closest(found, keywords.iter().copied()),
        };
        Some(match (meant, self.member) {
            (Some(meant), _) if meant.eq_ignore_ascii_case(found) => self.replace(problem, meant),
            (Some(meant), _) => problem.did_you_mean(meant),
            (None, Member::Declaration) if Member::Line.surely_starts(&self.code[self.at..]) => {
                problem.help("a line belongs in a rule, as in `rule Sharp: Damage +5`; several lines need `{` and `}`")
            }
            (None, Member::Line) if CLAUSES.contains(&found) => problem.help("only a `modifier` has this clause"),
            (None, Member::Line | Member::Clause) if matches!(found, "if" | "when") => {
                problem.help("the condition comes last: `Damage +5 when Level > 10`")
            }
            (None, Member::Line | Member::Clause) => {
                problem.help("start with an effect, whose name has a capital, as in `Damage +5`")
            }
            (None, _) => problem.help(format!("start with {}", quoted_list(keywords.iter().copied()))),
        })
    }

    fn bad_number(&self) -> Option<Problem> {
        let (found, rest) = (self.found(), &self.code[self.at..]);
        let is_digit = |c: char| c.is_ascii_digit();
        let digits = rest.trim_start_matches(|c: char| is_digit(c) || c == '-' || c == '.');
        let is_spaced =
            digits.trim_ascii_start().starts_with("..") || (rest.starts_with("..") && digits.starts_with(' '));
        let touches = |mark: char| self.code[..self.at].strip_suffix(mark).is_some_and(|text| text.ends_with(is_digit));
        if found.starts_with(is_digit) && rest[found.len()..].starts_with('-') && self.expects(Rule::type_) {
            return Some(self.error("a range has `..` between its ends").help("write it as in `1..100`"));
        }
        if is_spaced || (found.starts_with(is_digit) && self.before().ends_with("..")) {
            return Some(self.error("a range holds no spaces").help("write it as in `1..60`"));
        }
        if (found == "," && self.code[..self.at].ends_with(is_digit) && rest[1..].starts_with(is_digit))
            || (found.starts_with(is_digit) && touches(','))
        {
            return Some(self.error("a number cannot hold a comma").help(COMMA_HELP));
        }
        if (found == "." && touches('.')) || (rest.starts_with("..") && self.expects(Rule::operator)) {
            return Some(
                self.error("a formula cannot hold a range").help("write it as in `Level >= 1 and Level <= 5`"),
            );
        }
        if found == "." && rest[1..].starts_with(is_digit) && !self.before().ends_with(is_digit) {
            let problem = self.error("a number needs a digit before its point");
            return Some(self.replace(problem, "0."));
        }
        let is_product = found.starts_with(char::is_alphabetic) && self.code[..self.at].ends_with(is_digit);
        (is_product && self.expects(Rule::operator))
            .then(|| self.error(format!("`{}` cannot follow a number", brief(found))).help("to multiply, write `*`"))
    }

    fn foreign_mark(&self) -> Option<Problem> {
        const MOD: &str = "write `mod(a, b)` for a remainder, and `0.2` for 20% within a formula";
        let (found, before) = (self.found(), self.before());
        let (message, help) = match found {
            "%" => ("`%` comes only after a line's value, as in `Damage +20%`", MOD),
            _ if before.ends_with('%') && found.starts_with(|c: char| c.is_ascii_digit() || c == '(') => {
                ("`%` makes a percentage, and not a remainder", MOD)
            }
            "^" => ("there is no `^`", "write `pow(a, b)`"),
            "*" if before.ends_with('*') => ("there is no `**`", "write `pow(a, b)`"),
            "?" if self.code[self.at..].starts_with("??") => ("there is no `??`", "write `a otherwise b`"),
            "?" if self.code[self.at..].starts_with("?.") => ("there is no `?.`", "write `.`, which passes `none` on"),
            "?" if self.expects(Rule::operator) => ("there is no `a ? b : c`", "write `if a then b else c`"),
            "," if matches!(self.member, Member::Line | Member::Clause) && self.expects(Rule::kw_when) => {
                ("no comma stands between lines", "delete it")
            }
            "&" => ("there is no `&`", "write `and`"),
            "|" => ("there is no `|`", "write `or` between conditions, and `[A, B]` for a set"),
            ">" if before.ends_with('=') => ("there is no `=>`", "write `>=` to compare, and `:` in a table"),
            "'" | "‘" | "’" | "`" => ("a text stands between double quotes", "write `\"` at both of its ends"),
            "/" if self.expects(Rule::line_operator) => ("a line cannot divide", "multiply, as in `Damage *1 / 2`"),
            "<" | ">" if self.expects(Rule::line_operator) => {
                ("a line cannot compare", "write `at least` or `at most` for a bound, and `when` before a condition")
            }
            "\u{fffd}" => ("this file is not UTF-8", "save it in that encoding"),
            _ if found.starts_with('"') && self.expects_formula() => {
                ("a formula cannot hold a text", "write a value of a kind, without quotes")
            }
            _ if found.starts_with(|c: char| !c.is_ascii() && c.is_alphabetic()) => (
                "a name holds only the letters A to Z, digits and `_`",
                "put what players see in a label, as in `Cafe \"Café\"`",
            ),
            _ => return None,
        };
        Some(self.error(message).help(help))
    }

    fn misplaced_word(&self) -> Option<Problem> {
        let found = self.found();
        let is_line = self.member == Member::Line || self.member == Member::Clause || self.before().starts_with("rule");
        let (message, help) = match found {
            "if" if self.expects(Rule::kw_when) => {
                return Some(self.replace(self.error("a condition starts with `when`, and not with `if`"), "when"));
            }
            "unless" if self.expects(Rule::kw_when) => ("there is no `unless`", "write `when not (...)`"),
            "if" if self.expects_formula() => {
                ("an `if` within a formula needs brackets", "write `(if a then b else c)`")
            }
            "elif" | "elsif" | "elseif" => {
                return Some(self.replace(self.error(format!("there is no `{found}`")), "else if"));
            }
            "is" if self.expects(Rule::operator) => {
                if is_capital(self.code[self.at + found.len()..].trim_ascii_start()) {
                    return Some(self.replace(self.error("there is no `is`"), "="));
                }
                ("there is no `is`", "write `=`, or `!=` for `is not`")
            }
            _ if self.expects(Rule::line_operator) && found.trim_end_matches(|c: char| c.is_ascii_digit()) == "x" => {
                ("a line multiplies with `*`, and not with `x`", "write it as in `Damage *2`")
            }
            "not" if self.expects(Rule::operator) => {
                ("`not` comes before the comparison", "write `not a in b`, or `a != b`")
            }
            "AND" | "OR" | "And" | "Or" | "When" | "WHEN" | "Then" | "THEN" | "Else" | "ELSE" => {
                return Some(self.replace(self.error("a keyword is in lower case"), &found.to_ascii_lowercase()));
            }
            "+" | "-" | "*" | "=" | "(" if self.expects(Rule::kw_or) => {
                ("a time ends with its clock", "write it as in `lasts 3 Turn`")
            }
            "rounds" if self.before().contains("limit") => ("`rounds` comes before `limit`", "change their order"),
            "per" | "in" | "priority" | "when" if is_line && self.expects(Rule::EOI) => (
                "this is out of order",
                "after a line's value come `per`, `in`, `priority` and `when`, each once at most",
            ),
            _ if self.expects(Rule::kw_else) && !self.expects(Rule::key) && self.expects(Rule::operator) => {
                let end = self.start + self.before().len();
                let problem = Problem::error(Span::new(self.file, end..end), "this `if` has no `else`");
                return Some(
                    problem.help("write `if a then b else c`; for a line that applies only at times, use `when`"),
                );
            }
            _ if self.expects(Rule::name)
                && self.before().ends_with('[')
                && !found.starts_with(char::is_alphabetic) =>
            {
                ("a list holds values of a kind", "give numbers a row each, or write a range such as `1..3`")
            }
            _ => return None,
        };
        Some(self.error(message).help(help))
    }

    fn unexpected(&self) -> Problem {
        let found = self.found();
        let mut wanted: Vec<String> = Vec::new();
        for words in self.expected.iter().filter_map(|&rule| describe(rule)) {
            if !wanted.contains(&words) {
                wanted.push(words);
            }
        }
        if self.expects_formula() {
            wanted = vec!["a number, a name or a bracket".to_owned()];
        }
        let wanted = match wanted.split_last() {
            Some((last, [])) => last.clone(),
            Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
            None => "nothing more".to_owned(),
        };
        // What is missing at the end of a line belongs to that line, and not to the next.
        let rest = &self.code[self.at..];
        if self.at > self.start
            && (rest.is_empty()
                || (is_first_on_line(self.code, self.at)
                    && (starts_declaration(rest) || self.member.surely_starts(rest))))
        {
            let end = self.start + self.before().len();
            return Problem::error(Span::new(self.file, end..end), "this is unfinished")
                .help(format!("go on with {wanted}"));
        }
        let keywords: Vec<_> = self.expected.iter().filter_map(|&rule| keyword(rule)).collect();
        let problem = self.error(format!("`{}` cannot come here", brief(found)));
        let problem =
            lookalike(found).into_iter().fold(problem, |problem, (cause, _)| problem.note(format!("it is {cause}")));
        let wants_name = self.expects(Rule::name) || self.expects(Rule::path) || self.expects(Rule::target);
        match closest(found, keywords.iter().map(String::as_str)).filter(|_| found.len() > 2) {
            Some(meant) => problem.did_you_mean(meant),
            None if wants_name && found.starts_with(char::is_alphabetic) && !is_capital(found) => {
                problem.help(format!("write {wanted}; a name starts with a capital"))
            }
            None if self.expects(Rule::comma)
                && !self.expects(Rule::line_operator)
                && found.starts_with(char::is_alphanumeric) =>
            {
                problem.help(format!("is a comma missing before it? Here, write {wanted}"))
            }
            None if self.expects(Rule::text) && is_capital(found) && is_capital(last_word(self.before())) => {
                let name = format!("{}{}", brief(last_word(self.before())), brief(found));
                problem.help(format!("a name holds no spaces: write `{name}`, or else {wanted}"))
            }
            None => problem.help(format!("here, write {wanted}")),
        }
    }

    /// The word, text or character at which the grammar stopped.
    fn found(&self) -> &'a str {
        let rest = &self.code[self.at..];
        match (first_word(rest), rest.chars().next()) {
            (_, Some('"')) => &rest[..rest[1..].find('"').map_or(1, |length| length + 2)],
            ("", Some(first)) => &rest[..first.len_utf8()],
            (word, _) => word,
        }
    }

    fn before(&self) -> &'a str {
        self.code[self.start..self.at].trim_ascii_end()
    }

    fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    fn expects_formula(&self) -> bool {
        [Rule::formula, Rule::value, Rule::prefix, Rule::otherwise].into_iter().any(|rule| self.expects(rule))
    }

    fn span(&self) -> Span {
        Span::new(self.file, self.at..self.at + self.found().len())
    }

    fn error(&self, message: impl Into<String>) -> Problem {
        Problem::error(self.span(), message)
    }

    fn replace(&self, problem: Problem, meant: &str) -> Problem {
        problem.help(format!("write `{meant}`")).fix(self.span(), meant)
    }
}

fn keyword(rule: Rule) -> Option<String> {
    format!("{rule:?}").strip_prefix("kw_").map(str::to_owned)
}

fn describe(rule: Rule) -> Option<String> {
    let words = match rule {
        Rule::name | Rule::new_name | Rule::heading | Rule::kind_value | Rule::path | Rule::place => "a name",
        Rule::given => "a fact",
        Rule::instance => "a modifier",
        Rule::target | Rule::line | Rule::modifier_line => "an effect",
        Rule::word => "a word in lower case",
        Rule::parameter => "a parameter such as `level: 1..60`",
        Rule::type_ => "a type such as `1..60`, `flag` or a kind",
        Rule::text => "a text in quotes",
        Rule::number | Rule::signed => "a number",
        Rule::range => "a range such as `1..60`",
        Rule::row | Rule::key | Rule::key_list => "a key",
        Rule::time => "a time such as `3 Turn`",
        Rule::counted => "a name or a bracket",
        Rule::operator => "an operator",
        Rule::line_operator => "what the line does (`+`, `-`, `*`, `=`, `at least`, `at most`)",
        Rule::declaration => "a declaration",
        Rule::clause => "a line or a clause",
        Rule::step => "a step",
        Rule::comma => "`,`",
        Rule::colon => "`:`",
        Rule::equals => "`=`",
        Rule::close => "`)`",
        Rule::close_list => "`]`",
        Rule::open_block => "`{`",
        Rule::close_block => "`}`",
        Rule::kw_was => return None,
        _ => return keyword(rule).map(|keyword| format!("`{keyword}`")),
    };
    Some(words.to_owned())
}
