/* No shell runs a command, as its cost would be measured too. */
#include "command.h"

#include "warnings.h"
#include "words.h"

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
		if (is_meant_for_a_shell(is_input ? bare : str_from(masked.at[at])))
			warning_add(diag, WARN_SHELL_SYNTAX,
			            "no shell runs '%s', so '%s' is only an argument; quote it if "
			            "that is "
			            "meant, or else run a script",
			            text, words.at[i]);
	}
	return (command->words.len > 0 && command->words.at[0][0] != '\0') ||
	       fail(diag, "--run: expected a command");
}
