// How long each manual's largest form takes, from asking for the page to the first frame that shows the answer.

import { statSync } from "node:fs";
import { join } from "node:path";
import { DESKTOP, assertNone, newTab } from "./manual.js";

const RUNS = 7;

export default async function (browser, manuals) {
  const lines = [];
  for (const manual of manuals) {
    const bytes = (page) => {
      const scripts = [...manual.pages.get(page).matchAll(/<script[^>]* src="([^"]*)"/g)].map((match) => match[1]);
      return [page, ...scripts].reduce((sum, file) => sum + statSync(join(manual.folder, file)).size, 0);
    };
    const [page] = [...manual.forms.values()].sort((a, b) => bytes(b) - bytes(a));
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      // A new tab has compiled none of the scripts.
      const tab = await newTab(browser, { viewport: DESKTOP });
      await tab.goto(manual.url("index.html"));
      await tab.addInitScript(watch);
      await tab.goto(manual.url(page));
      times.push(await tab.evaluate("readyAt"));
      assertNone(tab.faults);
      await tab.context().close();
    }
    times.sort((a, b) => a - b);
    const [middle, longest] = [times[RUNS >> 1], times.at(-1)].map(Math.round);
    lines.push(
      `\n  ${manual.name}: ${page} (${Math.round(bytes(page) / 1000)} kB) is ready in ${middle} ms, at worst ${longest}`,
    );
  }
  return lines.join("");
}

function watch() {
  globalThis.readyAt = new Promise((resolve) => {
    const afterFrame = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    new PerformanceObserver(afterFrame).observe({ type: "mark" });
  });
}
