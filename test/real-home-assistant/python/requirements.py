"""Print what pip needs, beyond Home Assistant itself, to run the given integrations."""

import json
import sys
from pathlib import Path

import homeassistant
from homeassistant.bootstrap import DEFAULT_INTEGRATIONS

PACKAGE = Path(homeassistant.__file__).parent


def requirements_of(integrations: list[str]) -> set[str]:
    """Walk the manifests of the integrations and of all that they depend on."""
    waiting = list(integrations)
    seen: set[str] = set()
    found: set[str] = set()
    while waiting:
        name = waiting.pop()
        if name in seen:
            continue
        seen.add(name)
        manifest = json.loads((PACKAGE / "components" / name / "manifest.json").read_text())
        found.update(manifest.get("requirements", []))
        waiting.extend(manifest.get("dependencies", []))
    return found


if __name__ == "__main__":
    print(f"-c {(PACKAGE / 'package_constraints.txt').as_uri()}")
    print("\n".join(sorted(requirements_of([*DEFAULT_INTEGRATIONS, *sys.argv[1:]]))))
