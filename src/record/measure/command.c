/* No shell runs a command, as its cost would be measured too. */
#include "command.h"

#include <glob.h>
#include <sys/stat.h>

#include "../workspace/files.h"
#include "base/words.h"
#include "profile/warnings.h"

/* `bare` is the word with its quoted characters masked. */
static bool is_meant_for_a_shell(struct str bare)
{
	if (str_has(bare, "$(") || str_has(bare, "`") || str_ends(bare, ";") || str_is(bare, "&"))
		return true;
	/* In an option these are its value, as in --filter=get|put or --type=List<int>. */
	return !str_starts(bare, "-") && (strpbrk(bare.ptr, "|<>;") != NULL || str_has(bare, "&&"));
}

bool command_parse(const char *text, struct diag *diag, struct command_line *command)
{
	text_list words = {0}, masked = {0};
	*command = (struct command_line){.text = text};
	if (!words_split(diag->arena, str_from(text), false, &words, &masked))
		return fail(diag, "--run: a quotation is not closed in: %s", text);
	for (size_t i = 0; i < words.len; i++) {
		struct str bare = str_from(masked.at[i]);
		size_t at = i;
		bool is_input = (str_eat(&bare, "<") || str_eat(&bare, "0<")) &&
		                !is_one_of(str_at(bare, 0), "<>&(") &&
		                (bare.len > 0 || i + 1 < words.len);
		if (is_input && bare.len == 0)
			bare = str_from(masked.at[++i]);
		if (is_input)
			command->input = str_tail(str_from(words.at[i]), bare.len).ptr;
		else
			VEC_PUSH(diag->arena, command->words, words.at[at]);
		if (!is_input && command->words.len == 1)
			command->has_pattern = strpbrk(masked.at[at], "*?[") != NULL;
		if (is_meant_for_a_shell(is_input ? bare : str_from(masked.at[at])))
			warning_add(
			        diag, WARN_SHELL_SYNTAX,
			        "no shell runs '%s', so '%s' is only an argument; put the command "
			        "in a script, or quote the argument if you meant it literally",
			        text, words.at[i]);
	}
	return (command->words.len > 0 && command->words.at[0][0] != '\0') ||
	       fail(diag, "--run: expected a command");
}

/* Cargo puts a hash in a benchmark's name, and files that are no programs beside it. */
static text_list find_programs(struct arena *arena, const char *prefix, const char *pattern)
{
	const char *literal = text_escaped(arena, str_from(prefix), '\\', "*?[\\");
	glob_t paths = {0};
	text_list programs = {0};
	glob(text_printf(arena, "%s%s", literal, pattern), 0, NULL, &paths);
	for (size_t i = 0; i < paths.gl_pathc; i++) {
		struct stat status;
		const char *name = paths.gl_pathv[i] + strlen(prefix);
		if (stat(paths.gl_pathv[i], &status) == 0 && S_ISREG(status.st_mode) &&
		    (status.st_mode & S_IXUSR) != 0)
			VEC_PUSH(arena, programs,
			         text_printf(arena, "%s%s", strchr(name, '/') != NULL ? "" : "./",
			                     name));
	}
	globfree(&paths);
	return programs;
}

text_list command_expand(const struct command_line *command, const char *directory,
                         struct diag *diag)
{
	struct arena *arena = diag->arena;
	const char *program = command->words.at[0];
	const char *prefix =
	        directory != NULL && program[0] != '/' ? text_printf(arena, "%s/", directory) : "";
	if (files_exist(text_printf(arena, "%s%s", prefix, program)))
		return command->words;
	if (!command->has_pattern)
		return prefix[0] != '\0' && strchr(program, '/') != NULL ? (text_list){0}
		                                                         : command->words;
	text_list words = find_programs(arena, prefix, program);
	if (words.len > 1) {
		struct buf list = {.arena = arena};
		for (size_t i = 0; i < words.len; i++)
			buf_printf(&list, "%s%s", i > 0 ? ", " : "", words.at[i]);
		fail(diag, "'%s' must match one program, but matches %zu: %s", program, words.len,
		     buf_terminated(&list));
	}
	for (size_t i = 1; i < command->words.len && words.len > 0; i++)
		VEC_PUSH(arena, words, command->words.at[i]);
	return words;
}
