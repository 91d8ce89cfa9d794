# docs/installing.md says how to use this file.
name: ml-workbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.11
  - ipykernel>=6.29
  - ipython>=8.20
  - ipywidgets>=8.1
  - jupyter_client>=8.9
  - jupyter_server>=2.14
  - jupyterlab>=4.4
  - jupytext>=1.17
  - matplotlib-base>=3.10
  - nbclient>=0.10
  - nbconvert>=7.16
  - nbformat>=5.10
  - numpy>=2.1
  - packaging>=24
  - pillow>=11
  - psutil>=6
  - pygments>=2.17
  - pyzmq>=26
  - scikit-learn>=1.6
  - traitlets>=5.14
  - pip
  - pip:
      - fsrs>=6.1
      - latex2mathml>=3.77
      - python-calamine>=0.12
      - --editable .
