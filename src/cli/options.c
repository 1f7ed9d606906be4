/* Arguments, by GNU habits; but long names are never abbreviated, so a new one breaks no script. */
#include "option_table.h"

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
		size_t distance = is_abbreviation ? 1 : str_distance(name, known);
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

struct option_parser {
	struct options *options;
	char *const *next;    /* argument */
	const char *run_name; /* for the next --run; or NULL */
	struct diag *diag;
};

static bool store_choice(const struct option_spec *spec, const char *value, void *field,
                         struct diag *diag)
{
	_Static_assert(sizeof(enum grouping) == sizeof(unsigned), "a choice is stored as unsigned");
	unsigned choice = 0;
	for (struct str rest = str_from(spec->choices); !str_is(str_next_field(&rest, '|'), value);
	     choice++)
		if (rest.len == 0)
			return fail(diag, "--%s '%s': expected %s", spec->name, value,
			            spec->choices);
	memcpy(field, &choice, sizeof choice);
	return true;
}

static bool store(const struct option_spec *spec, const char *value, void *field, struct diag *diag)
{
	const char *option = text_printf(diag->arena, "--%s", spec->name);
	struct gate_limit limit = {.is_per_function = spec->kind == OPTION_FUNCTION_LIMIT};
	switch (spec->kind) {
	case OPTION_COUNT:
		return (count_parse(str_from(value), field) == COUNT_OK && value[0] != '-') ||
		       fail(diag, "%s '%s': expected a whole number, 0 or more", option, value);
	case OPTION_NAME:
		*(const char **)field = value;
		return value[0] != '\0' || fail(diag, "%s: the name is empty", option);
	case OPTION_LIST:
		VEC_PUSH(diag->arena, *(text_list *)field, value);
		return value[0] != '\0' || fail(diag, "%s: the value is empty", option);
	case OPTION_CHOICE:
		return store_choice(spec, value, field, diag);
	case OPTION_SEARCH:
		return pattern_add_search(field, value, option, diag);
	case OPTION_REWRITE:
		return pattern_add_rewrite(field, value, option, diag);
	case OPTION_MIN_DELTA:
		return limit_parse(value, option, field, diag) &&
		       (((struct limit *)field)->event.len == 0 ||
		        fail(diag, "%s is for the compared event; choose that with --event",
		             option));
	case OPTION_TOTAL_LIMIT:
	case OPTION_FUNCTION_LIMIT:
		if (!limit_parse(value, option, &limit.limit, diag))
			return false;
		VEC_PUSH(diag->arena, ((struct gate_options *)field)->limits, limit);
		return true;
	case OPTION_WAIVER:
		((struct gate_options *)field)->waives_every_doubt = true;
		return true;
	case OPTION_FLAG:
		*(bool *)field = true;
		return true;
	default:
		*(enum action *)field = spec->kind == OPTION_HELP ? ACTION_HELP : ACTION_VERSION;
		return true;
	}
}

static bool add_run(struct option_parser *parser, const struct option_spec *spec, const char *value)
{
	const char *name = parser->run_name;
	parser->run_name = spec->kind == OPTION_RUN_NAME ? value : NULL;
	if (spec->kind == OPTION_RUN_NAME)
		return name == NULL ||
		       fail(parser->diag, "--name '%s' has no --run after it", name);
	struct record_options *record = &parser->options->record;
	bool is_bench = strcmp(spec->name, "bench") == 0;
	if (record->commands.len > 0 && record->is_bench != is_bench)
		return fail(parser->diag,
		            "--bench does not go with --run; run cgdelta once for each");
	record->is_bench = is_bench;
	VEC_PUSH(parser->diag->arena, record->commands, (struct command){value, name});
	return true;
}

static bool is_for_recording(const struct option_spec *spec)
{
	size_t start = offsetof(struct options, record);
	return spec->field >= start && spec->field < start + sizeof(struct record_options);
}

/* `value` is NULL if none was attached to the option. */
static bool apply(struct option_parser *parser, const struct option_spec *spec, const char *value)
{
	if (spec->kind == OPTION_WAIVER && value != NULL)
		return gate_waive_codes(&parser->options->gate, value, parser->diag);
	if (spec->argument == NULL && value != NULL)
		return fail(parser->diag, "--%s takes no value", spec->name);
	if (spec->argument != NULL && value == NULL && (value = *parser->next++) == NULL)
		return fail(parser->diag, "--%s needs a value: %s", spec->name,
		            spec->kind == OPTION_CHOICE ? spec->choices : spec->argument);
	if (strcmp(spec->name, "against") == 0 && parser->options->record.against != NULL)
		return fail(parser->diag,
		            "--against is given twice; to compare two revisions, write "
		            "--against BASE..CAND");
	if (is_for_recording(spec) && parser->options->record_option == NULL)
		parser->options->record_option = spec->name;
	if (spec->kind == OPTION_RUN || spec->kind == OPTION_RUN_NAME)
		return add_run(parser, spec, value);
	return store(spec, value != NULL ? value : "", (char *)parser->options + spec->field,
	             parser->diag);
}

static bool parse_long(struct option_parser *parser, const char *text)
{
	const char *equals = strchr(text, '=');
	struct str name = {text, equals != NULL ? (size_t)(equals - text) : strlen(text)};
	for (const struct option_spec *spec = option_specs; spec->name != NULL; spec++)
		if (str_is(name, spec->name))
			return apply(parser, spec, equals != NULL ? equals + 1 : NULL);
	return unknown_option(name, parser->diag);
}

