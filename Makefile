# A thin front for CMake. docs/development.md lists the targets.

BUILD ?= build
JOBS ?= $(shell nproc)
PREFIX ?= /usr/local
STAGE ?=
CMAKE_FLAGS ?=

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all demo test lint install clean

# Unity builds compile each library as one file, several times faster from scratch.
define build
cmake -S . -B $(BUILD) --log-level=NOTICE -DCMAKE_UNITY_BUILD=ON -DICE_STAGE=$(STAGE) $(1) $(CMAKE_FLAGS)
cmake --build $(BUILD) --parallel $(JOBS)
@for program in ice ipa3; do ln -sf $(BUILD)/bin/$$program $$program; done
endef

all:
	@scripts/packages check build cluster gui
	$(call build,-DICE_TESTS=OFF)

demo:
	@scripts/packages install build cluster gui
	@$(MAKE) all
	./ice examples/start.pbm examples/end.pbm

test:
	@scripts/packages install build cluster gui test
	$(call build,-DICE_TESTS=ON)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

lint:
	@scripts/packages install build cluster gui test lint
	scripts/lint

clean:
	rm -rf $(BUILD) ice ipa3
