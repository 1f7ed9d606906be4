/* The options, and the help that is made from them. */
#include "option_table.h"

#define AT(field) offsetof(struct options, field)

const struct option_spec option_specs[] = {
        {"event", 'e', OPTION_NAME, "NAME", AT(diff.event),
         "event to compare (Ir); CEst estimates cycles"},
        {"by", 0, OPTION_CHOICE, "WHAT", AT(diff.by), "rows of function|location|file|object|line"},
        {"patch", 0, OPTION_NAME, "FILE", AT(patch_path),
         "price each edit of this diff; - is stdin"},
        {"top", 'n', OPTION_COUNT, "N", AT(top), "rows to show (20); 0 for all that changed"},
        {"all", 'a', OPTION_FLAG, NULL, AT(view.all), "every row, unchanged ones too"},
        {"sort", 0, OPTION_CHOICE, "ORDER", AT(view.sort), "rank by magnitude|increase|decrease"},
        {"min-delta", 0, OPTION_MIN_DELTA, "LIMIT", AT(view.min_delta),
         "fold smaller changes into one line"},
        {"only", 0, OPTION_SEARCH, "REGEX", AT(diff.only), "set all other functions aside"},
        {"ignore", 0, OPTION_SEARCH, "REGEX", AT(diff.ignore), "set these functions aside"},
        {"mod-funcname", 0, OPTION_REWRITE, "s/RE/TEXT/", AT(diff.match.function_rewrites),
         "rewrite function names first"},
        {"mod-filename", 0, OPTION_REWRITE, "s/RE/TEXT/", AT(diff.match.file_rewrites),
         "rewrite paths first"},
        {"exact-names", 0, OPTION_FLAG, NULL, AT(diff.match.exact_names),
         "match names only as they are written"},
        {"no-renames", 0, OPTION_FLAG, NULL, AT(diff.match.no_renames), "infer no renames"},
        {"inclusive", 0, OPTION_FLAG, NULL, AT(diff.inclusive), "rank by cost with callees"},
        {"explain", 0, OPTION_NAME, "FUNCTION", AT(explain),
         "split its change by caller and by callee"},
        {"fail-above", 0, OPTION_TOTAL_LIMIT, "LIMIT", AT(gate),
         "exit 1 if the total grows more: 2%, D1mr=500"},
        {"fail-function-above", 0, OPTION_FUNCTION_LIMIT, "LIMIT", AT(gate),
         "exit 1 if a function does: 10%+1000"},
        {"base-total", 0, OPTION_COUNT, "N", AT(diff.base_total),
         "the base that a ready-made diff lacks"},
        {"strict", 0, OPTION_FLAG, NULL, AT(gate.strict), "make each warning an error"},
        {"allow-incomplete", 0, OPTION_FLAG, NULL, AT(gate.allow_incomplete),
         "judge a run that looks broken"},
        {"format", 'f', OPTION_CHOICE, "FORMAT", AT(format_name), "write table|markdown|json|csv"},
        {"color", 0, OPTION_CHOICE, "WHEN", AT(colouring), "use colour auto|always|never"},
        {"width", 0, OPTION_COUNT, "N", AT(width), "fit names to N columns; 0 never shortens one"},
        {"help", 'h', OPTION_HELP, NULL, AT(action), "show this help"},
        {"version", 0, OPTION_VERSION, NULL, AT(action), "show the version"},
        {0},
};

void options_help(struct buf *out)
{
	enum {
		HELP_COLUMN = 35
	};
	buf_add_text(
	        out,
	        "Usage: cgdelta [options] BASE CAND    two Valgrind profiles, raw or listed\n"
	        "       cgdelta [options] [FILE]       both sides in one file, or a cg_diff\n"
	        "       cgdelta [options] DIR DIR      two suites of profiles\n"
	        "\n"
	        "  valgrind --tool=callgrind --callgrind-out-file=base.out ./app   # then rebuild\n"
	        "  valgrind --tool=callgrind --callgrind-out-file=cand.out ./app\n"
	        "  cgdelta base.out cand.out                  # what changed, and why\n"
	        "  cgdelta base/ cand/ --fail-above 2%        # a gate for CI\n"
	        "\n");
	for (const struct option_spec *spec = option_specs; spec->name != NULL; spec++) {
		size_t start = out->len;
		if (spec->letter != 0)
			buf_printf(out, "  -%c,", spec->letter);
		buf_printf(out, "%s--%s %s", spec->letter != 0 ? " " : "      ", spec->name,
		           spec->argument != NULL ? spec->argument : "");
		size_t used = out->len - start;
		buf_repeat(out, " ", used < HELP_COLUMN ? HELP_COLUMN - used : 1);
		buf_printf(out, "%s\n", spec->help);
	}
	buf_add_text(out, "\nExit status: 0 done, 1 over a limit, 2 no trustworthy report. See "
	                  "cgdelta(1).\n");
}
