import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const read = (path) => readFileSync(path, "utf8");
const { grammars } = JSON.parse(read("package.json")).contributes;
await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => JSON.parse(read(grammars.find((grammar) => grammar.scopeName === scope).path)),
});
const [rules, ruleset] = await Promise.all(["source.rules", "source.ruleset"].map((name) => registry.loadGrammar(name)));

/** Each piece of the text that is not blank, with its innermost scope. */
function pieces(grammar, text) {
  let stack = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    const all = tokens.map((token) => [line.slice(token.startIndex, token.endIndex).trim(), token.scopes.at(-1)]);
    return all.filter(([piece]) => piece !== "");
  });
}

/** `expected` gives the start of the scope of every piece with that text. */
function assertScopes(grammar, text, expected) {
  const found = pieces(grammar, text);
  for (const [wanted, scope] of Object.entries(expected)) {
    const scopes = found.filter(([piece]) => piece === wanted).map(([, scope]) => scope);
    assert.ok(scopes.length > 0 && scopes.every((each) => each.startsWith(scope)), `${wanted} is [${scopes}] in ${text}`);
  }
}

test("declarations and lines", () => {
  assertScopes(rules, 'private effect Hit(foe: Actor?) "A # hit" = 1.5  rounds floor  limit 0..9 # why', {
    private: "storage.modifier", effect: "storage.type", Hit: "entity.name", foe: "variable.parameter",
    Actor: "support.type", '"A # hit"': "string", 1.5: "constant.numeric", rounds: "keyword", floor: "constant.language",
    limit: "keyword", 0: "constant.numeric", "..": "keyword.operator", 9: "constant.numeric", "# why": "comment",
  });
  assertScopes(rules, "## Help\nrule R2: Life at least max(1, 20%) when not foe.Held.power", {
    "## Help": "comment.line.documentation", R2: "entity.name", "at least": "keyword", max: "support.function",
    "20%": "constant.numeric", when: "keyword.control", not: "keyword.control", power: "variable.other.property",
  });
  assertScopes(rules, "table T(n: 1..): flag { 1: true, else: false }", { else: "keyword", true: "constant.language" });
});

test("a keyword that names a parameter or an attribute is no keyword", () => {
  assertScopes(rules, "let A(kind: flag, limit: number, tags: set Tag) = min(move.priority, limit) + kind > tags has B", {
    kind: "variable", limit: "variable", tags: "variable", priority: "variable",
  });
});

test("every keyword of the language has a colour", () => {
  const keywords = [...read("../../compiler/language/src/syntax/rules.pest").matchAll(/^kw_(\w+)/gm)].map(([, word]) => word);
  const after = { test: '"a"', use: '"a"', with: "a: B {" };
  assert.ok(keywords.length > 40);
  for (const word of keywords) {
    const [, scope] = pieces(rules, `${word === "source" ? "per " : ""}${word} ${after[word] ?? "Name"}`)[0];
    assert.match(scope, /^(keyword|storage|support)/, word);
  }
});

test("an unclosed text colours no more than its line, or its section", () => {
  assertScopes(rules, 'use "a\nclock Turn', { clock: "storage" });
  assertScopes(ruleset, 'name = "a\n\n[next]\nvalue = 1', { "[next]": "keyword", value: "variable" });
});

test("section files", () => {
  const text = '[effect_a] ; why\n*include "b"\nhelp = _("x \\" y\\\nz = ; 2")\nreqs = { "a"\n  -3, TRUE, $4$, *file* # end\n}';
  assertScopes(ruleset, text, {
    "[effect_a]": "keyword", "; why": "comment", "*include": "keyword", help: "variable", _: "support.function",
    '\\"': "constant.character", "z = ; 2": "string", reqs: "variable", "-3": "constant.numeric",
    TRUE: "constant.language", 4: "string", "*file*": "string", "# end": "comment",
  });
});

test("in the project's own rulesets, only punctuation has no colour", () => {
  const files = execFileSync("git", ["ls-files", "../../examples", "../../rulesets", "../../docs"], { encoding: "utf8" });
  for (const [grammar, extension] of [[rules, ".rules"], [ruleset, ".ruleset"]]) {
    const own = files.split("\n").filter((file) => file.endsWith(extension));
    assert.ok(own.length > 0);
    for (const file of own) {
      const plain = pieces(grammar, read(file)).filter(([piece, scope]) => scope.startsWith("source") && /\w/.test(piece));
      assert.deepEqual(plain, [], file);
    }
  }
});
