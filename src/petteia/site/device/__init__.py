"""The host that runs under Pyodide. It reaches the browser only through what it is given."""
