// @ts-check
"use strict";

/** @typedef {{href: string, title: string, note: string, also: string}} Entry */

const MOST_RESULTS = 200;

/**
 * Ignores case, accents and underscores.
 * @param {string} text
 * @returns {string}
 */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase().trim();
}

/**
 * The entries that hold every word of the query, with exact titles first.
 * @param {Entry[]} index
 * @param {string} query
 * @returns {Entry[]}
 */
function search(index, query) {
  const wanted = folded(query);
  if (wanted === "") return [];
  const words = wanted.split(/\s+/);
  const found = index.filter((entry) => {
    const text = folded(`${entry.title} ${entry.note} ${entry.also}`);
    return words.every((word) => text.includes(word));
  });
  return found.sort((a, b) => Number(folded(b.title) === wanted) - Number(folded(a.title) === wanted));
}

/**
 * A ruleset's text only ever goes into `textContent`, so it cannot become markup.
 * @param {Entry} entry
 * @returns {HTMLLIElement}
 */
function resultItem(entry) {
  const item = document.createElement("li");
  item.append(
    Object.assign(document.createElement("a"), { href: entry.href, textContent: entry.title }),
    Object.assign(document.createElement("small"), { textContent: entry.note }),
  );
  return item;
}

function startSearch() {
  const [input, summary, results] = ["input", "#summary", "#results"].map((name) => document.querySelector(name));
  if (!(input instanceof HTMLInputElement) || !summary || !results) return;
  const show = () => {
    // @ts-expect-error: search-index.js declares it.
    const found = search(SEARCH_INDEX, input.value);
    const shown = found.length > MOST_RESULTS ? `; these are the first ${MOST_RESULTS}` : "";
    summary.textContent = input.value.trim() ? `${found.length} found${shown}.` : "Type a name, or words of a rule.";
    results.replaceChildren(...found.slice(0, MOST_RESULTS).map(resultItem));
  };
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.addEventListener("input", show);
  show();
}

/** Lights up the curves of the box that is under the pointer, or that has the focus. */
function startPicture() {
  for (const box of document.querySelectorAll("[data-node]")) {
    const node = box.getAttribute("data-node");
    /** @param {boolean} isLit */
    const light = (isLit) => {
      const curves = document.querySelectorAll(`[data-from="${node}"], [data-to="${node}"]`);
      curves.forEach((curve) => curve.classList.toggle("lit", isLit));
    };
    for (const event of ["pointerenter", "focus"]) box.addEventListener(event, () => light(true));
    for (const event of ["pointerleave", "blur"]) box.addEventListener(event, () => light(false));
  }
}

startSearch();
startPicture();
