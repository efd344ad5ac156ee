// Shows the frames that Python computed. Python also writes the HTML; this file only passes
// each use of a control to a source of frames, and swaps the data in the Vega views.

const EMBED_OPTIONS = {
  mode: "vega",
  renderer: "svg", // unlike a canvas, it can draw in the colour of the page's text
  actions: false,
  defaultStyle: false,
  hover: false,
  logLevel: 1, // errors only: Vega warns of every data set that is empty
  tooltip: false,
};

/** Turn {x: [1, 2], y: [0]} into rows. A column of one value serves every row. */
function toRows(columns) {
  const entries = Object.entries(columns);
  const lengths = entries.map(([, values]) => values.length);
  const length = lengths.includes(0) ? 0 : Math.max(0, ...lengths);
  return Array.from({ length }, (_, row) =>
    Object.fromEntries(entries.map(([name, values]) => [name, values[row % values.length]])),
  );
}

/** Bring one panel to life. */
function mountPanel(figure) {
  const plot = figure.querySelector(".slr-plot");
  let view;
  let shown = {};
  const changed = (key, value) => shown[key] !== (shown[key] = JSON.stringify(value));
  const width = () => Math.max(plot.clientWidth, 300); // in less room, the SVG scales down
  const resizing = new ResizeObserver(() =>
    requestAnimationFrame(() => view?.width(width()).runAsync()),
  );
  resizing.observe(plot);
  return {
    /** Draw `panel`, whose running data sets also take rows from the `others`. */
    async show(panel, others) {
      if (shown.spec !== panel.spec) {
        view?.finalize();
        view = undefined;
        const spec = { ...JSON.parse(panel.spec), width: width() };
        ({ view } = await slrVegaEmbed(plot.firstElementChild, spec, EMBED_OPTIONS));
        shown = { spec: panel.spec };
      }
      for (const [name, columns] of Object.entries(panel.data)) {
        const more = panel.running.includes(name) ? others : [];
        const parts = [columns, ...more.map((other) => other.data[name])];
        if (changed(name, parts)) view.data(name, parts.flatMap(toRows));
      }
      for (const [name, value] of Object.entries(panel.signals)) {
        if (changed(name, value)) view.signal(name, value);
      }
      figure.querySelector(".slr-title").textContent = panel.title;
      if (changed("legend", panel.legend)) figure.querySelector("ul").innerHTML = panel.legend;
      await view.runAsync();
      const texts = [...plot.querySelectorAll(".mark-text.role-mark text")];
      plot.ariaLabel = [panel.description, ...texts.map((text) => text.textContent)].join(" ");
    },
    close() {
      resizing.disconnect();
      view?.finalize();
    },
  };
}

/** Bring a demo to life. `use(name, position)` hears each use of a control. */
function mount(root, use) {
  const panels = [...root.querySelectorAll("figure")].map(mountPanel);
  const form = root.querySelector("form");
  const alert = root.querySelector(".slr-error");
  const labelSlider = (slider) => {
    const text = JSON.parse(slider.dataset.texts)[slider.value];
    slider.ariaValueText = slider.parentElement.querySelector(".slr-value").textContent = text;
  };
  form.addEventListener("input", ({ target }) => {
    if (target.type === "range") labelSlider(target);
    use(target.name, Number(target.type === "checkbox" ? target.checked : target.value));
  });
  form.addEventListener("click", ({ target }) => {
    if (target.type === "button") use(target.name, Number(target.value));
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  // Arrow keys would otherwise also turn the book's page, or move between a notebook's cells.
  form.addEventListener("keydown", (event) => event.stopPropagation());
  form.firstElementChild.disabled = false;

  let drawing = Promise.resolve(); // a Vega view must finish one update before the next
  return {
    setControls(positions) {
      for (const [name, position] of Object.entries(positions)) {
        const input = form.elements[name];
        const count = form.querySelector(`[data-count="${name}"]`);
        if (count) count.textContent = position.toLocaleString("en");
        else if (input.type === "checkbox") input.checked = position;
        else if (input.type === "button") input.value = (position + 1) % input.dataset.cycle;
        else input.value = position;
        if (input.type === "range") labelSlider(input);
      }
    },
    show(frame, { others = [], error = "" } = {}) {
      drawing = drawing
        .then(async () => {
          for (const [at, panel] of panels.entries()) {
            await panel.show(frame.panels[at], others.map((other) => other.panels[at]));
          }
          root.querySelector(".slr-status").textContent = frame.status;
          alert.textContent = error;
          root.dataset.updates = Number(root.dataset.updates ?? 0) + 1;
        })
        .catch((failure) => console.error((alert.textContent = String(failure))));
    },
    close: () => panels.forEach((panel) => panel.close()),
  };
}

/** Run a demo from the frames stored in the page: see `page.py` for their layout. */
function startStored(root) {
  const { pool, frames, start, draws } = JSON.parse(root.querySelector("script").textContent);
  const unpack = (at) =>
    pool[at].constructor === Object
      ? Object.fromEntries(Object.entries(pool[at]).map(([key, part]) => [key, unpack(part)]))
      : pool[at];
  const positions = { ...start };
  const frameAt = (change) => unpack(frames[Object.values({ ...positions, ...change }).join()]);
  // For draw buttons: the draws that each button has made, and the button pressed last.
  let last = start[draws?.name];
  let drawn = last ? { [last]: last } : {};

  function update(error) {
    if (!draws) {
      demo.setControls(positions);
      return demo.show(frameAt());
    }
    const frameOf = (step) => frameAt({ [draws.name]: step ? `${step}:${drawn[step]}` : 0 });
    const others = Object.keys(drawn).map(Number).filter((step) => step !== last);
    const total = Object.values(drawn).reduce((sum, count) => sum + count, 0);
    demo.setControls({ ...positions, [draws.name]: total });
    demo.show(frameOf(last), { others: others.map(frameOf), error });
  }

  const demo = mount(root, (name, position) => {
    if (name !== draws?.name) positions[name] = position;
    else if (position === 0) [drawn, last] = [{}, 0];
    else if (drawn[position] === position * draws.presses) return update(draws.spent);
    else [drawn[position], last] = [(drawn[position] ?? 0) + position, position];
    update();
  });
  update();
}

function startPage() {
  document.querySelectorAll("[data-slr-demo]").forEach(startStored);
}

/** Run a demo from a kernel: anywidget's entry point. */
async function render({ model, el }) {
  el.innerHTML = model.get("_html");
  if (!globalThis.slrVegaEmbed) {
    const { vega } = await new Promise((resolve) => {
      model.on("msg:custom", resolve);
      model.send({ want: "vega" });
    });
    const url = URL.createObjectURL(new Blob([vega], { type: "text/javascript" }));
    await import(url);
    URL.revokeObjectURL(url);
  }
  // One request at a time, so that a dragged slider cannot run ahead of a slow kernel.
  let waiting = false;
  let uses = [];
  function send() {
    if (waiting || !uses.length) return;
    model.send({ uses });
    [waiting, uses] = [true, []];
  }
  const demo = mount(el.firstElementChild, (...use) => {
    uses.push(use);
    send();
  });
  function update() {
    const { frame, positions, error } = JSON.parse(model.get("_shown"));
    if (!uses.length) demo.setControls(positions);
    demo.show(frame, { error });
    waiting = false;
    send();
  }
  model.on("change:_shown", update);
  update();
  return demo.close;
}
