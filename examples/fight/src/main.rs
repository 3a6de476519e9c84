//! A fight under the compiled rules. With `--watch`, it is fought again whenever the ruleset is saved.

mod duel;
mod reload;

mod rules {
    effects_macros::effects!("../rulesets");
}

use reload::LiveRules;

fn main() -> notify::Result<()> {
    println!("{}", duel::fight(&rules::Rules::BUILT_IN).join("\n"));
    if !std::env::args().any(|argument| argument == "--watch") {
        return Ok(());
    }
    let mut live = LiveRules::watch(concat!(env!("CARGO_MANIFEST_DIR"), "/../rulesets").as_ref())?;
    println!("\nWatching rulesets/rules.ruleset. Stop with Ctrl-C.");
    loop {
        match live.next_edit(std::time::Duration::MAX) {
            Some(Ok(())) => println!("\n{}", duel::fight(&live.rules).join("\n")),
            Some(Err(mistakes)) => eprintln!("\n{mistakes}\n\nThe last good rules stay in use."),
            None => return Ok(()),
        }
    }
}
