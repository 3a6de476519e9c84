import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { test } from "node:test";

import { EFFECTS } from "./effects.mjs";

/** Each snippet's name, and its text if every suggestion is taken. */
function expanded(file) {
  return Object.entries(JSON.parse(readFileSync(file, "utf8"))).map(([name, { body }]) => {
    const taken = {};
    const text = [body].flat().join("\n").replaceAll("\t", "  ");
    const filled = text.replace(/\$\{(\d)(?::([^}]*)|\|([^,]*)[^}]*)\}/g, (_, n, given, first) => (taken[n] = given ?? first));
    return [name, `${filled.replace(/\$(\d)/g, (_, n) => taken[n])}\n`];
  });
}

function assertPasses(context, files, commands) {
  const cwd = mkdtempSync(path.join(tmpdir(), "snippet"));
  context.after(() => rmSync(cwd, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(path.join(cwd, name), text);
  }
  for (const command of commands) {
    const { status, error, stdout, stderr } = spawnSync(EFFECTS, command.split(" "), { cwd, encoding: "utf8" });
    assert.equal(status, 0, error ?? stdout + stderr);
  }
}

for (const [name, text] of expanded("snippets/rules.json")) {
  test(`${name} is sound and tidy`, (context) => {
    const main = `fact Level: 1..60\neffect Damage = 10\nclock Turn\n\n${text}`;
    const files = { "main.rules": main, "values.csv": "name,power\nAxe,3\n", "cases.csv": "level,want\n2,10\n" };
    assertPasses(context, files, ["check --deny-warnings --allow unused", "test .", "fmt --check"]);
  });
}

for (const [name, text] of expanded("snippets/ruleset.json")) {
  test(`${name} is sound in Freeciv`, (context) => {
    const header = '[datafile]\noptions = "+Freeciv-3.2-ruleset"\n';
    const section = text.startsWith("[") ? "" : '[effect_a]\ntype = "Make_Content"\nvalue = 1\n';
    assertPasses(context, { "effects.ruleset": header + section + text }, ["check --deny-warnings"]);
  });
}
