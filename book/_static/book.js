// What CSS cannot do for a narrow screen, and landing on the place that a link names.
(async () => {
  // The theme's drawers stay open over a section of the same page.
  document.addEventListener("click", ({ target }) => {
    target.closest("dialog a[href]")?.closest("dialog").close();
  });

  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  const article = document.querySelector("article");

  /** Give each cell a copy of its column's heading, which shows while the table is stacked. */
  function labelCells(table) {
    const headings = table.tHead.rows[0].cells;
    for (const cell of table.querySelectorAll("tbody td")) {
      const label = Object.assign(document.createElement("span"), { className: "column-name" });
      label.append(...(headings[cell.cellIndex]?.cloneNode(true).childNodes ?? []));
      cell.prepend(label);
    }
  }

  const roomLastSeen = new WeakMap();
  function fit() {
    // A table that is too wide is stacked: its rows become blocks of named values.
    for (const table of article.querySelectorAll("table:has(> thead)")) {
      const room = table.parentElement.clientWidth;
      if (roomLastSeen.get(table) === room) continue;
      roomLastSeen.set(table, room);
      table.classList.remove("stacked");
      if (!room || table.offsetWidth <= room + 1) continue;
      if (!table.querySelector(".column-name")) labelCells(table);
      table.classList.add("stacked");
    }
    // Anything else scrolls sideways. In the tab order, the arrow keys can scroll it too.
    const boxes = [...article.querySelectorAll("div.math, .text_html, pre")];
    const wide = boxes.map((box) => box.scrollWidth > box.clientWidth + 1);
    boxes.forEach((box, at) => (wide[at] ? (box.tabIndex = 0) : box.removeAttribute("tabindex")));
  }
  fit();
  // The article changes size with the window, when a fold opens and when a result arrives.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(article);

  // Setting the maths has moved everything since the browser scrolled there.
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate") {
    document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
  }
})();
