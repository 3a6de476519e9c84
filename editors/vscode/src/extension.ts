// Starts `effects lsp`, which does all the work, and starts it again when a setting changes.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { commandFor, faultOf } from "./command";

const DOCUMENTS = [
  { scheme: "file", language: "effects-rules" },
  { scheme: "file", language: "effects-ruleset" },
  // Other extensions give spreadsheets languages of their own. The server passes over those that no ruleset reads.
  { scheme: "file", pattern: "**/*.{csv,CSV,tsv,TSV}" },
];

let client: LanguageClient | undefined;
// Restarts take turns, so that two servers never run at once.
let lastRestart: Promise<void> = Promise.resolve();

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Effects", { log: true });
  const restart = (): Promise<void> => {
    const logged = (error: unknown): void => {
      log.error(String(error));
    };
    lastRestart = lastRestart.then(stop).catch(logged).then(() => start(context.extensionPath, log)).catch(logged);
    return lastRestart;
  };
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("effects.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("effects") && restart()),
  );
  void restart();
}

export function deactivate(): Promise<void> {
  return lastRestart.then(stop);
}

async function start(extension: string, log: vscode.LogOutputChannel): Promise<void> {
  const settings = vscode.workspace.getConfiguration("effects");
  const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  const command = commandFor(settings.get<unknown>("path"), { extension, folder });
  // Windows looks for a command in the current folder first, so that must not be the workspace.
  const options = { cwd: extension };
  const fault = await faultOf(command, options);
  if (fault !== undefined) {
    log.error(fault);
    void offerHelp(fault);
    return;
  }
  client = new LanguageClient("effects", "Effects", { command, args: ["lsp"], options }, {
    documentSelector: DOCUMENTS,
    outputChannel: log,
    initializationOptions: { dataDirs: settings.get<unknown>("dataDirs") },
  });
  await client.start();
}

async function stop(): Promise<void> {
  const running = client;
  client = undefined;
  await running?.dispose();
}

async function offerHelp(fault: string): Promise<void> {
  const [setPath, tryAgain] = ["Set its path", "Try again"];
  const choice = await vscode.window.showErrorMessage(fault, setPath, tryAgain);
  if (choice === setPath) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "effects.path");
  } else if (choice === tryAgain) {
    await vscode.commands.executeCommand("effects.restart");
  }
}
