/* Decides what the options ask to have measured, and refuses what makes no sense. */
#include "bench/harness.h"
#include "profile/warnings.h"
#include "recorder.h"

enum {
	MOST_NAME_BYTES = 200, /* file systems allow 255 */
	MOST_RUNS = 10000
};

static bool check_combination(const struct record_options *options, struct diag *diag)
{
	if (options->directory != NULL && options->against != NULL)
		return fail(diag, "--record compares nothing, so it does not go with --against; "
		                  "--keep keeps a comparison's recordings");
	if (options->directory != NULL && options->keep != NULL)
		return fail(diag, "--keep is for a comparison, so it does not go with --record");
	if (options->directory == NULL && options->against == NULL && options->commands.len != 2)
		return fail(diag,
		            "give --%s twice, for the base and the candidate, or add "
		            "--against REV or --record DIR",
		            options->is_bench ? "bench" : "run");
	if (options->is_bench && options->functions.len > 0)
		return fail(diag, "--bench finds what to measure by itself, so it does not go with "
		                  "--measure");
	if (options->is_incremental && options->against == NULL)
		return fail(diag, "--incremental needs --against, whose checkouts it keeps");
	if (options->with.len > 0 && options->against == NULL)
		return fail(diag, "--with needs --against, whose checkouts it copies files into");
	for (size_t i = 0; i < options->functions.len; i++)
		if (strpbrk(options->functions.at[i], "\r\n") != NULL)
			return fail(diag, "--measure: a function's name cannot hold a line break");
	const char *directory = options->keep != NULL ? options->keep : options->directory;
	if (directory != NULL && directory[0] == '\0')
		return fail(diag, "--%s: expected a directory",
		            options->keep != NULL ? "keep" : "record");
	return options->runs <= MOST_RUNS || fail(diag, "--runs: the limit is %d", MOST_RUNS);
}

/* Not what Windows or a CI service's artifacts refuse. */
static bool suits_a_file_name(char c)
{
	return (unsigned char)c >= ' ' && !is_one_of(c, "/\\:*?\"<>|\177");
}

static bool check_name(const char *given, struct diag *diag)
{
	struct str name = str_from(given);
	return (name.len > 0 && name.len <= MOST_NAME_BYTES && !str_starts(name, ".") &&
	        !str_has(name, "/") && !str_has(name, "\n")) ||
	       fail(diag,
	            "--name: '%s' cannot name a file; it needs 1 to %d bytes, no slash or "
	            "newline, and no dot at its start",
	            given, MOST_NAME_BYTES);
}

static const char *fit_for_a_file(struct arena *arena, const char *given, size_t most_bytes)
{
	struct str text = str_trim(str_from(given));
	while (str_eat(&text, ".") || str_eat(&text, "/"))
		continue;
	size_t length = text.len < most_bytes ? text.len : most_bytes;
	while (length > 0 && (str_at(text, length) & 0xc0) == 0x80) /* inside a UTF-8 character */
		length--;
	struct buf name = {.arena = arena};
	for (size_t i = 0; i < length; i++)
		buf_add(&name,
		        suits_a_file_name(text.ptr[i]) ? str_slice(text, i, i + 1) : STR("_"));
	return buf_terminated(&name);
}

/* A benchmark goes by its function; by its command too, only if there are several. */
static const char *file_name_of(const struct command *command, const char *function,
                                bool has_several_commands, bool has_several_functions,
                                struct arena *arena)
{
	size_t room = function != NULL ? MOST_NAME_BYTES / 2 : MOST_NAME_BYTES;
	const char *name =
	        command->name != NULL ? command->name : fit_for_a_file(arena, command->text, room);
	if (function == NULL || (command->name != NULL && !has_several_functions))
		return text_printf(arena, "%s.out", name);
	return text_printf(arena, "%s%s%s.out", has_several_commands ? name : "",
	                   has_several_commands ? " " : "", fit_for_a_file(arena, function, room));
}

