//! How the side-by-side benchmarks time their work, and report it to `cargo xtask bench`.

use std::time::Instant;

/// The same as the engine's driver uses.
pub const ROUNDS: usize = 15;
pub const CALLS_IN_A_ROUND: usize = 20_000;

/// Nanoseconds for one `pass`, which makes `calls` calls: the best of some rounds of many passes.
pub fn best_time(calls: usize, mut pass: impl FnMut()) -> f64 {
    let passes = CALLS_IN_A_ROUND.div_ceil(calls.max(1));
    let round = |_| {
        let start = Instant::now();
        for _ in 0..passes {
            pass();
        }
        start.elapsed().as_secs_f64() * 1e9 / passes as f64
    };
    (0..ROUNDS).map(round).fold(f64::INFINITY, f64::min)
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
