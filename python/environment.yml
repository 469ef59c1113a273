# What makes the wheel, beside the toolchain. make_wheel adds the Python that it is for.
name: wildzero-wheel
channels:
  - conda-forge
dependencies:
  - nanobind=2.12
  - patchelf
  - wheel
