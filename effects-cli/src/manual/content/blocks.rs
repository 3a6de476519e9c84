//! What pages are made of.

use effects_compiler::model::EffectId;

use super::graph::Graph;
use super::text::Text;

pub enum Block {
    Heading(Text),
    /// It goes under a `Heading`.
    Subheading(Text),
    Paragraph(Text),
    /// An aside in small print.
    Note(Text),
    /// An author's help. Blank lines part its paragraphs, and lines that start with a bullet or a number are lists.
    Help(String),
    /// A formula on lines of its own.
    Formula(Text),
    /// Terms, and what each stands for: "Attack", "3".
    Facts(Vec<(Text, Text)>),
    Bullets(Vec<Text>),
    /// A numbered list.
    Steps(Vec<Text>),
    /// Short names in columns, each with a note that may be empty.
    Names(Vec<(Text, String)>),
    Rules(Vec<Line>),
    Table(Table),
    Picture(Graph),
    Plot(Plot),
    /// Blocks that stay hidden until the reader opens their summary.
    Folded(String, Vec<Block>),
    /// Where a reader tries the numbers of an effect. It brings its own heading.
    Form(EffectId),
}

/// A rule, as a sentence.
pub struct Line {
    /// Only where the rule is at home, which is on its effect's page. A search finds the lines that have one.
    pub anchor: Option<String>,
    pub text: Text,
    /// In small print, such as where it is written. May be empty.
    pub note: Text,
}

/// A reader can sort it by any column. The first cell of each row names the row.
pub struct Table {
    /// Says what it holds, for those who cannot see it.
    pub name: String,
    pub columns: Vec<Text>,
    pub rows: Vec<Row>,
}

pub struct Row {
    /// For a subject without a page of its own. A search finds the rows that have one.
    pub anchor: Option<String>,
    pub cells: Vec<Cell>,
}

#[derive(Default)]
pub struct Cell {
    pub text: Text,
    /// What it is sorted by, if not by its words.
    pub number: Option<f64>,
}

pub struct Plot {
    pub across: String,
    pub up: String,
    pub shape: PlotShape,
    pub series: Vec<Series>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlotShape {
    /// Straight lines between the points.
    Lines,
    /// Level from each point until the next.
    Steps,
}

pub struct Series {
    /// May be empty, if there is only one.
    pub name: String,
    /// By rising key. There is a gap where a key has no result.
    pub points: Vec<(f64, Option<f64>)>,
}

impl Block {
    /// Names without notes.
    pub fn names(names: impl IntoIterator<Item = Text>) -> Self {
        Self::Names(names.into_iter().map(|name| (name, String::new())).collect())
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Heading(text)
            | Self::Subheading(text)
            | Self::Paragraph(text)
            | Self::Note(text)
            | Self::Formula(text) => text.is_empty(),
            Self::Help(help) => help.trim().is_empty(),
            Self::Facts(facts) => facts.is_empty(),
            Self::Bullets(items) | Self::Steps(items) => items.is_empty(),
            Self::Names(names) => names.is_empty(),
            Self::Rules(lines) => lines.is_empty(),
            Self::Table(table) => table.rows.is_empty(),
            Self::Picture(graph) => graph.edges.is_empty(),
            Self::Plot(plot) => plot.series.iter().flat_map(|series| &series.points).all(|(_, up)| up.is_none()),
            Self::Folded(_, blocks) => blocks.iter().all(Self::is_empty),
            Self::Form(_) => false,
        }
    }
}

impl Cell {
    pub fn count(count: usize) -> Self {
        Self::number(count.to_string(), u32::try_from(count).unwrap_or(u32::MAX).into())
    }

    pub fn number(text: impl Into<Text>, number: f64) -> Self {
        Self { text: text.into(), number: Some(number) }
    }
}

impl<Words: Into<Text>> From<Words> for Cell {
    fn from(text: Words) -> Self {
        Self { text: text.into(), number: None }
    }
}
