// The search page. A ruleset's text only ever goes into `textContent`, so it cannot become markup.
"use strict";

/** @typedef {[href: string, title: string, sort: string, names: string, text: string]} Row */
/** @typedef {{id: number, href: string, title: string, sort: string, names: string, text: string}} Entry */
/** @typedef {{SEARCH_INDEX: Row[], MiniSearch: typeof import("minisearch").default}} Loaded */

{
  const MOST_RESULTS = 200;
  const LONGEST_EXCERPT = 200;
  /** How much of a text is shown before the word that was found. */
  const LEAD = 60;
  /**
   * Plurals and British spellings. They need not give real words, since the query goes through them too.
   * @type {[RegExp, string][]}
   */
  const SAME_WORDS = [
    [/(?<=..)ies$/, "y"],
    [/(?<=ss|x|ch|sh)es$/, ""],
    [/(?<=..[^s])s$/, ""],
    [/(?<=...)our/, "or"],
    [/ence/, "ense"],
    [/(?<=..[bt])re$/, "er"],
    [/(?<=...)is(?=e|ing|ation)/, "iz"],
  ];

  const { SEARCH_INDEX, MiniSearch } = /** @type {Loaded} */ (/** @type {unknown} */ (globalThis));

  /**
   * Ignores case, accents, apostrophes and punctuation. Chinese and Japanese have no spaces, so each sign is a word.
   * @param {string} text
   * @returns {string[]}
   */
  const wordsOf = (text) => {
    const plain = text.replace(/['‘’ʼ`´]/g, "").normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
    return plain.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, " $& ").match(/[\p{L}\p{N}]+/gu) ?? [];
  };

  /** @type {(word: string) => string} */
  const stemOf = (word) => SAME_WORDS.reduce((stem, [ending, plain]) => stem.replace(ending, plain), word);

  /** @type {(text: string) => string} */
  const stemsOf = (text) => wordsOf(text).map(stemOf).join(" ");

  /** @type {Entry[]} */
  const entries = SEARCH_INDEX.map(([href, title, sort, names, text], id) => ({ id, href, title, sort, names, text }));
  const index = new MiniSearch({
    fields: ["title", "sort", "names", "text"],
    tokenize: wordsOf,
    // A word is also kept as it is written, so that its first letters find it.
    processTerm: (word) => [...new Set([word, stemOf(word)])],
    searchOptions: { processTerm: stemOf, combineWith: "AND", prefix: true, boost: { title: 6, names: 3 } },
  });
  index.addAll(entries);

  /**
   * What has just that title comes first, then other pages and rows, and then rules.
   * @param {string} query
   * @param {number | false} fuzzy The share of a word's letters that may be wrong
   * @returns {{entry: Entry, terms: string[]}[]}
   */
  const search = (query, fuzzy) => {
    const wanted = stemsOf(query);
    const found = index.search(query, { fuzzy }).map(({ id, terms }) => {
      const entry = /** @type {Entry} */ (entries[id]);
      return { entry, terms, rank: entry.href.includes("#rule-") ? 2 : Number(stemsOf(entry.title) !== wanted) };
    });
    return found.sort((a, b) => a.rank - b.rank);
  };

  /**
   * The part of a long text that holds one of the terms.
   * @param {string} text
   * @param {string[]} terms
   * @returns {string}
   */
  const excerpt = (text, terms) => {
    if (text.length <= LONGEST_EXCERPT) return text;
    const isTerm = (/** @type {string} */ word) => terms.includes(word) || terms.includes(stemOf(word));
    const at = Array.from(text.matchAll(/\S+/g)).find(([written]) => wordsOf(written).some(isTerm))?.index ?? 0;
    const start = at > LEAD ? text.lastIndexOf(" ", at - LEAD) + 1 : 0;
    const end = text.indexOf(" ", start + LONGEST_EXCERPT);
    return `${start > 0 ? "… " : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`;
  };

  /** @type {(found: {entry: Entry, terms: string[]}) => HTMLLIElement} */
  const resultItem = ({ entry, terms }) => {
    const item = document.createElement("li");
    item.append(
      Object.assign(document.createElement("a"), { href: entry.href, textContent: entry.title }),
      Object.assign(document.createElement("span"), { className: "note", textContent: ` ${entry.sort}` }),
      Object.assign(document.createElement("div"), { textContent: excerpt(entry.text, terms) }),
    );
    return item;
  };

  /** @param {string} query */
  const show = (query) => {
    const exact = search(query, false);
    const found = exact.length > 0 ? exact : search(query, 0.3);
    const near = exact.length < found.length ? " with a spelling like that" : "";
    const shown = found.length > MOST_RESULTS ? `; these are the first ${MOST_RESULTS}` : "";
    const summary = query.trim() ? `${found.length} found${near}${shown}.` : "Type a name, or words of a rule or its help.";
    document.getElementById("summary")?.replaceChildren(summary);
    document.getElementById("results")?.replaceChildren(...found.slice(0, MOST_RESULTS).map(resultItem));
  };

  const input = document.getElementById("query");
  if (input instanceof HTMLInputElement) {
    input.value = new URLSearchParams(location.search).get("q") ?? "";
    input.addEventListener("input", () => {
      show(input.value);
      // Back returns to the address, so that must hold the query.
      history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
    });
    show(input.value);
    input.focus({ preventScroll: true });
  }
}
