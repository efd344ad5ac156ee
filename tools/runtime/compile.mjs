// Usage: node compile.mjs FOLDER LEVEL. Puts a .pyc beside each .py, at that optimisation level.
// Bytecode suits only the Python that made it, so Pyodide does the compiling.
import { loadPyodide } from "pyodide";

const [folder, level] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/source", folder);
const compiled = pyodide.runPython(`
from compileall import compile_dir
from py_compile import PycInvalidationMode

compile_dir(
    "/source", stripdir="/source", legacy=True, quiet=1, optimize=${level},
    invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
)`);
process.exitCode = compiled ? 0 : 1;
