// The book's JupyterLab extension. It acts on chapters: notebooks whose code opens with "# Set-up".
(() => {
  const NOTICE = `
    <button class="jp-Button jp-mod-styled jp-mod-accept">Run the chapter</button>
    <span>to draw its figures and start its demos.</span>
    <span>On Binder your answers are lost after about ten idle minutes:
      to keep them, choose File ▸ Download.</span>`;
  // What a stored notebook holds in place of a figure, a demo or a form.
  const STAND_IN = /^(<Figure size|(Demo|Upload)\()/;

  const codeOf = (cells) => cells.filter((cell) => cell.model.type === "code");
  const sourceOf = (cell) => cell?.model.sharedModel.getSource() ?? "";
  const isChapter = (notebook) => sourceOf(codeOf(notebook.widgets)[0]).startsWith("# Set-up");
  const topOf = (node) => node.getBoundingClientRect().top;
  const isAnswer = (cell) => /\bcheck\(/.test(sourceOf(cell));

  function whenTheReaderActs(callback) {
    const done = new AbortController();
    done.signal.onabort = callback;
    for (const event of ["wheel", "keydown", "pointerdown"]) {
      addEventListener(event, () => done.abort(), { capture: true, signal: done.signal });
    }
  }

  /** Keep a cell's top at this height on the screen while outputs come and go round it. */
  function hold(notebook, { node }, top) {
    const observer = new ResizeObserver(() => {
      notebook.outerNode.scrollTop += topOf(node) - top;
    });
    observer.observe(notebook.viewportNode);
    whenTheReaderActs(() => observer.disconnect());
  }

  /** Say at the top of a chapter what to run, and say so again where a picture is missing. */
  function showNotice(panel, Widget, runAll) {
    const notice = new Widget();
    notice.addClass("book-notice");
    notice.node.innerHTML = NOTICE;
    notice.node.querySelector("button").onclick = runAll;
    panel.contentHeader.addWidget(notice);

    for (const cell of codeOf(panel.content.widgets)) {
      const { outputs } = cell.model;
      const isStandIn = ({ data = {} }) =>
        Object.keys(data).length === 1 && STAND_IN.test(data["text/plain"]);
      const mark = () => cell.toggleClass("book-undrawn", outputs.toJSON().some(isStandIn));
      mark();
      if (cell.hasClass("book-undrawn")) outputs.changed.connect(mark);
    }
  }

  /** Before a cell runs, run those above it that this kernel has not seen. Returns a way to run all. */
  function runInOrder(panel, NotebookActions, CodeCell) {
    const { sessionContext, content: notebook } = panel;
    const seen = new Set();
    let lastAnswer;

    function prepareFor(cell) {
      // An answer may use b1 or X for its own numbers; the cells after it mean the book's symbols.
      if (lastAnswer && lastAnswer !== cell) {
        const code = sourceOf(codeOf(notebook.widgets)[0]);
        sessionContext.session?.kernel?.requestExecute({ code, silent: true, stop_on_error: false });
      }
      lastAnswer = isAnswer(cell) && cell;
      seen.add(cell);
    }

    function run(cell) {
      prepareFor(cell);
      // With this tag, a slip in an answer does not cancel the cells after it.
      CodeCell.execute(cell, sessionContext, { tags: ["raises-exception"] }).catch(console.debug);
    }

    sessionContext.kernelChanged.connect(() => seen.clear());
    sessionContext.statusChanged.connect((_, status) => {
      if (status.endsWith("restarting")) seen.clear();
    });
    NotebookActions.executionScheduled.connect((_, { cell }) => {
      const place = notebook.widgets.indexOf(cell);
      if (place < 0) return;
      codeOf(notebook.widgets.slice(0, place)).forEach((above) => seen.has(above) || run(above));
      prepareFor(cell);
    }, panel);
    // An error in Run All cancels the later cells, and any set-up sent between them.
    NotebookActions.executed.connect((_, { cell, success }) => {
      if (!success && seen.delete(cell) && isAnswer(cell)) lastAnswer = cell;
    }, panel);

    // Unlike Run All, this leaves the reader where they are.
    return async () => {
      await sessionContext.ready;
      if (sessionContext.hasNoKernel) await sessionContext.changeKernel({ name: "python3" });
      const middle = topOf(notebook.outerNode) + notebook.outerNode.clientHeight / 2;
      const inView = notebook.widgets.findLast(({ node }) => node.offsetHeight && topOf(node) <= middle);
      if (inView) hold(notebook, inView, topOf(inView.node));
      codeOf(notebook.widgets).forEach(run);
    };
  }

  /** Shift+Enter steps over a folded section; JupyterLab's own would step into it, and unfold it. */
  function stepOverFolds(NotebookActions) {
    const { run, runAndAdvance } = NotebookActions;
    NotebookActions.runAndAdvance = (notebook, ...rest) => {
      const isFolded = (cell) => cell.isHidden || cell.headingCollapsed;
      const later = notebook.widgets.slice(notebook.activeCellIndex + 1);
      const next = later.find((cell) => !isFolded(cell));
      if (!isChapter(notebook) || !next || next === later[0]) {
        return runAndAdvance(notebook, ...rest);
      }
      const ran = run(notebook, ...rest);
      hold(notebook, notebook.activeCell, topOf(notebook.outerNode)); // leaves room for the verdict
      notebook.activeCellIndex = notebook.widgets.indexOf(next);
      return ran;
    };
  }

  /** Hold a link's target in view while its page is laid out, until the reader takes over. */
  function reveal(shell, label) {
    const show = () =>
      shell.currentWidget?.node.querySelector(`[id="${CSS.escape(label)}"]`)?.scrollIntoView();
    const timer = setInterval(show, 100);
    whenTheReaderActs(() => clearInterval(timer));
  }

  async function plugin(shared) {
    const load = async (name) => (await Object.values(shared[name])[0].get())();
    const { INotebookTracker, NotebookActions } = await load("@jupyterlab/notebook");
    const { CodeCell } = await load("@jupyterlab/cells");
    const { Widget } = await load("@lumino/widgets");

    function activate({ commands, shell }, notebooks) {
      stepOverFolds(NotebookActions);
      commands.commandExecuted.connect((_, { id, args }) => {
        if (id === "rendermime:handle-local-link" && args.id) reveal(shell, args.id.slice(1));
      });
      notebooks.widgetAdded.connect(async (_, panel) => {
        await panel.context.ready;
        if (!isChapter(panel.content)) return;
        showNotice(panel, Widget, runInOrder(panel, NotebookActions, CodeCell));
      });
    }
    return { id: "book:chapters", autoStart: true, requires: [INotebookTracker], activate };
  }

  // The two methods through which JupyterLab loads an extension; written out, it needs no bundler.
  let shared;
  (window._JUPYTERLAB ??= {}).book = {
    init: (scope) => (shared = scope),
    get: () => plugin(shared).then((made) => () => made),
  };
})();
