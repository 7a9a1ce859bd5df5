"""Print every figure as a Markdown table, or only those of the modules named.

Any other word is a file for the module before it.
"""

import sys
from importlib import import_module
from pkgutil import iter_modules

import benchmarks


def main() -> int:
    found = [module.name for module in iter_modules(benchmarks.__path__)]
    asked: dict[str, list[str]] = {}
    for word in sys.argv[1:] or [name for name in found if not name.startswith("_")]:
        if word in found or not asked:
            files = asked.setdefault(word, [])
        else:
            files.append(word)
    print("| Figure | Measured | Target | Detail |\n|---|---|---|---|")
    missed = 0
    for name, files in asked.items():
        for figure in import_module(f"benchmarks.{name}").measure(*files):
            print(figure.row(), flush=True)
            missed += not figure.met
    return 1 if missed else 0


if __name__ == "__main__":
    raise SystemExit(main())
