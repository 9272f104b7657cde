// Runs pytest under Pyodide, whose integers are 32-bit. tests/pyodide/test_exact_answers.py starts it.
// Usage: node js/pytest-in-pyodide.mjs SITE_PACKAGES REPORT_FOLDER [pytest's arguments]
import { fileURLToPath } from "node:url";
import { loadPyodide } from "../.pyodide/pyodide.mjs";

const [sitePackages, reports, ...args] = process.argv.slice(2);
const pyodide = await loadPyodide({ packages: ["numpy"] });
pyodide.mountNodeFS("/checkout", fileURLToPath(new URL("..", import.meta.url)));
pyodide.mountNodeFS("/venv", sitePackages);
pyodide.mountNodeFS("/reports", reports);
pyodide.FS.chdir("/checkout");
pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path.insert(0, '/checkout')");
process.exitCode = pyodide.pyimport("tests.pyodide.numpy_alone").run_pytest(pyodide.toPy(args));
