import os
import re
import runpy
import sys

import pytest
import tensorflow as tf

import environments
import gpu
import tasks
from saved import ROOT


@pytest.fixture(autouse=True)
def nothing_is_installed(monkeypatch):
    monkeypatch.setattr(environments, "ensure", lambda *_: pytest.fail("it began to install"))
    monkeypatch.setattr(
        os, "environ", {k: v for k, v in os.environ.items() if k not in tasks.OPTIONS}
    )


def test_the_makefile_offers_every_task():
    makefile = (ROOT / "Makefile").read_text().replace("\\\n", "")
    assert sorted(re.search("TARGETS :=(.*)", makefile)[1].split()) == sorted(tasks.TASKS)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["tset"], "no target 'tset'"),
        (["test", "2.16"], "Cannot read '2.16'"),
        (["test", "TF=2.3"], "Choose 2.16, 2.20, 2.22 or latest"),
        (["test-notebooks", "NB=absent.ipynb"], "not a notebook"),
    ],
)
def test_bad_arguments_are_named(arguments, told):
    with pytest.raises(SystemExit, match=told):
        tasks.main(arguments)


@pytest.mark.parametrize("version", [(3, 9, 0), (3, 15, 0)])
def test_an_unsupported_python_is_named(monkeypatch, version):
    monkeypatch.setattr(sys, "version_info", version)
    with pytest.raises(SystemExit, match=f"3.10 to 3.14, and this is Python 3.{version[1]}"):
        runpy.run_path(str(ROOT / "scripts/run.py"), run_name="__main__")


def test_without_a_driver_the_gpu_target_fails_before_installing(monkeypatch):
    monkeypatch.setattr(gpu.shutil, "which", lambda name: None)
    with pytest.raises(SystemExit, match="No GPU was found"):
        tasks.main(["test-gpu"])


def test_the_gpu_proof_fails_on_a_cpu(monkeypatch):
    monkeypatch.setattr(tf.config, "list_physical_devices", lambda kind: [])
    with pytest.raises(SystemExit, match="No GPU is visible"):
        gpu.prove_placement()


def test_conda_installs_the_default_pins():
    extras = f"[course,tf{environments.DEFAULT_TENSORFLOW.replace('.', '')}]"
    assert extras in (ROOT / "environment.yml").read_text()
