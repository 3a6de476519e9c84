//! Declarations as they are written.

use effects_core::source::{FileId, Span};

use super::comments::Comment;
use super::formula::{Formula, Number, Word};

#[derive(Clone, Debug)]
pub struct File {
    pub id: FileId,
    /// The text with blanks in place of its comments. Every offset is the same.
    pub code: String,
    pub comments: Vec<Comment>,
    pub declarations: Vec<Declaration>,
    /// The span of every declaration, line, clause and step, by where it starts.
    pub parts: Vec<Span>,
    /// Whether it has a mistake of syntax, so that the tree may lack some of the text.
    pub has_errors: bool,
    /// Whether some of it was not even searched for the names that it declares.
    pub is_cut_short: bool,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub declared: Declared,
    /// The word `replace`, if it starts with that.
    pub replace: Option<Span>,
    pub span: Span,
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "most declarations are rules, which are among the largest")]
pub enum Declared {
    Kind(Kind),
    Fact(Fact),
    Let(Let),
    Table(Table),
    Effect(Effect),
    With(Vec<Parameter>, Vec<Declaration>),
    Rule(Rule),
    Group(Group),
    Clocks(Vec<Heading>),
    Modifier(Modifier),
    Test(Test),
    Use(Word),
    NewAttribute(NewAttribute),
    RemoveRule(Word),
    RemoveTest(Word),
    /// Text that could not be read, and the names that it seems to declare.
    Broken(Vec<Word>),
}

