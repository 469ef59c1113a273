# Programs that others wrote, to test against, and what lints scripts and Python.
name: wildzero-clients
channels:
  - conda-forge
dependencies:
  - python=3.12
  - chess=1.11.2
  - mypy
  - nodejs>=22
  - numpy
  - prometheus_client
  - pytorch=2.10.0=cpu_mkl*
  - ruff
  - safetensors
  - setuptools<81  # TensorBoard imports its pkg_resources.
  - tensorboard
