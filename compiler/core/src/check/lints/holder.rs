/// What has a list of requirements, in the words that a message needs: "this rule is never active".
#[derive(Clone, Copy, Debug)]
pub struct Holder {
    pub(super) noun: &'static str,
    /// What it is while its requirements hold.
    pub(super) state: &'static str,
    /// What else mends a contradiction than correcting one side of it.
    pub(super) remedy: &'static str,
}

impl Holder {
    pub const RULE: Self = Self { noun: "rule", state: "active", remedy: "split the rule in two" };
    pub const TABLE: Self = Self { noun: "table", state: "met", remedy: "remove it" };
}
