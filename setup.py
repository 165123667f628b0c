"""Add the start-up hook, the configs and the fixtures to the wheel. setup.cfg has the rest."""

from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

HOOK = "allennlp_extractive_hook.pth"


class BuildWithHook(build_py):
    def run(self) -> None:
        super().run()
        # An editable wheel leaves out build_lib, and holds only what is put into install_lib.
        editable = self.editable_mode
        target = self.get_finalized_command("install").install_lib if editable else self.build_lib
        self.mkpath(target)
        self.copy_file(HOOK, str(Path(target, HOOK)))
        if not editable:
            for folder in ("training_config", "fixtures"):  # For `allennlp-extractive init`.
                self.copy_tree(folder, str(Path(target, "allennlp_extractive", "_starter", folder)))


setup(cmdclass={"build_py": BuildWithHook})
