name: neurona
channels:
  - conda-forge
dependencies:
  - python=3.15
  - pip
  - pip:
      - --editable .[dev,site] # the libraries and their versions are in pyproject.toml
