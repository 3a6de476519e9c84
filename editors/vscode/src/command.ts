// Finds the `effects` command, and says what to do if it cannot serve.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";

const NAME = process.platform === "win32" ? "effects.exe" : "effects";
const PATIENCE_MS = 20_000;
const REMEDY =
  "Download it from a release, or run `cargo install --path effects-cli` in a clone of the project. " +
  "Then put it on your PATH, or give its place in the setting `effects.path`.";

export interface Places {
  extension: string;
  /** The workspace's first folder, if it is trusted. */
  folder: string | undefined;
}

/** The setting if there is one, then the command that a release puts in the extension, then the one on `PATH`. */
export function commandFor(setting: unknown, { extension, folder }: Places): string {
  // Windows copies a path with quotes round it.
  const chosen = typeof setting === "string" ? setting.trim().replace(/^"(.*)"$/, "$1") : "";
  if (chosen === "") {
    const bundled = path.join(extension, "bin", NAME);
    return existsSync(bundled) ? bundled : NAME;
  }
  if (/^~[\\/]/.test(chosen)) {
    return path.join(homedir(), chosen.slice(2));
  }
  const relative = chosen.replace(/^\$\{workspaceFolder\}/, ".");
  return /[\\/]/.test(relative) && folder !== undefined ? path.resolve(folder, relative) : relative;
}

/** A message for the user, unless `command` has a language server. */
export async function faultOf(command: string, options: { cwd: string }): Promise<string | undefined> {
  try {
    await promisify(execFile)(command, ["lsp", "--help"], { ...options, timeout: PATIENCE_MS });
    return undefined;
  } catch (error) {
    const { code, stderr } = error as { code?: string | number; stderr?: string };
    if (code === "ENOENT") {
      const remedy = command === NAME ? REMEDY : "Correct the setting `effects.path`, or clear it.";
      return `Cannot find the command \`${command}\`, which checks your rules as you type. ${remedy}`;
    }
    if (code === "EACCES") {
      return `\`${command}\` is not a program that may be run. Give the file \`${NAME}\` itself in the setting \`effects.path\`.`;
    }
    if (stderr?.includes("unrecognized subcommand")) {
      return `\`${command}\` is too old to have a language server. ${REMEDY}`;
    }
    return `\`${command}\` does not run: ${stderr?.split("\n")[0] || String(error)}. ${REMEDY}`;
  }
}
