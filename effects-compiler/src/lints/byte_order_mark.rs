use crate::diagnostic::Lint;

pub static LINT: Lint = Lint {
    name: "byte_order_mark",
    summary: "an invisible mark at the start of a file, which Freeciv cannot read",
    explanation: "Some editors start a file with a byte order mark. We read past it, and so does Freeciv21, but Freeciv \
                  refuses the ruleset. The two examples differ only in that mark. Only `effects check` looks for it.",
    bad: "\u{feff}[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n",
    good: "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n",
};