/// `Brute(roll: 8..12) "of the Brute" was "Brutal"`, and the `##` lines above.
#[derive(Clone, Debug)]
pub struct Heading {
    pub name: Word,
    pub parameters: Vec<Parameter>,
    pub label: Option<Word>,
    pub was: Vec<Word>,
    pub help: String,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Word,
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub struct Type {
    pub form: TypeForm,
    pub is_optional: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeForm {
    Range(Range),
    /// A kind, `Actor`, `number`, `decimal` or `flag`.
    Named(Word),
    Set(Word),
}

#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub least: Option<Number>,
    pub greatest: Option<Number>,
    pub span: Span,
}

/// What is written between braces, or else the spreadsheet that holds it.
#[derive(Clone, Debug)]
pub enum Rows<T> {
    Written(Vec<T>),
    From(Word),
}

#[derive(Clone, Debug)]
pub struct Kind {
    /// Its parameters are the attributes.
    pub heading: Heading,
    /// Each value, and its attributes.
    pub values: Rows<(Heading, Vec<Formula>)>,
}

#[derive(Clone, Debug)]
pub struct Fact {
    pub heading: Heading,
    pub is_world: bool,
    pub ty: Type,
    pub default: Option<Formula>,
}

#[derive(Clone, Debug)]
pub struct Let {
    pub heading: Heading,
    pub body: Formula,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub heading: Heading,
    pub ty: Type,
    pub is_smooth: bool,
    pub rows: Rows<Row>,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// None for `else`.
    pub keys: Vec<(Key, Span)>,
    pub result: Formula,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Key {
    Number(Number),
    Range(Range),
    Value(Path),
    List(Vec<Path>),
}

/// `Fire` or `Type.Fire`.
#[derive(Clone, Debug)]
pub struct Path {
    pub kind: Option<Word>,
    pub value: Word,
}

#[derive(Clone, Debug)]
pub struct Effect {
    pub heading: Heading,
    pub is_private: bool,
    pub ty: Option<Type>,
    pub base: Option<Formula>,
    pub rounds: Option<Rounds>,
    pub limit: Option<Range>,
}

#[derive(Clone, Debug)]
pub struct Rounds {
    pub rounding: Word,
    pub to: Option<Number>,
    pub is_each: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Group {
    pub heading: Heading,
    /// The table of a `ranked` group.
    pub table: Option<Word>,
}

/// `replace Axe.power = 15`.
#[derive(Clone, Debug)]
pub struct NewAttribute {
    pub of: Path,
    pub attribute: Word,
    pub value: Formula,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub heading: Heading,
    pub priority: Option<Priority>,
    pub when: Option<Formula>,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub enum Priority {
    Number(Number),
    Named(Word),
}

#[derive(Clone, Debug)]
pub struct Line {
    /// Each effect, and what narrows it.
    pub targets: Vec<(Word, Vec<Formula>)>,
    pub operator: (LineOperator, Span),
    pub value: Formula,
    pub percent: Option<Span>,
    pub per: Option<Per>,
    pub group: Option<Word>,
    pub priority: Option<Priority>,
    pub when: Option<Formula>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineOperator {
    Plus,
    Minus,
    Times,
    Equals,
    AtLeast,
    AtMost,
}

/// `per 2 Strength`.
#[derive(Clone, Debug)]
pub struct Per {
    pub size: Option<Number>,
    pub counted: Formula,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Modifier {
    pub heading: Heading,
    pub clauses: Vec<(Clause, Span)>,
}

#[derive(Clone, Debug)]
pub enum Clause {
    Line(Box<Line>),
    Lasts(Vec<Time>),
    Stacks(Option<Formula>),
    Adds(Formula),
    Decays(Time),
    Again(Word),
    PerSource,
    Pulse(Time, Path, Formula),
    Tags(Vec<Path>),
    /// Text that could not be read.
    Broken,
}

#[derive(Clone, Debug)]
pub struct Time {
    pub amount: Formula,
    pub clock: Word,
}

#[derive(Clone, Debug)]
pub struct Test {
    pub name: Word,
    pub parameters: Vec<Parameter>,
    pub from: Option<Word>,
    /// `given a, b` is two of these.
    pub steps: Vec<(Step, Span)>,
}

#[derive(Clone, Debug)]
pub enum Step {
    Given(Place, Formula),
    /// With the source after `from`.
    Apply(Place, Option<Formula>),
    Remove(Place, Option<Formula>),
    RemoveTagged(Formula),
    Wait(Time),
    Expect(Formula),
    /// Text that could not be read.
    Broken,
}

/// `foe.Score(Dex)`, where a test names a fact or a modifier.
#[derive(Clone, Debug)]
pub struct Place {
    pub actor: Option<Word>,
    pub name: Word,
    pub arguments: Vec<Formula>,
    pub span: Span,
}

impl File {
    /// Those within a `with` follow it, and come with its parameters.
    pub fn each_declaration(&self) -> impl Iterator<Item = (&Declaration, &[Parameter])> {
        self.declarations.iter().flat_map(|outer| {
            let (with, inside): (&[_], &[_]) = match &outer.declared {
                Declared::With(with, inside) => (with, inside),
                _ => (&[], &[]),
            };
            [(outer, &[][..])].into_iter().chain(inside.iter().map(move |inner| (inner, with)))
        })
    }
}

impl Declared {
    /// The keyword that declares it, and its heading if it has just one.
    #[must_use]
    pub fn keyword_and_heading(&self) -> (&'static str, Option<&Heading>) {
        match self {
            Self::Kind(kind) => ("kind", Some(&kind.heading)),
            Self::Fact(fact) => ("fact", Some(&fact.heading)),
            Self::Let(named) => ("let", Some(&named.heading)),
            Self::Table(table) => ("table", Some(&table.heading)),
            Self::Effect(effect) => ("effect", Some(&effect.heading)),
            Self::Rule(rule) => ("rule", Some(&rule.heading)),
            Self::Group(group) => ("group", Some(&group.heading)),
            Self::Modifier(modifier) => ("modifier", Some(&modifier.heading)),
            Self::With(..) => ("with", None),
            Self::Clocks(_) => ("clock", None),
            Self::Test(_) => ("test", None),
            Self::Use(_) => ("use", None),
            Self::NewAttribute(_) => ("replace", None),
            Self::RemoveRule(_) | Self::RemoveTest(_) => ("remove", None),
            Self::Broken(_) => ("", None),
        }
    }
}

impl Priority {
    #[must_use]
    pub fn span(&self) -> Span {
        match self {
            Self::Number(number) => number.span,
            Self::Named(name) => name.span,
        }
    }
}
