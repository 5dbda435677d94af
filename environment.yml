# The versions are pinned in pyproject.toml.
name: tfdata-pitfalls
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pip:
      - -e .[course,tf222]
