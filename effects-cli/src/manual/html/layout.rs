//! Puts boxes in columns, so that each edge runs from left to right.
//!
//! An edge that crosses a column gets a **lane** there, which takes up room as a box does. Edges bend only between
//! columns, so none can pass behind a box.

use std::collections::BTreeMap;

/// From the middle of one box to that of the next.
const BOX_ROOM: f64 = 30.0;
const LANE_ROOM: f64 = 10.0;
const SWEEPS: usize = 12;

pub struct Layout {
    /// The boxes, by their numbers, and then the lanes.
    pub places: Vec<Place>,
    /// For each edge, the places that it goes through, one in each column.
    pub routes: Vec<Vec<usize>>,
    pub height: f64,
}

pub struct Place {
    pub column: usize,
    pub middle: f64,
    room: f64,
}

impl Layout {
    /// `None` if the edges form a circle, or need more columns than `most_columns`.
    pub fn new(boxes: usize, edges: &[(usize, usize)], most_columns: usize) -> Option<Self> {
        let columns = columns(boxes, edges, most_columns)?;
        let mut places: Vec<_> = columns.iter().map(|&column| Place { column, middle: 0.0, room: BOX_ROOM }).collect();
        // Edges from one box share their lanes, which cannot mislead.
        let mut lanes = BTreeMap::new();
        let route = |&(from, to): &(usize, usize)| {
            let between = (columns[from] + 1..columns[to]).map(|column| {
                *lanes.entry((from, column)).or_insert_with(|| {
                    places.push(Place { column, middle: 0.0, room: LANE_ROOM });
                    places.len() - 1
                })
            });
            [from].into_iter().chain(between).chain([to]).collect()
        };
        let routes = edges.iter().map(route).collect();
        let mut layout = Self { places, routes, height: 0.0 };
        layout.untangle();
        layout.close_gaps();
        Some(layout)
    }

    /// Moves each place towards its neighbours, a column at a time, so that few edges cross.
    fn untangle(&mut self) {
        let mut neighbours = vec![Vec::new(); self.places.len()];
        for step in self.routes.iter().flat_map(|route| route.windows(2)) {
            neighbours[step[0]].push(step[1]);
            neighbours[step[1]].push(step[0]);
        }
        let mut columns: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (at, place) in self.places.iter().enumerate() {
            columns.entry(place.column).or_default().push(at);
        }
        for column in columns.values() {
            self.stack(column.iter().map(|&at| (0.0, at)).collect());
        }
        for column in columns.values().cycle().take(SWEEPS * columns.len()) {
            let wish = |at: usize| mean(neighbours[at].iter().map(|&other| self.places[other].middle));
            self.stack(column.iter().map(|&at| (wish(at), at)).collect());
        }
    }

    /// Starts the picture at 0, and narrows the bands that are empty in every column.
    fn close_gaps(&mut self) {
        let top = |place: &Place| place.middle - place.room / 2.0;
        let mut places: Vec<_> = self.places.iter_mut().collect();
        places.sort_by(|a, b| top(a).total_cmp(&top(b)));
        let mut lift = places.first().map_or(0.0, |place| top(place));
        for place in places {
            lift = lift.max(top(place) - self.height - LANE_ROOM);
            place.middle = (place.middle - lift).round();
            self.height = self.height.max(place.middle + place.room / 2.0);
        }
    }

    /// Puts the places of a column as near to the heights that they wish for as they can be without overlapping.
    /// Those that would overlap become a run, which goes where its members wish on average.
    fn stack(&mut self, mut wishes: Vec<(f64, usize)>) {
        struct Run {
            /// Each member's wish, less the room of all above it in the column.
            shifts: f64,
            members: u32,
        }
        let shift = |run: &Run| run.shifts / f64::from(run.members);
        wishes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut runs, mut used): (Vec<Run>, _) = (Vec::new(), 0.0);
        for &(wish, at) in &wishes {
            let place = &mut self.places[at];
            place.middle = used + place.room / 2.0;
            used += place.room;
            let mut run = Run { shifts: wish - place.middle, members: 1 };
            while let Some(above) = runs.pop_if(|above| shift(above) > shift(&run)) {
                run = Run { shifts: above.shifts + run.shifts, members: above.members + run.members };
            }
            runs.push(run);
        }
        let shifts = runs.iter().flat_map(|run| (0..run.members).map(move |_| shift(run)));
        for (&(_, at), shift) in wishes.iter().zip(shifts) {
            self.places[at].middle += shift;
        }
    }
}

/// Each box is as far to the right as it can be, and so beside what it feeds.
fn columns(boxes: usize, edges: &[(usize, usize)], most: usize) -> Option<Vec<usize>> {
    let mut from_right = vec![0; boxes];
    for _ in 0..most {
        let before = from_right.clone();
        for &(from, to) in edges {
            from_right[from] = from_right[from].max(before[to] + 1);
        }
        if from_right == before {
            let last = from_right.iter().max()?;
            return Some(from_right.iter().map(|steps| last - steps).collect());
        }
    }
    None
}

fn mean(numbers: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = numbers.fold((0.0, 0.0), |(sum, count), number| (sum + number, count + 1.0));
    sum / f64::max(count, 1.0)
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::Layout;

    #[test]
    fn no_edge_passes_behind_a_box() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..200 {
            let boxes = random.random_range(2..25);
            let pairs = (0..boxes).flat_map(|to| (0..to).map(move |from| (from, to)));
            let edges: Vec<_> = pairs.filter(|_| random.random_ratio(1, 5)).collect();
            let Layout { places, routes, height } = Layout::new(boxes, &edges, boxes).unwrap();
            for (route, (from, to)) in routes.iter().zip(edges) {
                assert_eq!((route[0], route[route.len() - 1]), (from, to));
                assert!(route.windows(2).all(|step| places[step[0]].column + 1 == places[step[1]].column));
                assert!(route[1..route.len() - 1].iter().all(|&lane| lane >= boxes));
            }
            for (at, place) in places.iter().enumerate() {
                assert!(place.middle > 0.0 && place.middle < height);
                for other in places[..at].iter().filter(|other| other.column == place.column) {
                    // Heights are rounded to whole pixels.
                    assert!((place.middle - other.middle).abs() + 1.0 >= place.room.midpoint(other.room));
                }
            }
        }
    }

    #[test]
    fn a_circle_has_no_layout() {
        assert!(Layout::new(2, &[(0, 1), (1, 0)], 9).is_none());
    }
}