static void add_build(struct recorder *recorder, enum side side)
{
	static const char *const names[] = {"base", "cand"};
	static const char *const owners[] = {"the base's", "the candidate's"};
	struct arena *arena = recorder->diag->arena;
	bool is_compared = recorder->sides == SIDES;
	recorder->builds[side] = (struct build){
	        .owner = is_compared ? owners[side] : "the",
	        .snapshot = recorder->options->against != NULL ? &recorder->snapshots[side] : NULL,
	        .tree_name = names[side],
	        .recordings = is_compared ? text_printf(arena, "%s/", names[side]) : "",
	        .is_required = true,
	        .diag.arena = arena};
}

static void add_tasks(struct build builds[SIDES], struct task tasks[SIDES], struct diag *diag)
{
	/* Some file systems ignore case. */
	for (size_t other = 0; other < builds[BASE].tasks.len; other++)
		if (str_equal_any_case(str_from(tasks[BASE].file_name),
		                       str_from(builds[BASE].tasks.at[other].file_name)))
			fail(diag, "two %s would be recorded as %s; give each its own %s",
			     tasks[BASE].function != NULL ? "benchmarks" : "commands",
			     tasks[BASE].file_name,
			     tasks[BASE].function != NULL ? "--name, or --measure" : "--name");
	for (enum side side = BASE; side < SIDES; side++)
		VEC_PUSH(diag->arena, builds[side].tasks, tasks[side]);
}

static void warn_of_unlike_paths(const struct task pair[SIDES], struct diag *diag)
{
	const char *base = pair[BASE].command.words.at[0];
	const char *cand = pair[CAND].command.words.at[0];
	if (strlen(base) != strlen(cand))
		warning_add(diag, WARN_PATHS_DIFFER,
		            "the paths %s and %s differ in length, which alone can change costs a "
		            "little; give the two programs paths of equal length",
		            base, cand);
}

bool plan_make(struct recorder *recorder)
{
	const struct record_options *options = recorder->options;
	struct diag *diag = recorder->diag;
	if (!check_combination(options, diag))
		return false;
	recorder->sides = options->directory != NULL ? 1 : SIDES;
	add_build(recorder, BASE);
	add_build(recorder, CAND);
	bool is_two_programs = options->directory == NULL && options->against == NULL;
	size_t count = is_two_programs ? 1 : options->commands.len;
	const text_list *functions = &options->functions;
	for (size_t i = 0; i < count; i++) {
		const struct command *commands[] = {&options->commands.at[i],
		                                    &options->commands.at[i + is_two_programs]};
		/* The sides share a name, by which their directories pair them. */
		bool is_cand_named = commands[BASE]->name == NULL && commands[CAND]->name != NULL;
		const struct command *named = commands[is_cand_named ? CAND : BASE];
		struct task tasks[SIDES] = {{0}};
		if ((named->name != NULL && !check_name(named->name, diag)) ||
		    !command_parse(commands[BASE]->text, diag, &tasks[BASE].command) ||
		    !command_parse(commands[CAND]->text, diag, &tasks[CAND].command))
			return false;
		for (enum side side = BASE; side < SIDES && options->is_bench; side++) {
			if (tasks[side].command.input != NULL)
				return fail(diag,
				            "--bench: a harness gets no input, so remove the '<'");
			VEC_PUSH(diag->arena, recorder->builds[side].benches,
			         (struct bench_command){
			                 tasks[side].command, named->name,
			                 cargo_build_command(tasks[side].command.words,
			                                     diag->arena)});
		}
		if (options->is_bench)
			continue;
		warn_of_unlike_paths(tasks, diag);
		for (size_t f = 0; f == 0 || f < functions->len; f++) {
			const char *function = functions->len > 0 ? functions->at[f] : NULL;
			tasks[BASE].function = tasks[CAND].function = function;
			tasks[BASE].runs = tasks[CAND].runs = count_max(options->runs, 1);
			tasks[BASE].file_name = tasks[CAND].file_name = file_name_of(
			        named, function, count > 1, functions->len > 1, diag->arena);
			add_tasks(recorder->builds, tasks, diag);
		}
	}
	return !diag->failed;
}
