// Rank the passages that tools/extension/search.py wrote. Sphinx supplies Stemmer and stopwords.
(() => {
  const MOST_HITS = { book: 40, reference: 10 };
  const EXCERPT = { before: 12, length: 45 }; // in words
  // Among passages that bear the name sought, which is most likely to be wanted.
  const STANDING = { definition: 30, section: 25, theorem: 20, glossary: 15, solution: -10 };
  const GREEK = { β: "beta", σ: "sigma", ε: "varepsilon", μ: "mu", ρ: "rho", χ: "chi" };
  const IGNORED = new Set([...stopwords, "how", "what", "why", "when", "do", "does", "vs", "versus"]);

  const stemmer = new Stemmer();
  const stems = new Map();
  const stem = (word) => stems.get(word) ?? stems.set(word, stemmer.stemWord(word)).get(word);

  /** The words of a query or a text, each in one spelling: S_{xx} is Sxx, and R² is R-squared. */
  function terms(text) {
    const plain = text
      .normalize("NFKD")
      .replace(/\\(mathrm|operatorname|text)\b|[_^{}\p{M}]|['’]s\b/gu, "")
      .replace(/[α-ω]/g, (letter) => GREEK[letter] ?? letter)
      .toLowerCase()
      .replace(/\b([b-z])[ -]squared?\b/g, (_, letter) => `${letter}2`)
      .replace(/sked/g, "sced")
      .replace(/is(?=(e[sd]?|ing|ation)\b)/g, "iz")
      .replace(/\bcent(er|re?)(s|ed|ing)?\b/g, "centre");
    const words = plain.match(/(?:\d+|\b[a-z])\.\d+|[\p{L}\d]+/gu) ?? [];
    return words.filter((word) => !IGNORED.has(word)).map(stem);
  }

  function score(passage, sought, matches) {
    const holdsPhrase = (words) => words.some((_, at) => sought.every((term, k) => matches(words[at + k], term)));
    const names = passage.names.map(terms);
    const everything = [...names.flat(), ...passage.words];
    if (!sought.every((term) => everything.some((word) => matches(word, term)))) return 0;
    const shares = names.filter(holdsPhrase).map((name) => sought.length / name.length);
    const share = Math.max(0, ...shares);
    const mentions = passage.words.filter((word) => matches(word, sought[0])).length;
    const standing = STANDING[passage.kind] ?? 0;
    const named = share === 1 ? 100 + standing : share ? 20 + 40 * share + standing / 2 : standing / 5;
    return 3 + named + 8 * holdsPhrase(passage.words) + Math.min(mentions, 3);
  }

  /** The best passage of each section or statement, best first. */
  function ranked(passages, sought, matches) {
    const seen = new Set();
    return passages
      .map((passage) => ({ ...passage, score: score(passage, sought, matches) }))
      .filter((hit) => hit.score)
      .sort((a, b) => b.score - a.score)
      .filter(({ page, title }) => !seen.has(page.url + title) && seen.add(page.url + title));
  }

  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  /** Some words round the first match. A formula is one word, which MathJax then sets. */
  function excerpt({ text }, isSought) {
    const words = text.match(/(?:\\\(.*?\\\)|\S)+/g) ?? [];
    const first = words.findIndex(isSought);
    const start = first < EXCERPT.length - EXCERPT.before ? 0 : first - EXCERPT.before;
    const end = start + EXCERPT.length;
    const isMarked = (word) => isSought(word) && !word.includes("\\(");
    const shown = words.slice(start, end).map((word) => (isMarked(word) ? element("mark", {}, word) : word));
    return [start ? "… " : "", ...shown.flatMap((word) => [word, " "]), end < words.length ? "…" : ""];
  }

  const query = new URLSearchParams(location.search).get("q") ?? "";
  for (const field of document.querySelectorAll("input[name=q]")) field.value = query;
  if (!query.trim()) return document.querySelector(".bd-search-container input").focus();

  const passages = BOOK.flatMap((page) =>
    page.passages.map((passage) => ({ ...passage, page, words: terms(passage.text) })),
  );
  const sought = terms(query);
  // What is no word of the book may be the start of one.
  const known = new Set(passages.flatMap(({ words, names }) => [...words, ...names.flatMap(terms)]));
  const matches = (word, term) => word === term || (!known.has(term) && word?.startsWith(term));
  const isSought = (text) => terms(text).some((word) => sought.some((term) => matches(word, term)));

  const found = (words) => (words.length ? ranked(passages, words, matches) : []);
  const whole = found(sought);
  // A reader's question often has one word that the book puts otherwise.
  const partial = whole.length ? [] : sought.map((_, at) => found(sought.toSpliced(at, 1)));
  const [all = whole] = partial.filter((hits) => hits.length).sort((a, b) => b[0].score - a[0].score);
  const hits = [
    ...all.filter((hit) => !hit.page.isReference).slice(0, MOST_HITS.book),
    ...all.filter((hit) => hit.page.isReference).slice(0, MOST_HITS.reference),
  ];
  const count = hits.length < all.length ? `The best ${hits.length} of ${all.length}` : hits.length || "No";
  document.querySelector(".search-summary").textContent =
    `${count} ${all.length === 1 ? "place" : "places"} found for ${all === whole ? "" : "all but one word of "}“${query}”.`;
  document.querySelector("ul.search").append(
    ...hits.map((hit) =>
      element(
        "li",
        {},
        element("a", { href: `${hit.page.url}#${hit.anchor}` }, hit.title),
        element("p", { className: "where" }, hit.page.title),
        element("p", { className: "context" }, ...excerpt(hit, isSought)),
      ),
    ),
  );
})();
