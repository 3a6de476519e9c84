use crate::diagnostic::Lint;

/// A wonder that stands in for a shrine on its continent, and switches the shrine off over this range.
macro_rules! example {
    ($range:literal) => {
        concat!(
            "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n\n",
            "[effect_shrine]\ntype  = \"Make_Content\"\nvalue = 2\nreqs  =\n",
            "  { \"type\", \"name\", \"range\", \"present\"\n",
            "    \"Building\", \"Shrine\", \"City\", TRUE\n",
            "    \"Building\", \"Spire\", \"",
            $range,
            "\", FALSE\n  }\n\n",
            "[effect_spire]\ntype  = \"Make_Content\"\nvalue = 2\nreqs  =\n",
            "  { \"type\", \"name\", \"range\"\n",
            "    \"Building\", \"Spire\", \"Continent\"\n  }\n",
        )
    };
}

pub static LINT: Lint = Lint {
    name: "narrow_replacement",
    summary: "a building that is switched off over a wider range than its replacement covers",
    explanation: "A wonder that stands in for a building switches that building's rule off, so that the two do not \
                  both count. If it does so further than its own rule reaches, the cities in between lose the bonus \
                  when the wonder is built. Only `effects check` looks for it.",
    bad: example!("Player"),
    good: example!("Continent"),
};
