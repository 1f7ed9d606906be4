/* -h is one screen of the usual options, and --help describes them all. */
#include "option_table.h"

enum {
	WORDS_COLUMN = 28,
	HELP_WIDTH = 80
};

static const char opening[] =
        "cgdelta compares two Valgrind profiles, and lists the functions whose cost\n"
        "changed, the largest change first. It can fail a CI job on a regression.\n"
        "\n"
        "Usage: cgdelta [options] BASE CAND    two profiles, or two directories of them\n"
        "       cgdelta [options] [FILE]       both profiles in one file, or a cg_diff\n"
        "       cgdelta --against main... --bench 'cargo bench'\n"
        "       cgdelta --against main... --build make --run './bench 1000'\n";

static const char usual_options[] =
        "\n"
        "      --fail-above LIMIT    fail if the total grows by more, as in 2%\n"
        "  -n, --top N               show this many rows, or 0 for all that changed\n"
        "      --by WHAT             make a row for each package, file or line\n"
        "      --explain FUNCTION    split its change among its callers and callees\n"
        "  -f, --format FORMAT       write a table, markdown, json, csv or svg\n"
        "      --against REV         measure this git revision and the working tree;\n"
        "                            main... (with the dots) is where you left main\n"
        "      --build COMMAND       build each side with this command first\n"
        "      --bench COMMAND       measure a Criterion or Google Benchmark suite\n"
        "      --run COMMAND         measure any other program\n"
        "      --measure FUNCTION    count only this function, and skip the rest\n"
        "      --help                describe every option\n";

static const char closing[] =
        "\n"
        "The exit status is 0 for PASS or if there is no limit, 1 for FAIL, and 2 for\n"
        "INCONCLUSIVE or an error. The manual is cgdelta(1).\n";

static void describe_option(struct buf *out, const struct option_spec *spec)
{
	size_t line = out->len;
	if (spec->letter != 0)
		buf_printf(out, "  -%c,", spec->letter);
	buf_printf(out, "%s--%s %s ", spec->letter != 0 ? " " : "      ", spec->name,
	           spec->argument != NULL ? spec->argument : "");
	struct buf text = {.arena = out->arena};
	buf_printf(&text, "%s %s", spec->help, spec->choices != NULL ? spec->choices : "");
	for (struct str rest = buf_str(&text), word; (word = str_next_word(&rest)).len > 0;) {
		if (out->len - line + 1 + word.len > HELP_WIDTH) {
			buf_add_byte(out, '\n');
			line = out->len;
		}
		buf_repeat(out, " ",
		           out->len - line < WORDS_COLUMN ? WORDS_COLUMN - (out->len - line) : 1);
		buf_add(out, word);
	}
	buf_add_byte(out, '\n');
}

void options_help(struct buf *out, bool has_every_option)
{
	buf_add_text(out, opening);
	buf_add_text(out, has_every_option ? "" : usual_options);
	for (const struct option_spec *spec = option_specs; has_every_option && spec->name != NULL;
	     spec++) {
		if (spec->heading != NULL)
			buf_printf(out, "\n%s:\n", spec->heading);
		describe_option(out, spec);
	}
	buf_add_text(out, closing);
}
