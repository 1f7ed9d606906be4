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

# Each list is found twice over: GNU make understands only the first half, BSD make the second.
FIND_MODULES = find src/*/ -name '*.c' | sed 's|//|/|' | sort
FIND_UNIT = ls tests/unit/*.c
MODULES := $(shell $(FIND_MODULES))$(FIND_MODULES:sh)
UNIT := $(shell $(FIND_UNIT))$(FIND_UNIT:sh)

LIBRARY = $(BUILD)/libcgdelta.a
LIBRARY_OBJECTS = $(MODULES:%.c=$(BUILD)/%.o)
MAIN = $(BUILD)/src/main.o
TRIAL = $(BUILD)/tests/support/trial.o
UNIT_OBJECTS = $(UNIT:%.c=$(BUILD)/%.o)
TOOL_OBJECTS = $(BUILD)/tests/support/on_terminal.o $(BUILD)/tests/bench/measure.o \
	$(BUILD)/tests/bench/generate.o
OBJECTS = $(LIBRARY_OBJECTS) $(MAIN) $(TRIAL) $(UNIT_OBJECTS) $(TOOL_OBJECTS)

# One short line for each file; V=1 shows the commands instead.
V = 0
SAY_0 = @echo
SAY_1 = @:
QUIET_0 = @
SAY = $(SAY_$(V))
Q = $(QUIET_$(V))
LINK = $(COMPILE) $(LDFLAGS) -o $@
LIBS = $(LDLIBS) -lm

all: $(PROGRAM)

$(PROGRAM): $(MAIN) $(LIBRARY)
	$(SAY) LD $@
	$(Q)$(LINK) $(MAIN) $(LIBRARY) $(LIBS)

# Appended, not replaced by name, as two folders may each have a file of one name.
$(LIBRARY): $(LIBRARY_OBJECTS)
	$(SAY) AR $@
	$(Q)rm -f $@ && $(AR) qcs $@ $(LIBRARY_OBJECTS)

# Each object's source is worked out late, when $@ is known; BSD make does that unasked. The
# compiler notes which headers it depends on.
.SECONDEXPANSION:
SOURCE = $(@:$(BUILD)/%.o=%.c)
$(OBJECTS): $$(SOURCE)
	$(SAY) CC $(SOURCE)
	@mkdir -p $(@D)
	$(Q)$(COMPILE) -MMD -MP -c $(SOURCE) -o $@

-include $(OBJECTS:.o=.d)

# A manual page's suffix is its section: man/cgdelta-formats.5 goes to $(MANDIR)/man5.
install: all
	mkdir -p "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(BASHDIR)" "$(DESTDIR)$(ZSHDIR)" "$(DESTDIR)$(FISHDIR)"
	install -m 755 $(PROGRAM) "$(DESTDIR)$(BINDIR)/cgdelta"
	for page in man/*.[1-9]; do \
		section="$(DESTDIR)$(MANDIR)/man$${page##*.}"; \
		mkdir -p "$$section" && install -m 644 $$page "$$section" || exit; \
	done
	install -m 644 src/completions/cgdelta.bash "$(DESTDIR)$(BASHDIR)/cgdelta"
	install -m 644 src/completions/cgdelta.zsh "$(DESTDIR)$(ZSHDIR)/_cgdelta"
	install -m 644 src/completions/cgdelta.fish "$(DESTDIR)$(FISHDIR)"

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/cgdelta" "$(DESTDIR)$(BASHDIR)/cgdelta" \
		"$(DESTDIR)$(ZSHDIR)/_cgdelta" "$(DESTDIR)$(FISHDIR)/cgdelta.fish"
	for page in man/*.[1-9]; do \
		rm -f "$(DESTDIR)$(MANDIR)/man$${page##*.}/$${page##*/}" || exit; \
	done

# Needs no git, so that an unpacked archive can make itself again.
dist:
	name=cgdelta-$$(sed -n 's/^#define CGDELTA_VERSION "\(.*\)"/\1/p' include/cli/cli.h) && \
	rm -rf $(BUILD)/$$name && mkdir -p $(BUILD)/$$name && \
	cp -R Makefile README.md src include tests testdata man .ci .clang-format .clang-tidy $(BUILD)/$$name && \
	(cd $(BUILD) && tar cf $$name.tar $$name && gzip -nf $$name.tar) && \
	mv $(BUILD)/$$name.tar.gz . && rm -rf $(BUILD)/$$name

