//! What is known of one version.

use effects_audit::schema::{Layout, Schema};
use effects_core::model::Model;
use effects_core::source::Sources;
use effects_freeciv::dialect::modern::Version;
use effects_freeciv::dialect::modern::catalogue::{self, RequirementType};

use super::lists::Homes;
use crate::sections::site::Scope;

pub(in crate::sections) struct Freeciv {
    /// `None` for 2.0.
    pub(super) version: Option<Version>,
    /// Before 3.0, that of 3.0: a key that both have names the same list, unless `older` says otherwise.
    pub(super) schema: Schema,
    pub(super) homes: Homes,
    pub(super) requirement_types: Vec<RequirementType>,
    pub(super) effects: Vec<String>,
}

impl Freeciv {
    /// A ruleset that does not say its version is taken for the latest.
    pub(in crate::sections) fn new(model: Option<&Model>, sources: &Sources) -> Self {
        let version = model.map_or(Some(Version::V3_2), |model| Version::named(model.dialect));
        let described = version.unwrap_or(Version::V3_0).max(Version::V3_0);
        Self {
            version,
            schema: Schema::of(described).expect("every version from 3.0 on has a schema"),
            homes: Homes::new(version),
            requirement_types: version.map(|it| catalogue::requirement_types(it, sources)).unwrap_or_default(),
            effects: model.iter().flat_map(|model| &model.effects).map(|it| it.name.rule_name.clone()).collect(),
        }
    }

    pub(super) fn is_in_schema(&self) -> bool {
        self.version >= Some(Version::V3_0)
    }

    pub(super) fn layout(&self, scope: Scope<'_>) -> Option<&Layout> {
        self.schema.layouts(scope.home).find(|layout| layout.kind.naming.fits(scope.name))
    }
}
