// Ready a chapter, or the whole book, for printing, and put it back afterwards.
(() => {
  const undo = [];

  /** The text of a heading, with its maths and without its link. */
  function copyOf(heading, tag) {
    const copy = document.createElement(tag);
    copy.append(...heading.cloneNode(true).childNodes);
    copy.querySelector(".headerlink")?.remove();
    return copy;
  }

  /** Move the solutions to pages of their own at the end, so that the rest can be handed out. */
  function gatherSolutions() {
    const solutions = document.querySelectorAll("details.solution");
    if (!solutions.length) return;
    let end = document.querySelector("#solutions-at-end");
    const isWholeBook = Boolean(end);
    if (!isWholeBook) {
      end = Object.assign(document.createElement("section"), { id: "solutions-at-end" });
      end.innerHTML = "<h2>Solutions</h2>";
      document.querySelector("article").append(end);
      undo.push(() => end.remove());
    }
    for (const solution of solutions) {
      const { open } = solution;
      const place = new Comment();
      const heading = copyOf(solution.closest(".exercise").querySelector("h3"), "h3");
      const chapter = isWholeBook && document.getElementById(`solutions-${solution.closest("article").id}`);
      solution.replaceWith(place);
      (chapter || end).append(heading, solution);
      solution.open = true;
      undo.push(() => place.replaceWith(Object.assign(solution, { open })));
    }
  }

  function addRunningHead() {
    const title = document.querySelector(".bd-main article > section > h1");
    if (!title) return;
    const style = document.createElement("style");
    const words = JSON.stringify(copyOf(title, "h1").textContent);
    style.textContent = `@page { @top-right { content: ${words} } }`;
    document.head.append(style);
    undo.push(() => style.remove());
  }

  function useLightTheme() {
    const { dataset } = document.documentElement;
    const { theme } = dataset;
    dataset.theme = "light";
    undo.push(() => (dataset.theme = theme));
  }

  /** Paper does not scroll. */
  function shrinkWhatIsTooWide() {
    const boxes = document.querySelectorAll("div.math, .text_html, .pst-scrollable-table-container");
    const zooms = [...boxes].map((box) => [box, box.clientWidth / box.scrollWidth]);
    for (const [box, zoom] of zooms.filter(([, zoom]) => zoom < 1)) {
      for (const child of box.children) {
        child.style.zoom = zoom * 0.98;
        undo.push(() => (child.style.zoom = ""));
      }
    }
  }

  function prepare() {
    if (!undo.length) [useLightTheme, gatherSolutions, addRunningHead].forEach((step) => step());
  }

  function restore() {
    while (undo.length) undo.pop()();
  }

  // The pages are counted just after "beforeprint", but the print styles apply only later.
  const onPaper = matchMedia("print");
  let isPrinting = false;
  function follow() {
    if (isPrinting || onPaper.matches) prepare();
    else restore();
    if (onPaper.matches) shrinkWhatIsTooWide();
  }
  onPaper.addEventListener("change", follow);
  for (const name of ["beforeprint", "afterprint"]) {
    addEventListener(name, () => {
      isPrinting = name === "beforeprint";
      follow();
    });
  }
})();
