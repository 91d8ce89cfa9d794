# conda env create -f environment.yml && conda activate ml-workbook && workbook
name: ml-workbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - ipyevents>=2.0.2
  - ipykernel>=6.29
  - ipython>=8.20
  - ipywidgets>=8.1
  - jupyter_client>=8.6
  - jupyterlab>=4.4
  - jupytext>=1.17
  - matplotlib-base>=3.10
  - nbclient>=0.10
  - nbformat>=5.10
  - numpy>=2.1
  - pillow>=11
  - pyzmq>=26
  - traitlets>=5.14
  # For the tests: pytest -n 2 --dist=loadfile
  - hatchling
  - nbval
  - pandas
  - pytest
  - pytest-xdist
  - scikit-learn>=1.6
  - scipy
  - pip
  - pip:
      - playwright  # conda-forge's package of this name is not the Python library
      - --editable .
