# For OpenBench, which runs `make EXE=NAME [EVALFILE=NET]`. Anyone else may as well use Cargo.

EXE ?= anyboard
# The game that EVALFILE is for.
GAME ?= chess
FEATURES ?= cli
CARGO_TARGET_DIR ?= target
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
PROGRAM := $(CARGO_TARGET_DIR)/release/anyboard$(SUFFIX)

export CARGO_TARGET_DIR
export ANYBOARD_EVALFILE := $(if $(filter /% \%,$(EVALFILE))$(findstring :,$(EVALFILE)),$(EVALFILE),$(abspath $(EVALFILE)))

.PHONY: all
all:
	cargo build --release --locked --no-default-features --features $(FEATURES)
# A net that is damaged or for another game must fail the build, and not be passed over.
	$(if $(EVALFILE),"$(PROGRAM)" analyse -g "$(GAME)" --depth 1 --net "$(ANYBOARD_EVALFILE)")
	cp "$(PROGRAM)" "$(EXE)$(SUFFIX)"
