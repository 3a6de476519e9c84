// axe-core finds no serious fault on any sort of page: on a phone in the light, and on a desktop in the dark.

import axe from "axe-core";
import { DESKTOP, PHONE, assertNone, manualCalled, newTab } from "../manual.js";

const VIEWS = [
  { viewport: PHONE, colorScheme: "light" },
  { viewport: DESKTOP, colorScheme: "dark" },
];
/** Forms with each sort of control, with a line that is left out, and with a complaint. */
const FORMS = [
  ["Damage", "?Known=B,T&Carved(T)=2&Brute=roll:9&Rage=most:3;stacks:2&foe.Race=Undead&Level=99"],
  ["Guard", "?Buckler=&Tower="],
];

export default async function (browser, manuals) {
  const form = manualCalled(manuals, "form");
  const urls = [
    ...FORMS.map(([effect, query]) => form.url(form.forms.get(effect) + query)),
    form.url("search.html?q=damage"),
    ...samples(manuals.filter(({ name }) => !name.startsWith("suite") && !name.startsWith("markup"))),
  ];
  const faults = [];
  for (const view of VIEWS) {
    const tab = await newTab(browser, view);
    await tab.addInitScript(axe.source);
    for (const url of urls) {
      await tab.goto(url);
      for (const { id, impact, help, nodes } of await tab.evaluate(violations)) {
        if (impact === "serious" || impact === "critical")
          faults.push(`${url} (${view.colorScheme}): ${id}: ${help}\n${nodes[0].html}`);
      }
    }
    faults.push(...tab.faults);
  }
  assertNone(faults);
  return `no serious fault on ${urls.length} pages`;
}

async function violations() {
  document.querySelectorAll("details").forEach((folded) => (folded.open = true));
  // Preloading fetches the style sheets, which a page from disk may not do.
  return (await globalThis.axe.run({ resultTypes: ["violations"], preload: false })).violations;
}

/**
 * The smallest page of each sort in each family of dialects, and then one for each element and class that those lack.
 * axe-core takes long over a large page.
 */
function samples(manuals) {
  const pages = manuals.flatMap((manual) => {
    const family = [...manual.pages.keys()].some((page) => page.startsWith("all-building")) ? "freeciv" : "own";
    return [...manual.pages].map(([page, html]) => {
      const prefix = page.split("-")[0];
      return {
        url: manual.url(page),
        html,
        sort: `${family} ${manual.pages.has(`all-${prefix}.html`) ? "value" : prefix}`,
      };
    });
  });
  const seen = new Set();
  const isNew = ({ html, sort }) => {
    const before = seen.size;
    for (const trait of [sort, ...html.match(/<\w+| class="[^"]*"/g)]) seen.add(trait);
    return seen.size > before;
  };
  return pages
    .toSorted((a, b) => a.html.length - b.html.length)
    .filter(isNew)
    .map(({ url }) => url);
}
