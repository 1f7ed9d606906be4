/* Decides what the options ask to have measured, and refuses what makes no sense. */
#include "plan.h"

#include "warnings.h"
#include "workspace/files.h"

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
		return fail(diag, "give --run twice, for the base and the candidate, or add "
		                  "--against REV or --record DIR");
	if (options->is_incremental && options->against == NULL)
		return fail(diag, "--incremental keeps the trees of --against, so it needs that");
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

static const char *file_name_of(const struct command *command, struct diag *diag)
{
	if (command->name != NULL) {
		struct str name = str_from(command->name);
		if (name.len == 0 || name.len > MOST_NAME_BYTES || str_starts(name, ".") ||
		    str_has(name, "/") || str_has(name, "\n"))
			fail(diag,
			     "--name: '%s' cannot name a file; it needs 1 to %d bytes, no slash or "
			     "newline, and no dot at its start",
			     command->name, MOST_NAME_BYTES);
		return text_printf(diag->arena, "%s.out", command->name);
	}
	struct str text = str_trim(str_from(command->text));
	while (str_eat(&text, ".") || str_eat(&text, "/"))
		continue;
	size_t length = text.len < MOST_NAME_BYTES ? text.len : MOST_NAME_BYTES;
	while (length > 0 && (str_at(text, length) & 0xc0) == 0x80) /* inside a UTF-8 character */
		length--;
	struct buf name = {.arena = diag->arena};
	for (size_t i = 0; i < length; i++)
		buf_add(&name,
		        suits_a_file_name(text.ptr[i]) ? str_slice(text, i, i + 1) : STR("_"));
	buf_add_text(&name, ".out");
	return buf_terminated(&name);
}

static void warn_of_unlike_paths(const struct task pair[SIDES], struct diag *diag)
{
	const char *base = pair[BASE].command.words.at[0];
	const char *cand = pair[CAND].command.words.at[0];
	if (strlen(base) != strlen(cand))
		warning_add(diag, WARN_PATHS_DIFFER,
		            "the paths %s and %s differ in length, which alone can change costs a "
		            "little",
		            base, cand);
}

bool plan_make(const struct record_options *options, struct diag *diag, struct plan *plan)
{
	if (!check_combination(options, diag))
		return false;
	*plan = (struct plan){.sides = options->directory != NULL ? 1 : SIDES};
	bool is_two_programs = options->directory == NULL && options->against == NULL;
	for (size_t i = 0; i < (is_two_programs ? 1 : options->commands.len); i++) {
		const struct command *commands[] = {&options->commands.at[i],
		                                    &options->commands.at[i + is_two_programs]};
		/* The sides share a name, by which their directories pair them. */
		bool is_cand_named = commands[BASE]->name == NULL && commands[CAND]->name != NULL;
		const char *name = file_name_of(commands[is_cand_named ? CAND : BASE], diag);
		/* Some file systems ignore case. */
		for (size_t other = 0; other < i; other++)
			if (str_equal_any_case(str_from(name),
			                       str_from(plan->tasks[BASE].at[other].file_name)))
				fail(diag,
				     "two commands would be recorded as %s; give each its own "
				     "--name",
				     name);
		struct task tasks[SIDES] = {{name}, {name}};
		for (enum side side = BASE; side < SIDES; side++) {
			if (!command_parse(commands[side]->text, diag, &tasks[side].command))
				return false;
			VEC_PUSH(diag->arena, plan->tasks[side], tasks[side]);
		}
		warn_of_unlike_paths(tasks, diag);
	}
	return !diag->failed;
}