static bool parse_letters(struct option_parser *parser, const char *letters)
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
		if (spec->kind == OPTION_HELP)
			parser->options->action = ACTION_SHORT_HELP;
	}
	return true;
}

/* Without --vs, the second operand is the candidate. */
static bool settle_operands(struct options *options, struct diag *diag)
{
	text_list *base = &options->operands.sides[BASE];
	if (options->operands.has_runs)
		return (base->len > 0 && options->operands.sides[CAND].len > 0) ||
		       fail(diag,
		            "--vs needs the base's runs before it, and the candidate's after it");
	if (base->len > SIDES)
		return fail(diag,
		            "'%s' is a third input; give two, or two directories, or several runs "
		            "of each side as 'BASE... --vs CAND...'",
		            base->at[SIDES]);
	if (base->len == SIDES) {
		base->len--;
		VEC_PUSH(diag->arena, options->operands.sides[CAND], base->at[1]);
	}
	return true;
}

static bool check_combinations(const struct options *options, struct diag *diag)
{
	size_t from_stdin = options->operands.sides[BASE].len + options->record.commands.len == 0 &&
	                    !options->wants_last;
	for (enum side side = BASE; side < SIDES; side++)
		for (size_t i = 0; i < options->operands.sides[side].len; i++)
			from_stdin += strcmp(options->operands.sides[side].at[i], "-") == 0;
	if (from_stdin > 1)
		return fail(diag, "standard input can be only one of the two sides");
	if (from_stdin > 0 && options->patch_path != NULL && strcmp(options->patch_path, "-") == 0)
		return fail(diag, "standard input cannot be both the patch and a profile; name the "
		                  "profiles, as in 'cgdelta BASE CAND --patch -'");
	const char *const paths[] = {options->patch_path, options->limits_path,
	                             options->accept_path};
	for (size_t i = 0; i < LENGTH(paths); i++)
		from_stdin += paths[i] != NULL && strcmp(paths[i], "-") == 0;
	if (from_stdin > 1)
		return fail(diag, "standard input can be only one of these: a profile, --patch, "
		                  "--limits or --accept");
	if (options->accept_path != NULL && options->gate.limits.len == 0 &&
	    options->limits_path == NULL)
		return fail(diag, "--accept needs a limit to make an exception to");
	if (options->format->lacks_verdict && options->explain != NULL)
		return fail(diag, "--explain cannot be written as %s; use --format json",
		            options->format->draws_stacks ? "stacks" : "CSV");
	return true;
}

bool options_parse(struct options *options, int argc, char *const *argv, struct diag *diag)
{
	*options =
	        (struct options){.diff.base_total = UNKNOWN,
	                         .record = {.runs = UNKNOWN, .jobs = UNKNOWN, .timeout = UNKNOWN},
	                         .search.most_builds = UNKNOWN,
	                         .top = UNKNOWN,
	                         .width = UNKNOWN};
	struct option_parser parser = {.options = options, .next = argv + (argc > 0), .diag = diag};
	bool takes_options = true;
	while (*parser.next != NULL && options->action == ACTION_COMPARE) {
		const char *argument = *parser.next++;
		if (!takes_options || argument[0] != '-' || argument[1] == '\0') {
			VEC_PUSH(diag->arena,
			         options->operands.sides[options->operands.has_runs ? CAND : BASE],
			         argument);
		} else if (strcmp(argument, "--") == 0) {
			takes_options = false;
		} else if (argument[1] == '-' ? !parse_long(&parser, argument + 2)
		                              : !parse_letters(&parser, argument + 1)) {
			return false;
		}
	}
	options->format = &formats[options->format_name];
	options->read.keep_callers =
	        options->diff.match.exact_names || options->format->draws_stacks;
	options->read.keep_lines = options->patch_path != NULL || options->record.against != NULL ||
	                           options->wants_last || options->diff.by == BY_LINE;
	options->read.expects_difference =
	        options->diff.base_total != UNKNOWN && options->operands.sides[CAND].len == 0;
	if (options->action != ACTION_COMPARE)
		return true;
	if (parser.run_name != NULL)
		return fail(diag, "--name '%s' has no --run after it", parser.run_name);
	return settle_operands(options, diag) && recording_settle_options(options, diag) &&
	       check_combinations(options, diag);
}

static bool read_policy(struct options *options, const char *path,
                        bool (*read)(struct policy *, const struct input *, struct diag *),
                        struct diag *diag)
{
	struct input input;
	if (path == NULL || !input_open(&input, path, &options->read, diag))
		return path == NULL;
	read(&options->gate.policy, &input, diag);
	input_close(&input, path);
	return !diag->failed;
}

bool options_read_policy(struct options *options, struct diag *diag)
{
	return read_policy(options, options->limits_path, policy_read_limits, diag) &&
	       read_policy(options, options->accept_path, policy_read_acceptances, diag);
}

void options_free(struct options *options)
{
	policy_free(&options->gate.policy);
	patterns_free(&options->diff.only);
	patterns_free(&options->diff.ignore);
	patterns_free(&options->diff.match.function_rewrites);
	patterns_free(&options->diff.match.file_rewrites);
}
