/* The options, and the help that is made from them. */
#include "option_table.h"

#define AT(field) offsetof(struct options, field)

const struct option_spec option_specs[] = {
        {"run", 0, OPTION_RUN, "COMMAND", AT(record), "a program to measure under Valgrind"},
        {"bench", 0, OPTION_RUN, "COMMAND", AT(record), "measure each benchmark of a harness"},
        {"against", 0, OPTION_NAME, "REV", AT(record.against),
         "compare the working tree with REV; or A..B"},
        {"build", 0, OPTION_NAME, "COMMAND", AT(record.build), "build each side first"},
        {"with", 0, OPTION_LIST, "PATH", AT(record.with), NULL},
        {"runs", 0, OPTION_COUNT, "N", AT(record.runs),
         "repeat each run, to tell noise from change"},
        {"measure", 0, OPTION_LIST, "FUNCTION", AT(record.functions),
         "count only this, and compare per call"},
        {"commits", 0, OPTION_FLAG, NULL, AT(search.wants_commits),
         "find each commit that moved the total"},
        {"verify", 0, OPTION_FLAG, NULL, AT(search.wants_reverts),
         "measure each edit by building without it"},
        {"max-builds", 0, OPTION_COUNT, "N", AT(search.most_builds), NULL},
        {"last", 0, OPTION_FLAG, NULL, AT(wants_last), "report again on the last --against"},
        {"incremental", 0, OPTION_FLAG, NULL, AT(record.is_incremental), NULL},
        {"timeout", 0, OPTION_COUNT, "SECONDS", AT(record.timeout), NULL},
        {"name", 0, OPTION_RUN_NAME, "NAME", AT(record), NULL},
        {"record", 0, OPTION_NAME, "DIR", AT(record.directory), NULL},
        {"keep", 0, OPTION_NAME, "DIR", AT(record.keep), NULL},
        {"env", 0, OPTION_LIST, "NAME[=VALUE]", AT(record.environment), NULL},
        {"valgrind-option", 0, OPTION_LIST, "OPTION", AT(record.valgrind_options), NULL},
        {"jobs", 'j', OPTION_COUNT, "N", AT(record.jobs), NULL},
        {"vs", 0, OPTION_FLAG, NULL, AT(operands.has_runs), NULL},

        {"patch", 0, OPTION_NAME, "FILE", AT(patch_path),
         "name this diff's edits by cause; - is stdin"},
        {"event", 'e', OPTION_NAME, "NAME", AT(diff.event),
         "event to compare (Ir); CEst estimates cycles"},
        {"by", 0, OPTION_CHOICE, "WHAT", AT(diff.by), "",
         "function|location|file|object|line|package"},
        {"top", 'n', OPTION_COUNT, "N", AT(top), "rows to show (20; 10 with a patch); 0 for all"},
        {"inclusive", 0, OPTION_FLAG, NULL, AT(diff.inclusive), NULL},
        {"explain", 0, OPTION_NAME, "FUNCTION", AT(explain),
         "split its change by caller and by callee"},
        {"ignore", 0, OPTION_SEARCH, "REGEX", AT(diff.ignore), "set these functions aside"},
        {"only", 0, OPTION_SEARCH, "REGEX", AT(diff.only), NULL},
        {"all", 'a', OPTION_FLAG, NULL, AT(view.all), NULL},
        {"sort", 0, OPTION_CHOICE, "ORDER", AT(view.sort), NULL, "magnitude|increase|decrease"},
        {"min-delta", 0, OPTION_MIN_DELTA, "LIMIT", AT(view.min_delta), NULL},
        {"mod-funcname", 0, OPTION_REWRITE, "s/RE/TEXT/", AT(diff.match.function_rewrites), NULL},
        {"mod-filename", 0, OPTION_REWRITE, "s/RE/TEXT/", AT(diff.match.file_rewrites), NULL},
        {"exact-names", 0, OPTION_FLAG, NULL, AT(diff.match.exact_names), NULL},
        {"no-renames", 0, OPTION_FLAG, NULL, AT(diff.match.no_renames), NULL},

        {"fail-above", 0, OPTION_TOTAL_LIMIT, "LIMIT", AT(gate),
         "exit 1 if the total grows more: 2%, D1mr=500"},
        {"fail-function-above", 0, OPTION_FUNCTION_LIMIT, "LIMIT", AT(gate),
         "exit 1 if a function does: 10%+1000"},
        {"limits", 0, OPTION_NAME, "FILE", AT(limits_path), NULL},
        {"accept", 0, OPTION_NAME, "FILE", AT(accept_path), NULL},
        {"baseline", 0, OPTION_NAME, "NAME", AT(baseline), NULL},
        {"base-total", 0, OPTION_COUNT, "N", AT(diff.base_total), NULL},
        {"strict", 0, OPTION_FLAG, NULL, AT(gate.strict), NULL},
        {"allow-incomplete", 0, OPTION_WAIVER, NULL, AT(gate), NULL},

        {"format", 'f', OPTION_CHOICE, "FORMAT", AT(format_name), "", FORMAT_NAMES},
        {"link", 0, OPTION_NAME, "URL", AT(link), NULL},
        {"color", 0, OPTION_CHOICE, "WHEN", AT(colouring), NULL, "auto|always|never"},
        {"width", 0, OPTION_COUNT, "N", AT(width), NULL},
        {"help", 'h', OPTION_HELP, NULL, AT(action), NULL},
        {"version", 0, OPTION_VERSION, NULL, AT(action), NULL},
        {0},
};

enum {
	HELP_COLUMN = 35,
	HELP_WIDTH = 80
};

static void describe(struct buf *out, const struct option_spec *spec)
{
	size_t start = out->len;
	if (spec->letter != 0)
		buf_printf(out, "  -%c,", spec->letter);
	buf_printf(out, "%s--%s %s", spec->letter != 0 ? " " : "      ", spec->name,
	           spec->argument != NULL ? spec->argument : "");
	size_t used = out->len - start;
	const char *choices = spec->choices != NULL ? spec->choices : "";
	size_t room = HELP_WIDTH - strlen(spec->help) - strlen(choices);
	size_t column = room < HELP_COLUMN ? room : HELP_COLUMN;
	buf_repeat(out, " ", used < column ? column - used : 1);
	buf_printf(out, "%s%s\n", spec->help, choices);
}

void options_help(struct buf *out)
{
	buf_add_text(
	        out,
	        "Usage: cgdelta --against main --build 'make bench' --run './bench 1000'\n"
	        "       cgdelta [options] BASE CAND   two profiles, or two directories of them\n"
	        "       cgdelta [options] [FILE]      both sides in one file, or a cg_diff\n"
	        "\n");
	for (const struct option_spec *spec = option_specs; spec->name != NULL; spec++)
		if (spec->help != NULL)
			describe(out, spec);
	size_t line = out->len + 1;
	buf_add_text(out, "\nSee cgdelta(1) for");
	for (const struct option_spec *spec = option_specs; spec->name != NULL; spec++) {
		if (spec->help != NULL)
			continue;
		if (out->len - line + strlen(" --") + strlen(spec->name) > HELP_WIDTH) {
			line = out->len + 1;
			buf_add_text(out, "\n ");
		}
		buf_printf(out, " --%s", spec->name);
	}
	buf_add_text(out, "\nExit status: 0 done, 1 over a limit, 2 inconclusive, or an error.\n");
}
