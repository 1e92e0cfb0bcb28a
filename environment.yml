# All that the build and the tests need, for any Linux and without root. `make demo-conda` and
# `make test-conda` use it. Inside the environment, so do `make demo` and `make test`.
name: ice
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake >=3.22
  - make
  - cadical
  - cli11
  - libabseil
  - libpng
  - nlohmann_json
  - zlib
  - zstd
  # The cluster
  - libgrpc
  - libprotobuf
  - openssl
  - spdlog
  # ice-gui
  - cpp-httplib
  # The tests
  - gmock
  - gtest
  - python >=3.11
  - time
