//! One list of names, in two orders.

/// Where each name of the build is in the loaded file, and the other way round.
///
/// If the build has `{ Axe, Bow, Club }` and the file `{ Club, Axe, Bow }`, then `to_loaded` is `[1, 2, 0]`.
#[derive(Clone, Debug)]
pub(super) struct Order {
    to_loaded: Vec<usize>,
    to_built: Vec<usize>,
    is_same: bool,
}

/// Whose positions something is wanted in.
#[derive(Clone, Copy, Debug)]
pub(super) enum Side {
    Built,
    Loaded,
}

impl Default for Order {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl Order {
    /// `to_loaded` must hold each position once.
    pub(super) fn new(to_loaded: Vec<usize>) -> Self {
        let mut to_built = vec![0; to_loaded.len()];
        for (built, &loaded) in to_loaded.iter().enumerate() {
            to_built[loaded] = built;
        }
        let is_same = to_loaded.iter().enumerate().all(|(built, &loaded)| built == loaded);
        Self { to_loaded, to_built, is_same }
    }

    pub(super) fn is_same(&self) -> bool {
        self.is_same
    }

    pub(super) fn len(&self) -> usize {
        self.to_loaded.len()
    }

    /// The position on that side, for one on the other. One past the last stands for `none`, and stays as it is.
    #[inline]
    pub(super) fn to(&self, side: Side, position: usize) -> usize {
        let positions = match side {
            Side::Built => &self.to_built,
            Side::Loaded => &self.to_loaded,
        };
        positions.get(position).copied().unwrap_or(position)
    }
}
