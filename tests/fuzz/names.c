/* Each line is a name: through the rules, the renames, the escaping and the fitting. */
#include <stdlib.h>

#include "../support/trial.h"
#include "profile/normalise.h"
#include "profile/shorten.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_rules(struct arena *arena, struct str text)
{
	struct buf stores[2] = {{.arena = arena}, {.arena = arena}};
	struct buf spare = {.arena = arena};
	struct str once = text;
	normalise_name_demangled(&once, &stores[0], &spare);
	struct str twice = once;
	normalise_name(&twice, &stores[1], &spare);
	if (!str_equal(once, twice))
		abort();
	normalise_path(text, false, &spare);

	spare.len = 0;
	escape_text(&spare, text);
	size_t width = 4 + text.len % 60;
	if (text_columns(shorten_name(arena, buf_str(&spare), width)) > width)
		abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct buf sides[SIDES] = {{.arena = &arena}, {.arena = &arena}};
	buf_add_text(&sides[BASE], "events: Ir\nfn=main\n1 1\n");
	buf_add_text(&sides[CAND], "events: Ir\nfn=main\n1 1\n");
	size_t count = 0;
	for (struct str rest = {(const char *)data, size}; rest.len > 0; count++) {
		struct str name = str_next_field(&rest, '\n');
		try_rules(&arena, name);
		struct buf *side = &sides[count % SIDES];
		buf_add_text(side, str_has(name, "/") ? "fl=" : "fn=");
		buf_add(side, name);
		buf_printf(side, "\n1 %zu\n", 10 + count);
	}
	struct trial *trial =
	        trial_run(buf_str(&sides[BASE]), buf_str(&sides[CAND]), "-a --width 70");
	if (trial->has_report && !trial_adds_up(trial))
		abort();
	trial_free(trial);
	arena_free(&arena);
	return 0;
}
