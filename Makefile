# Works with GNU make and BSD make.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
CFLAGS ?= -O2 -g

# Kept apart from CFLAGS, so that setting that loses nothing the build needs.
REQUIRED = -std=c11 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64 -Iinclude -pthread
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes \
	-Wmissing-prototypes -Wvla -Wno-missing-field-initializers
COMPILE = $(CC) $(REQUIRED) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)

# Another build, such as one with sanitizers, sets these two.
BUILD = build
PROGRAM = cgdelta

MODULES = \
	base/arena base/buf base/count base/diag base/intern base/limit base/pattern base/str \
	text/lines text/margin text/markup text/shape text/source text/text text/unwrap \
	read/builder read/context read/cutoff read/listing read/location read/plain_costs read/raw \
	read/raw_header read/raw_names read/read read/table read/tokens \
	match/eaten match/lambdas match/match match/owners match/partners match/paths \
	match/renames match/rust_demangle match/rust_schemes match/stable_name match/stable_path \
	match/symbols match/twins \
	graph/blame graph/causes graph/components graph/explain graph/graph graph/inlining \
	compare/compare compare/metrics compare/rank compare/tally \
	gate/gate \
	report/columns report/csv report/escape report/fit report/grid report/json report/layout \
	report/markdown report/prose report/table \
	cli/input cli/option_table cli/options cli/output cli/progress cli/terminal \
	suite/spool suite/suite suite/summary suite/walk
OBJECTS = $(MODULES:%=$(BUILD)/%.o)

all: $(PROGRAM)

$(PROGRAM): $(BUILD)/main.o $(OBJECTS)
	$(CC) -pthread $(CFLAGS) $(LDFLAGS) -o $@ $(BUILD)/main.o $(OBJECTS) $(LDLIBS)

# BSD make has no pattern rules, so each object notes what it depends on as it is built.
$(BUILD)/main.o $(OBJECTS):
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c $(@:$(BUILD)/%.o=src/%.c) -o $@

-include $(BUILD)/main.d $(MODULES:%=$(BUILD)/%.d)

clean:
	rm -rf $(BUILD) $(PROGRAM)

.PHONY: all clean
