/* Arguments, by GNU habits; but long names are never abbreviated, so a new one breaks no script. */
#include "option_table.h"

enum {
	LONGEST_NAME = 32
};

static size_t edit_distance(struct str a, struct str b)
{
	size_t row[LONGEST_NAME + 1];
	b = str_head(b, LONGEST_NAME);
	for (size_t j = 0; j <= b.len; j++)
		row[j] = j;
	for (size_t i = 0; i < a.len; i++) {
		size_t diagonal = row[0]++;
		for (size_t j = 1; j <= b.len; j++) {
			size_t best = diagonal + (a.ptr[i] != b.ptr[j - 1]);
			best = row[j] + 1 < best ? row[j] + 1 : best;
			diagonal = row[j];
			row[j] = row[j - 1] + 1 < best ? row[j - 1] + 1 : best;
		}
	}
	return row[b.len];
}

static bool unknown_option(struct str name, struct diag *diag)
{
	if (str_starts(name, "threshold"))
		return fail(
		        diag,
		        "there is no --threshold: --fail-above or --fail-function-above fails a "
		        "regression, and --min-delta hides small rows");
	const char *nearest = NULL;
	size_t least = 2 + name.len / 3;
	for (const struct option_spec *spec = option_specs; spec->name != NULL; spec++) {
		struct str known = str_from(spec->name);
		bool is_abbreviation = name.len > 1 && str_has_prefix(known, name);
		size_t distance = is_abbreviation ? 1 : edit_distance(name, known);
		if (distance < least) {
			least = distance;
			nearest = spec->name;
		}
	}
	if (nearest != NULL)
		return fail(diag, "unknown option --%.*s; did you mean --%s?", STR_ARG(name),
		            nearest);
	return fail(diag, "unknown option --%.*s; cgdelta --help lists them", STR_ARG(name));
}

struct parser {
	struct options *options;
	char *const *next; /* argument */
	struct diag *diag;
};

/* `value` is NULL if none was attached to the option. */
static bool apply(struct parser *parser, const struct option_spec *spec, const char *value)
{
	if (spec->argument == NULL && value != NULL)
		return fail(parser->diag, "--%s takes no value", spec->name);
	if (spec->argument != NULL && value == NULL && (value = *parser->next++) == NULL)
		return fail(parser->diag, "--%s needs a value: %s", spec->name,
		            spec->choices != NULL ? spec->choices : spec->argument);
	struct setting setting = {parser->options, spec, value, 0, parser->diag};
	if (spec->choices != NULL && value != NULL) {
		for (struct str rest = str_from(spec->choices);
		     !str_is(str_next_field(&rest, '|'), value); setting.choice++)
			if (rest.len == 0)
				return fail(parser->diag, "--%s '%s': expected %s", spec->name,
				            value, spec->choices);
	}
	return spec->set(&setting);
}

static bool parse_long(struct parser *parser, const char *text)
{
	const char *equals = strchr(text, '=');
	struct str name = {text, equals != NULL ? (size_t)(equals - text) : strlen(text)};
	for (const struct option_spec *spec = option_specs; spec->name != NULL; spec++)
		if (str_is(name, spec->name))
			return apply(parser, spec, equals != NULL ? equals + 1 : NULL);
	return unknown_option(name, parser->diag);
}

static bool parse_letters(struct parser *parser, const char *letters)
{
	for (const char *at = letters; *at != '\0'; at++) {
		const struct option_spec *spec = option_specs;
		while (spec->name != NULL && spec->letter != *at)
			spec++;
		if (spec->name == NULL && strlen(letters) > 2)
			return unknown_option(str_from(letters), parser->diag);
		if (spec->name == NULL)
			return fail(parser->diag, "unknown option -%c; cgdelta --help lists them",
			            *at);
		if (spec->argument != NULL)
			return apply(parser, spec, at[1] != '\0' ? at + 1 : NULL);
		apply(parser, spec, NULL);
	}
	return true;
}

static bool check_operands(struct options *options, struct diag *diag)
{
	const char *const *paths = options->operands;
	size_t directories = 0;
	for (size_t i = 0; i < options->operand_count; i++)
		directories += input_is_directory(paths[i]);
	options->is_suite = directories == SIDES;
	if (directories == 1) {
		bool is_first = input_is_directory(paths[0]);
		return fail(diag, "%s is a directory, so %s must be one too", paths[!is_first],
		            options->operand_count == 1 ? "there must be a second, which"
		                                        : paths[is_first]);
	}
	if (options->operand_count == SIDES && strcmp(paths[BASE], "-") == 0 &&
	    strcmp(paths[CAND], "-") == 0)
		return fail(diag, "standard input can be only one of the two sides");
	if (options->is_suite && options->compare.explain != NULL)
		return fail(diag, "--explain is for one pair of profiles, not two directories");
	if (options->format == &format_csv && options->compare.explain != NULL)
		return fail(diag, "--explain has no place in CSV; use --format json");
	return true;
}

static size_t rows_to_show(const struct options *options)
{
	enum {
		FOR_A_PAIR = 20,
		FOR_A_BENCHMARK = 10
	};
	if (options->top != UNKNOWN)
		return (size_t)count_min(options->top, INT32_MAX);
	if (options->compare.all || !options->format->is_for_people)
		return 0;
	return options->is_suite ? FOR_A_BENCHMARK : FOR_A_PAIR;
}

bool options_parse(struct options *options, int argc, char *const *argv, struct diag *diag)
{
	*options = (struct options){.compare.base_total = UNKNOWN,
	                            .format = &format_table,
	                            .top = UNKNOWN,
	                            .width = UNKNOWN};
	struct parser parser = {options, argv + (argc > 0), diag};
	bool takes_options = true;
	while (*parser.next != NULL && options->action == ACTION_COMPARE) {
		const char *argument = *parser.next++;
		if (!takes_options || argument[0] != '-' || argument[1] == '\0') {
			if (options->operand_count == SIDES)
				return fail(diag,
				            "'%s' is a third input; give two, or two directories",
				            argument);
			options->operands[options->operand_count++] = argument;
		} else if (strcmp(argument, "--") == 0) {
			takes_options = false;
		} else if (argument[1] == '-' ? !parse_long(&parser, argument + 2)
		                              : !parse_letters(&parser, argument + 1)) {
			return false;
		}
	}
	if (options->action == ACTION_COMPARE && !check_operands(options, diag))
		return false;
	options->compare.top = rows_to_show(options);
	return true;
}

void options_free(struct options *options)
{
	patterns_free(&options->compare.only);
	patterns_free(&options->compare.ignore);
	patterns_free(&options->compare.match.function_rewrites);
	patterns_free(&options->compare.match.file_rewrites);
}
