/*
 * Any bytes through every stage. A form feed separates base from candidate, and the last byte picks
 * the options. The seeds decide which parser is explored.
 */
#include <stdlib.h>

#include "../support/trial.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const option_sets[] = {
        "",
        "-a -f json",
        "-f csv --by location",
        "-f markdown --fail-above 1%+5",
        "--width 60 -a --fail-function-above 3",
        "--by file --sort increase -n 2",
        "--by object --exact-names -f json",
        "--inclusive --width 30",
        "--explain main",
        "--explain f -f markdown",
        "--ignore ^[a-f] --fail-above 0 --min-delta 1%",
        "--only [a-m] --fail-above 2% --fail-function-above 5%+1 -f json",
        "-e CEst --no-renames",
        "--base-total 1000000 --fail-above 1%",
        "--mod-funcname s/[0-9]+/N/g --mod-filename s/.*\\///",
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (size == 0)
		return 0;
	struct str cand = {(const char *)data, size - 1};
	bool has_two = str_has(cand, "\f");
	struct str base = str_next_field(&cand, '\f');
	struct trial *trial = trial_run(base, has_two ? cand : (struct str){0},
	                                option_sets[data[size - 1] % LENGTH(option_sets)]);
	if (trial->has_report == trial->diag.failed || (trial->has_report && !trial_adds_up(trial)))
		abort();
	struct str report = buf_str(&trial->report);
	if (str_has(report, "\033") || str_has(report, "##[") || str_has(report, "\n::"))
		abort();
	trial_free(trial);
	return 0;
}
