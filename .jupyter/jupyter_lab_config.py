"""Give JupyterLab the book's style sheet and its extension."""

from pathlib import Path

c = get_config()  # noqa: F821
c.LabApp.custom_css = True
c.LabApp.extra_labextensions_path = [str(Path(__file__).parent / "labextensions")]
