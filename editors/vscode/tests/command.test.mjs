import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { after, test } from "node:test";

import { buildSync } from "esbuild";

import { EFFECTS } from "./effects.mjs";

const [{ contents }] = buildSync({ entryPoints: ["src/command.ts"], format: "esm", write: false }).outputFiles;
const { commandFor, faultOf } = await import(`data:text/javascript;base64,${Buffer.from(contents).toString("base64")}`);
const cwd = mkdtempSync(`${tmpdir()}/command`);
after(() => rmSync(cwd, { recursive: true }));

test("the setting comes first, then the extension's own command, then PATH", () => {
  const places = { extension: cwd, folder: "/game" };
  assert.equal(commandFor("", places), "effects");
  mkdirSync(`${cwd}/bin`);
  writeFileSync(`${cwd}/bin/effects`, "");
  for (const [setting, command] of [
    [null, `${cwd}/bin/effects`],
    ["effects", "effects"],
    [' "/my tools/effects" ', "/my tools/effects"],
    ["~/effects", `${homedir()}/effects`],
    ["tools/effects", "/game/tools/effects"],
    ["${workspaceFolder}/effects", "/game/effects"],
  ]) {
    assert.equal(commandFor(setting, places), command);
  }
});

test("a command that cannot serve gets its cause and a remedy", async () => {
  writeFileSync(`${cwd}/old`, "#!/bin/sh\necho \"error: unrecognized subcommand 'lsp'\" >&2; exit 2\n", { mode: 0o755 });
  assert.equal(await faultOf(EFFECTS, { cwd }), undefined);
  assert.match(await faultOf(`${cwd}/missing`, { cwd }), /^Cannot find .*missing.*effects\.path/);
  assert.match(await faultOf("effects", { cwd, env: { PATH: `${cwd}/nowhere` } }), /^Cannot find .*Download it/);
  assert.match(await faultOf(cwd, { cwd }), /is not a program/);
  assert.match(await faultOf(`${cwd}/old`, { cwd }), /too old/);
});