clean:
	rm -rf $(BUILD) $(PROGRAM)

$(BUILD)/unit: $(UNIT_OBJECTS) $(TRIAL) $(LIBRARY)
	$(SAY) LD $@
	$(Q)$(LINK) $(UNIT_OBJECTS) $(TRIAL) $(LIBRARY) $(LIBS)

$(BUILD)/on-terminal: $(BUILD)/tests/support/on_terminal.o
	$(SAY) LD $@
	$(Q)$(LINK) $(BUILD)/tests/support/on_terminal.o $(LIBS)

# The program with an allocator and a write() that fail on demand. These copies of the two files
# come before the library, so the linker takes them and leaves its own.
FAULTY = tests/support/faults.c src/base/arena.c src/cli/output.c
$(BUILD)/faulty: $(FAULTY) tests/support/faults.h $(MAIN) $(LIBRARY)
	$(SAY) LD $@
	$(Q)$(LINK) -include tests/support/faults.h $(FAULTY) $(MAIN) $(LIBRARY) $(LIBS)

TEST_PROGRAMS = $(PROGRAM) $(BUILD)/unit $(BUILD)/on-terminal $(BUILD)/faulty

# The tests that need no Valgrind. ONLY=gate runs one script instead; tests/run.sh has the names.
ONLY = unit cli
test: $(TEST_PROGRAMS)
	$(Q)sh tests/run.sh $(PROGRAM) $(BUILD) $(ONLY)

# The slow scripts start first, so that the cores finish together.
test-all: $(TEST_PROGRAMS)
	$(Q)sh tests/run.sh $(PROGRAM) $(BUILD) recording unit cli

# Rewrites the golden files from the program's output; read the diff before you commit it.
bless:
	BLESS=1 $(MAKE) test

coverage:
	rm -rf $(BUILD)/coverage
	$(MAKE) BUILD=$(BUILD)/coverage PROGRAM=$(BUILD)/coverage/cgdelta CC=gcc CFLAGS='-O0 --coverage' test-all
	sh tests/coverage.sh $(BUILD)/coverage

FUZZ_SECONDS = 600
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

FIND_FUZZERS = ls tests/fuzz/*.c | sed 's|.*/\(.*\)\.c|$(BUILD)/fuzz-\1|'
FUZZERS := $(shell $(FIND_FUZZERS))$(FIND_FUZZERS:sh)

fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' fuzzers
	sh tests/fuzz/run.sh $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

fuzzers: $(FUZZERS)

$(FUZZERS): tests/fuzz/*.c $(TRIAL) $(LIBRARY)
	$(SAY) LD $@
	$(Q)$(LINK) -fsanitize=fuzzer $(@:$(BUILD)/fuzz-%=tests/fuzz/%.c) $(TRIAL) $(LIBRARY) $(LIBS)

sanitize:
	$(MAKE) BUILD=$(BUILD)/sanitize PROGRAM=$(BUILD)/sanitize/cgdelta CFLAGS='$(SANITIZE)' test

# The scripts in which threads have work to share, under ThreadSanitizer.
races:
	TSAN_OPTIONS=halt_on_error=1 $(MAKE) BUILD=$(BUILD)/races PROGRAM=$(BUILD)/races/cgdelta \
		CC=clang CFLAGS='$(CFLAGS) -fsanitize=thread' ONLY='threads suites suite_files policy' test

$(BUILD)/measure $(BUILD)/generate: $(TOOL_OBJECTS)
	$(SAY) LD $@
	$(Q)$(LINK) $(@:$(BUILD)/%=$(BUILD)/tests/bench/%.o) $(LIBS)

# PROFILES may name a directory of real ones; tests/bench/speed.sh says which files.
bench: all $(BUILD)/measure $(BUILD)/generate
	sh tests/bench/speed.sh $(PROGRAM) $(BUILD) $(PROFILES)

bench-noise: all
	sh tests/bench/noise.sh $(PROGRAM)

bench-causes: all
	sh tests/bench/causes.sh $(PROGRAM)

.PHONY: all install uninstall dist clean test test-all bless coverage fuzz fuzzers sanitize races \
	bench bench-noise bench-causes
