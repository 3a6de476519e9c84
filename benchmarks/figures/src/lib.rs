//! How the side-by-side benchmarks time their work, and report it to `cargo xtask bench`.

use std::time::Instant;

/// The same as the engine's driver uses.
pub const ROUNDS: usize = 15;
pub const CALLS_IN_A_ROUND: usize = 20_000;

/// Nanoseconds for one `pass`, which makes `calls` calls: the best of some rounds of many passes.
pub fn best_time(calls: usize, mut pass: impl FnMut()) -> f64 {
    best_times(ROUNDS, calls, [&mut pass])[0]
}

/// [`best_time`] for rivals. They take turns, so that a slow spell of the machine falls on all of them.
pub fn best_times<const N: usize>(rounds: usize, calls: usize, mut rivals: [&mut dyn FnMut(); N]) -> [f64; N] {
    let (passes, mut best) = (CALLS_IN_A_ROUND.div_ceil(calls.max(1)), [f64::INFINITY; N]);
    for _ in 0..rounds {
        for (pass, best) in rivals.iter_mut().zip(&mut best) {
            let start = Instant::now();
            (0..passes).for_each(|_| pass());
            *best = best.min(start.elapsed().as_secs_f64() * 1e9 / passes as f64);
        }
    }
    best
}

/// One comparison, in nanoseconds an effect unless the workload says otherwise.
pub struct Figure<'a> {
    pub ruleset: &'a str,
    pub workload: &'a str,
    /// Where our side reads its facts from.
    pub facts: &'a str,
    pub peer: &'a str,
    pub ours_ns: f64,
    pub peer_ns: f64,
}

impl Figure<'_> {
    /// Prints it as one line of JSON.
    pub fn print(&self) {
        let Self { ruleset, workload, facts, peer, ours_ns, peer_ns } = self;
        let rounded = |ns: &f64| (ns * 1000.0).round() / 1000.0;
        let (ours_ns, peer_ns) = (rounded(ours_ns), rounded(peer_ns));
        let figure = serde_json::json!({
            "ruleset": ruleset, "workload": workload, "facts": facts, "peer": peer, "ours_ns": ours_ns, "peer_ns": peer_ns,
        });
        println!("{figure}");
    }
}
