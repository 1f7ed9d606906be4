#include "option_table.h"

static bool set_count(const struct setting *setting, int64_t *count)
{
	if (count_parse(str_from(setting->value), count) == COUNT_OK && setting->value[0] != '-')
		return true;
	return fail(setting->diag, "--%s '%s': expected a whole number, 0 or more",
	            setting->spec->name, setting->value);
}

static bool set_name(const struct setting *setting, const char **name)
{
	*name = setting->value;
	return setting->value[0] != '\0' ||
	       fail(setting->diag, "--%s: the name is empty", setting->spec->name);
}

static bool set_flag(bool *flag)
{
	*flag = true;
	return true;
}

static bool add_limit(const struct setting *setting, bool is_per_function)
{
	struct gate_limit limit = {.is_per_function = is_per_function};
	if (!limit_parse(setting->value, setting->spec->name, &limit.limit, setting->diag))
		return false;
	VEC_PUSH(setting->diag->arena, setting->options->gate.limits, limit);
	return true;
}

static bool set_event(const struct setting *s)
{
	return set_name(s, &s->options->compare.event);
}

static bool set_by(const struct setting *s)
{
	s->options->compare.by = (enum grouping)s->choice;
	return true;
}

static bool set_top(const struct setting *s)
{
	return set_count(s, &s->options->top);
}

static bool set_all(const struct setting *s)
{
	return set_flag(&s->options->compare.all);
}

static bool set_sort(const struct setting *s)
{
	s->options->compare.sort = (enum ranking)s->choice;
	return true;
}

static bool set_min_delta(const struct setting *s)
{
	struct limit *limit = &s->options->compare.min_delta;
	return limit_parse(s->value, s->spec->name, limit, s->diag) &&
	       (limit->event.len == 0 ||
	        fail(s->diag, "--min-delta is for the compared event; choose that with --event"));
}

static bool set_only(const struct setting *s)
{
	return pattern_add_search(&s->options->compare.only, s->value, s->spec->name, s->diag);
}

static bool set_ignore(const struct setting *s)
{
	return pattern_add_search(&s->options->compare.ignore, s->value, s->spec->name, s->diag);
}

static bool set_mod_funcname(const struct setting *s)
{
	return pattern_add_rewrite(&s->options->compare.match.function_rewrites, s->value,
	                           s->spec->name, s->diag);
}

static bool set_mod_filename(const struct setting *s)
{
	return pattern_add_rewrite(&s->options->compare.match.file_rewrites, s->value,
	                           s->spec->name, s->diag);
}

static bool set_exact_names(const struct setting *s)
{
	return set_flag(&s->options->compare.match.exact_names);
}

static bool set_no_renames(const struct setting *s)
{
	return set_flag(&s->options->compare.match.no_renames);
}

static bool set_inclusive(const struct setting *s)
{
	return set_flag(&s->options->compare.inclusive);
}

static bool set_explain(const struct setting *s)
{
	return set_name(s, &s->options->compare.explain);
}

static bool set_fail_above(const struct setting *s)
{
	return add_limit(s, false);
}

static bool set_fail_function_above(const struct setting *s)
{
	return add_limit(s, true);
}

static bool set_base_total(const struct setting *s)
{
	return set_count(s, &s->options->compare.base_total);
}

static bool set_strict(const struct setting *s)
{
	return set_flag(&s->options->gate.strict);
}

static bool set_allow_incomplete(const struct setting *s)
{
	return set_flag(&s->options->gate.allow_incomplete);
}

static bool set_format(const struct setting *s)
{
	static const struct format *const formats[] = {&format_table, &format_markdown,
	                                               &format_json, &format_csv};
	s->options->format = formats[s->choice];
	return true;
}

static bool set_color(const struct setting *s)
{
	s->options->colouring = (enum colouring)s->choice;
	return true;
}

static bool set_width(const struct setting *s)
{
	return set_count(s, &s->options->width);
}

static bool set_action(const struct setting *s)
{
	s->options->action = s->spec->letter == 'h' ? ACTION_HELP : ACTION_VERSION;
	return true;
}

/* Choices are in the order of their enum. */
const struct option_spec option_specs[] = {
        {"event", 'e', "NAME", NULL, set_event, "event to compare (Ir); CEst estimates cycles"},
        {"by", 0, "WHAT", "function|location|file|object", set_by, "a row is a"},
        {"top", 'n', "N", NULL, set_top, "rows to show (20); 0 for all that changed"},
        {"all", 'a', NULL, NULL, set_all, "every row, unchanged ones too"},
        {"sort", 0, "ORDER", "magnitude|increase|decrease", set_sort, "rank by"},
        {"min-delta", 0, "LIMIT", NULL, set_min_delta, "fold smaller changes into one line"},
        {"only", 0, "REGEX", NULL, set_only, "set all other functions aside"},
        {"ignore", 0, "REGEX", NULL, set_ignore, "set these functions aside"},
        {"mod-funcname", 0, "s/RE/TEXT/", NULL, set_mod_funcname, "rewrite function names first"},
        {"mod-filename", 0, "s/RE/TEXT/", NULL, set_mod_filename, "rewrite paths first"},
        {"exact-names", 0, NULL, NULL, set_exact_names, "match names only as they are written"},
        {"no-renames", 0, NULL, NULL, set_no_renames, "infer no renames"},
        {"inclusive", 0, NULL, NULL, set_inclusive, "rank by cost with callees"},
        {"explain", 0, "FUNCTION", NULL, set_explain, "split its change by caller and by callee"},
        {"fail-above", 0, "LIMIT", NULL, set_fail_above,
         "exit 1 if the total grows more: 2%, D1mr=500"},
        {"fail-function-above", 0, "LIMIT", NULL, set_fail_function_above,
         "exit 1 if a function does: 10%+1000"},
        {"base-total", 0, "N", NULL, set_base_total, "the base that a ready-made diff lacks"},
        {"strict", 0, NULL, NULL, set_strict, "make each warning an error"},
        {"allow-incomplete", 0, NULL, NULL, set_allow_incomplete, "judge a run that looks broken"},
        {"format", 'f', "FORMAT", "table|markdown|json|csv", set_format, "write"},
        {"color", 0, "WHEN", "auto|always|never", set_color, "use colour"},
        {"width", 0, "N", NULL, set_width, "fit names to N columns; 0 never shortens one"},
        {"help", 'h', NULL, NULL, set_action, "show this help"},
        {"version", 0, NULL, NULL, set_action, "show the version"},
        {0},
};

void options_help(struct buf *out)
{
	enum {
		HELP_COLUMN = 33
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
		buf_repeat(out, " ", HELP_COLUMN + 2 - (out->len - start));
		buf_printf(out, "%s%s%s\n", spec->help, spec->choices != NULL ? " " : "",
		           spec->choices != NULL ? spec->choices : "");
	}
	buf_add_text(out, "\nExit status: 0 done, 1 over a limit, 2 no trustworthy report. See "
	                  "cgdelta(1).\n");
}
