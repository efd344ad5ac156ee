// The browser's half of `LimitedUpload`: a button that sends a file, or only its name and size.

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-button mod-primary",
    textContent: model.get("description"),
    onclick: () => input.click(),
  });
  input.onchange = async () => {
    const [file] = input.files;
    const { name, type, size, lastModified } = file;
    const content = await (size > model.get("limit") ? new Blob() : file).arrayBuffer();
    model.set("value", [{ name, type, size, content, last_modified: lastModified }]);
    model.save_changes();
    input.value = ""; // or choosing the same file again, once corrected, would do nothing
  };
  el.append(button, input);
}

export default { render };
