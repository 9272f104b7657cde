"""The same screens in a saved web page, where Pyodide runs them."""
