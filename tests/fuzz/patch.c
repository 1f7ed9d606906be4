/*
 * Reads any text as a patch, and takes it through the whole pipeline with two small profiles. The
 * edits must be in order and within the patch, and the rows of lines must add up.
 */
#include <stdlib.h>

#include "../support/trial.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define OTHER_FILES                                                                                \
	"fl=/ci/app/main.c\nfn=main\n1 5\n2 6\ncfl=/ci/app/src/lex.c\ncfn=lex\ncalls=1 9\n3 "      \
	"1000\n"                                                                                   \
	"fl=/ci/app/vendor/dep/src/lex.c\nfn=dep_lex\n10 700\n11 800\n12 900\n"

static const char base[] = "events: Ir\nfl=/ci/app/src/lex.c\nfn=lex\n0 7\n9 100\n10 200\n11 300\n"
                           "fi=/usr/include/ctype.h\n80 393\n"
                           "fl=/ci/app/src/lex.c\nfn=peek\n40 1\n41 2\n42 3\n" OTHER_FILES;
static const char cand[] = "events: Ir\nfl=/ci/app/src/lex.c\nfn=lex\n0 9\n9 100\n10 200\n11 5000\n"
                           "12 300\nfi=/usr/include/ctype.h\n80 500\n"
                           "fl=/ci/app/src/lex.c\nfn=peek\n41 1\n42 2\n43 3\n" OTHER_FILES;

static bool is_in_order(const struct patch *patch)
{
	for (size_t i = 0; i < patch->edits.len; i++) {
		const struct edit *edit = &patch->edits.at[i];
		const struct edit *last = i > 0 && edit[-1].file == edit->file ? edit - 1 : NULL;
		if (edit->file >= patch->files.len)
			return false;
		for (enum side side = BASE; side < SIDES; side++)
			if (edit->first[side] == 0 ||
			    edit->text[side] + edit->count[side] > patch->lines.len ||
			    (last != NULL &&
			     last->first[side] + last->count[side] > edit->first[side]))
				return false;
	}
	return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char *const arguments[] = {"--by line", "--by line --format json",
	                                        "--width 40", "--by line --format markdown"};
	struct str patch = {size > 0 ? (const char *)data : "", size};
	struct trial *trial = trial_run_patched(str_from(base), str_from(cand), patch,
	                                        arguments[size % LENGTH(arguments)]);
	if (trial->has_report == trial->diag.failed ||
	    (trial->has_report && (!is_in_order(&trial->patch) || !trial_adds_up(trial))))
		abort();
	trial_free(trial);
	return 0;
}
