// The command, which `cargo build -p effects-cli` makes.

import * as path from "node:path";

export const EFFECTS = path.resolve("../../target/debug/effects");
