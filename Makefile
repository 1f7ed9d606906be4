# Works with GNU make and BSD make.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
BASHDIR ?= $(DATADIR)/bash-completion/completions
ZSHDIR ?= $(DATADIR)/zsh/site-functions
FISHDIR ?= $(DATADIR)/fish/vendor_completions.d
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
	base/arena base/buf base/context base/count base/diag base/intern base/limit \
	base/pattern base/str \
	text/lines text/margin text/markup text/shape text/source text/text text/unwrap \
	read/builder read/cutoff read/listing read/location read/plain_costs read/raw \
	read/raw_ending read/raw_header read/raw_names read/read read/table read/tokens \
	match/damaged match/lambdas match/match match/owners match/partners match/paths \
	match/renames match/rust_demangle match/rust_schemes match/stable_name match/stable_path \
	match/symbols match/twins \
	graph/blame graph/causes graph/components graph/describe graph/explain graph/graph \
	graph/inlining graph/roles \
	compare/compare compare/metrics compare/rank compare/tally compare/warnings \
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

install: all
	mkdir -p "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(MANDIR)/man1" "$(DESTDIR)$(MANDIR)/man5" \
		"$(DESTDIR)$(BASHDIR)" "$(DESTDIR)$(ZSHDIR)" "$(DESTDIR)$(FISHDIR)"
	install -m 755 $(PROGRAM) "$(DESTDIR)$(BINDIR)/cgdelta"
	install -m 644 man/cgdelta.1 "$(DESTDIR)$(MANDIR)/man1"
	install -m 644 man/cgdelta-formats.5 "$(DESTDIR)$(MANDIR)/man5"
	install -m 644 src/completions/cgdelta.bash "$(DESTDIR)$(BASHDIR)/cgdelta"
	install -m 644 src/completions/cgdelta.zsh "$(DESTDIR)$(ZSHDIR)/_cgdelta"
	install -m 644 src/completions/cgdelta.fish "$(DESTDIR)$(FISHDIR)"

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/cgdelta" "$(DESTDIR)$(MANDIR)/man1/cgdelta.1" \
		"$(DESTDIR)$(MANDIR)/man5/cgdelta-formats.5" "$(DESTDIR)$(BASHDIR)/cgdelta" \
		"$(DESTDIR)$(ZSHDIR)/_cgdelta" "$(DESTDIR)$(FISHDIR)/cgdelta.fish"

# Needs no git, so that an unpacked archive can make itself again.
dist:
	name=cgdelta-$$(sed -n 's/^#define CGDELTA_VERSION "\(.*\)"/\1/p' include/cli.h) && \
	rm -rf $(BUILD)/$$name && mkdir -p $(BUILD)/$$name && \
	cp -R Makefile README.md src include tests testdata man .ci .clang-format .clang-tidy $(BUILD)/$$name && \
	(cd $(BUILD) && tar cf $$name.tar $$name && gzip -nf $$name.tar) && \
	mv $(BUILD)/$$name.tar.gz . && rm -rf $(BUILD)/$$name

clean:
	rm -rf $(BUILD) $(PROGRAM)

UNIT = tests/support/trial.c tests/unit/main.c tests/unit/causes.c tests/unit/counts.c \
	tests/unit/cuts.c tests/unit/damage.c tests/unit/fitting.c tests/unit/locations.c \
	tests/unit/patterns.c tests/unit/properties.c tests/unit/renames.c tests/unit/stable.c
LINK = $(COMPILE) $(LDFLAGS) -o $@

$(BUILD)/unit: $(UNIT) tests/unit/check.h tests/support/trial.h $(OBJECTS)
	$(LINK) $(UNIT) $(OBJECTS) $(LDLIBS)

$(BUILD)/on-terminal: tests/support/on_terminal.c $(BUILD)/main.o
	$(LINK) tests/support/on_terminal.c $(LDLIBS)

# The program with an allocator and a write() that fail on demand.
$(BUILD)/faulty: tests/support/faults.c tests/support/faults.h $(BUILD)/main.o $(OBJECTS)
	$(LINK) -include tests/support/faults.h tests/support/faults.c src/base/arena.c src/cli/output.c \
		$(BUILD)/main.o $$(printf '%s\n' $(OBJECTS) | grep -v -e /arena.o -e /output.o) $(LDLIBS)

test: all $(BUILD)/unit $(BUILD)/on-terminal $(BUILD)/faulty
	sh tests/run.sh $(PROGRAM) $(BUILD)

# Rewrites the golden files from the program's output; read the diff before you commit it.
bless:
	BLESS=1 $(MAKE) test

coverage:
	rm -rf $(BUILD)/coverage
	$(MAKE) BUILD=$(BUILD)/coverage PROGRAM=$(BUILD)/coverage/cgdelta CC=gcc CFLAGS='-O0 --coverage' test
	sh tests/coverage.sh $(BUILD)/coverage

FUZZ_SECONDS = 600
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
		$(BUILD)/fuzz/fuzz-pipeline $(BUILD)/fuzz/fuzz-names
	sh tests/fuzz/run.sh $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

$(BUILD)/fuzz-pipeline $(BUILD)/fuzz-names: tests/fuzz/pipeline.c tests/fuzz/names.c tests/support/trial.c $(OBJECTS)
	$(LINK) -fsanitize=fuzzer $(@:$(BUILD)/fuzz-%=tests/fuzz/%.c) tests/support/trial.c $(OBJECTS)

sanitize:
	$(MAKE) BUILD=$(BUILD)/sanitize PROGRAM=$(BUILD)/sanitize/cgdelta CFLAGS='$(SANITIZE)' test

$(BUILD)/measure $(BUILD)/generate: tests/bench/measure.c tests/bench/generate.c $(BUILD)/main.o
	$(LINK) $(@:$(BUILD)/%=tests/bench/%.c) $(LDLIBS)

# PROFILES may name a directory of real ones; tests/bench/speed.sh says which files.
bench: all $(BUILD)/measure $(BUILD)/generate
	sh tests/bench/speed.sh $(PROGRAM) $(BUILD) $(PROFILES)

bench-causes: all
	sh tests/bench/causes.sh $(PROGRAM)

.PHONY: all install uninstall dist clean test bless coverage fuzz sanitize bench bench-causes
