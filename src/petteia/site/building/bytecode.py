"""Compiles modules and templates, so that a phone need not. It runs under Pyodide, in Node."""

import gc
import importlib.util
import marshal
import shutil
import sys
import zipfile
from pathlib import Path

APP, WORK = Path("/app"), Path("/work")
UNUSED_STDLIB = """
    __hello__ __phello__ _pydatetime _pyio _pyrepl antigravity bdb cProfile cmd compileall
    compression/zstd concurrent/interpreters configparser ctypes/macholib doctest email/mime filecmp
    fileinput ftplib getopt getpass http/cookiejar http/server imaplib mailbox modulefinder
    multiprocessing netrc optparse pdb pickletools plistlib poplib profile pstats pty pyclbr pydoc
    sched shelve smtplib socketserver sqlite3 symtable tabnanny this timeit trace tty unittest
    urllib/robotparser wave wsgiref xml xmlrpc zipapp
"""
USED_ENCODINGS = ("__init__", "aliases", "ascii", "cp437", "idna", "latin_1", "punycode")
UNUSED_FILES = ("tests", "f2py", "include", "bin", "*.pyi", "*.pxd", "*.a", "*.c", "*_tests.*.so")
UNUSED_NUMPY = ("fft", "ma", "polynomial", "random", "testing")  # it imports them only on demand


def compiled(source: bytes, name: str, optimize: int) -> bytes:
    """A .pyc file that stands without its source."""
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def compile_folder(optimize: int) -> None:
    for path in sorted(APP.rglob("*.py")):
        path.with_suffix(".pyc").write_bytes(compiled(path.read_bytes(), str(path), optimize))
        path.unlink()


def is_used(path: Path) -> bool:
    if path.parts[0] == "encodings":
        return path.stem in USED_ENCODINGS or "utf" in path.stem or "unicode" in path.stem
    module = path.with_suffix("")
    return path.suffix == ".py" and not any(map(module.is_relative_to, UNUSED_STDLIB.split()))


def compile_runtime() -> None:
    stdlib = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(stdlib) as old, zipfile.ZipFile(WORK / "stdlib.zip", "w") as new:
        for name in sorted(old.namelist()):
            if is_used(Path(name)):
                # Pyodide reads its own docstrings.
                code = compiled(old.read(name), name, 0 if "pyodide" in name else 2)
                # Deflated, since each worker keeps the whole file in memory.
                new.writestr(zipfile.ZipInfo(f"{name}c"), code, zipfile.ZIP_DEFLATED, 9)
    for pattern in (*UNUSED_FILES, *(f"numpy/{name}" for name in UNUSED_NUMPY)):
        for path in list(APP.rglob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
    compile_folder(optimize=2)


def compile_app() -> None:
    compile_folder(optimize=0)
    sys.path.insert(0, str(APP))
    (APP / "petteia/screen/compiled_templates").mkdir()
    from petteia import catalogue
    from petteia.screen import Templates

    importlib.import_module("petteia.site.device.app")
    for info in catalogue.games().values():
        info.part("screen")
    for each in gc.get_objects():
        if type(each) is Templates:
            each.compile_all()
