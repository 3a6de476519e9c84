// Each form gives the interpreter's amount and the game's tooltip, through its address and through its controls.

import { assertNone, newTab } from "../manual.js";
import { queryOf, tryCases } from "../reader.js";

/** Cases in which few rules hold would prove little. The search for a case misses a few. */
const LEAST_SHARE_HELD = 0.85;

export default async function (browser, manuals) {
  const tab = await newTab(browser);
  const faults = [];
  /** The effects of each ruleset. Those of the suite count as one. */
  const groups = new Map();
  for (const manual of manuals) {
    const [forms, group] = [manual.forms, manual.name.startsWith("suite") ? "suite" : manual.name];
    groups.set(group, [...(groups.get(group) ?? []), ...manual.effects]);
    for (const { name, cases } of manual.effects) {
      if (!forms.has(name)) throw new Error(`${manual.name} has no form for ${name}`);
      for (const each of cases) each.query = queryOf(each);
      await tab.goto(manual.url(`${forms.get(name)}?${cases[0].query}`));
      assertNone(tab.faults);
      // As text, the cases cross to the page many times faster.
      faults.push(...(await tab.evaluate(`(${tryCases})(${JSON.stringify(cases)})`)).slice(0, 1));
    }
  }
  const lines = [...groups].map(([name, effects]) => {
    const total = (count) => effects.reduce((sum, effect) => sum + count(effect), 0);
    const [cases, rules, held] = [
      total((each) => each.cases.length),
      total((each) => each.rules),
      total((each) => each.held),
    ];
    const line = `${name}: ${effects.length} forms, ${cases} cases, and ${held} of ${rules} rules hold in one`;
    if (held < LEAST_SHARE_HELD * rules) faults.push(`${line}, which is too few`);
    return `\n  ${line}`;
  });
  assertNone([...tab.faults, ...faults]);
  return lines.join("");
}
