"""The checkout's source as a distribution that needs no AllenNLP, torch or spaCy.

It differs from the full one in its dependencies, and in having no start-up hook and no archives.
"""

from configparser import ConfigParser

from setuptools import find_packages, setup

ROOT = "../.."
NAME = "allennlp-extractive-lite"

REQUIRED = [
    "filelock>=3.3",
    "filetype>=1.2",
    "jinja2",
    "mammoth>=1.11",
    "markdown-it-py>=3",
    "numpy",
    "onnxruntime>=1.18",
    "regex",
    "rouge-metric==1.0.1",
    "tabulate>=0.10",
    "tqdm",
    "webencodings",
    "webvtt-py>=0.5.1",
]
NEED_THE_PLUGIN = ("all", "dev", "embed")

if __name__ == "__main__":
    full = ConfigParser()
    full.read(f"{ROOT}/setup.cfg", encoding="utf-8")
    extras = {
        name: lines.strip().splitlines()
        for name, lines in full["options.extras_require"].items()
        if name not in NEED_THE_PLUGIN
    }
    with open(f"{ROOT}/allennlp_extractive/__init__.py", encoding="utf-8") as file:
        version = next(line.split('"')[1] for line in file if line.startswith("__version__"))
    setup(
        name=NAME,
        version=version,
        description="Extractive summarization on a CPU: allennlp-extractive without AllenNLP",
        python_requires=full["options"]["python_requires"],
        package_dir={"allennlp_extractive": f"{ROOT}/allennlp_extractive"},
        packages=find_packages(ROOT, include=["allennlp_extractive*"]),
        package_data={"": ["py.typed", "archives/*.zip", "templates/*"]},
        include_package_data=False,
        install_requires=REQUIRED,
        extras_require={**extras, "all": [f"{NAME}[{','.join(extras)}]"]},
        entry_points={
            group: lines.strip().splitlines()
            for group, lines in full["options.entry_points"].items()
        },
    )
