// Runs the scripts of a job that `cargo xtask browser` has written.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { Manual } from "./manual.js";

const job = JSON.parse(readFileSync(process.argv[2], "utf8"));
const manuals = job.manuals.map((manual) => new Manual(manual));
// The shell is Chromium without its windows, and takes a third of the time.
const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium-headless-shell"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
for (const script of job.scripts) {
  const name = basename(script, ".js");
  try {
    const { default: check } = await import(pathToFileURL(script));
    console.log(`${name}: ${(await check(browser, manuals, job)) ?? "passed"}`);
  } catch (error) {
    console.error(`FAILED ${name}: ${error.stack}`);
    process.exitCode = 1;
  }
  for (const context of browser.contexts()) await context.close();
}
await browser.close();
