// Builds the extension in `dist`, and packs that folder. A release adds `--target` and `--bin`, a folder with the command.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { parseArgs } from "node:util";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const { values } = parseArgs({
  options: { out: { type: "string", default: "effects.vsix" }, target: { type: "string" }, bin: { type: "string" } },
});

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});
for (const name of ["package.json", "README.md", "languages", "snippets", "syntaxes"]) {
  cpSync(name, `dist/${name}`, { recursive: true });
}
if (values.bin !== undefined) {
  cpSync(values.bin, "dist/bin", { recursive: true });
}
writeFileSync("dist/LICENSE.txt", `This extension is under either of these licences, at your option.\n\n${licencesIn("../..")}`);
writeFileSync("dist/THIRD-PARTY.txt", notices(Object.keys(metafile.inputs)));
writeFileSync("dist/.vscodeignore", "");
await createVSIX({
  cwd: path.resolve("dist"),
  packagePath: path.resolve(values.out),
  target: values.target,
  dependencies: false,
  allowMissingRepository: true,
});

/**
 * The licences of the packages that the bundled files came from.
 * @param {string[]} files
 * @returns {string}
 */
function notices(files) {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [...folders].sort().map((folder) => `==== ${path.basename(folder)}\n\n${licencesIn(folder)}`).join("\n");
}

/**
 * @param {string} folder
 * @returns {string}
 */
function licencesIn(folder) {
  const names = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
  if (names.length === 0) {
    throw new Error(`${folder} has no licence file`);
  }
  return names.map((name) => readFileSync(path.join(folder, name), "utf8")).join("\n");
}
