"""What a release offers to programs, a module for each kind of name.

Each has `describe()`, which gives today's offer as JSON for the record of a release, and
`breaks(recorded)`, which yields a line for each part of a recorded offer that no longer holds.
"""

from tests.compatibility.offers import commands, configs, python, records, registered, routes

KINDS = {
    "python": python,
    "registered": registered,
    "commands": commands,
    "routes": routes,
    "records": records,
    "configs": configs,
}
