# A thin front for CMake. docs/internals/development.md lists the targets.

# Inside the environment of environment.yml, every library comes from there and none from Debian.
# Its compilers may export a BUILD of their own, which means something else.
ifneq ($(wildcard $(CONDA_PREFIX)/conda-meta/cadical-*),)
BUILD = build/conda
PACKAGES = true
export CMAKE_PREFIX_PATH = $(CONDA_PREFIX)
endif

BUILD ?= build
PACKAGES ?= scripts/packages
CONDA_ENV ?= $(CURDIR)/build/conda-env
CHAOS_RUNS ?= 200
JOBS ?= $(shell nproc)
PREFIX ?= /usr/local
STAGE ?=
CMAKE_FLAGS ?=
BENCH ?=

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all demo test lint bench install deb tarball test-docker test-slurm test-source clean
.PHONY: demo-conda test-conda install-conda test-chaos

# A unity build compiles each library as one file, which is several times faster from scratch.
define build
cmake -S . -B $(BUILD) -DCMAKE_UNITY_BUILD=ON -DICE_STAGE=$(STAGE) $(1) $(CMAKE_FLAGS) >/dev/null
cmake --build $(BUILD) --parallel $(JOBS)
@for program in ice ipa3; do ln -sf $(BUILD)/bin/$$program $$program; done
endef

all:
	@$(PACKAGES) check build cluster gui
	$(call build,-DICE_TESTS=OFF)

demo:
	@$(PACKAGES) install build
	@$(PACKAGES) try cluster gui
	@$(MAKE) all
	./ice examples/start.pbm examples/end.pbm

test:
	@$(PACKAGES) install build test
	@$(PACKAGES) try cluster gui browser
	$(call build,-DICE_TESTS=ON)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

demo-conda test-conda install-conda: %-conda: $(CONDA_ENV)/ready
	micromamba run --prefix $(CONDA_ENV) make $*

$(CONDA_ENV)/ready: environment.yml
	@command -v micromamba >/dev/null || { echo "This needs micromamba; see docs/install.md." >&2; false; }
	micromamba create --yes --quiet --prefix $(CONDA_ENV) --file environment.yml
	@touch $@

test-chaos:
	@$(PACKAGES) install build cluster gui test
	$(call build,-DICE_TESTS=ON)
	ICE_CHAOS_RUNS=$(CHAOS_RUNS) $(BUILD)/tests/bin/cluster_e2e_test --gtest_filter='*Chaos*'

lint:
	@$(PACKAGES) install build cluster gui test browser lint
	scripts/lint

# Keeps the configuration, so that `make STAGE=N && sudo make install` installs that stage.
install:
	@test -e $(BUILD)/cmake_install.cmake || $(MAKE) all
	cmake --build $(BUILD) --parallel $(JOBS)
	cmake --install $(BUILD) --prefix $(PREFIX)

deb: all
	@$(PACKAGES) check deb
	cpack --config $(BUILD)/CPackConfig.cmake -G DEB

tarball: all
	cmake --build $(BUILD) --parallel $(JOBS) --target portable
	cpack --config $(BUILD)/CPackConfig.cmake -G TGZ

test-docker:
	@$(PACKAGES) install build cluster gui deb docker
	@$(MAKE) deb tarball
	tests/deploy/docker_test $(BUILD)

test-slurm:
	@$(PACKAGES) install build cluster gui slurm
	@$(MAKE) all
	tests/deploy/slurm_test $(BUILD)

test-source:
	@$(PACKAGES) install build cluster gui docker
	tests/deploy/source_test

bench:
	@$(PACKAGES) install build cluster gui test >&2
	@$(MAKE) all >&2
	@cmake -S . -B $(BUILD) --log-level=NOTICE -DICE_TESTS=ON >&2
	@cmake --build $(BUILD) --parallel $(JOBS) --target search_baseline >&2
	@PYTHONPATH=tests/benchmarks python3 -B -m bench --programs $(BUILD)/bin \
	  --plot $(BUILD)/time-by-size.svg $(BENCH)

clean:
	rm -rf $(BUILD) ice ipa3
