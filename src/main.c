/* Chooses what to do: to record, to compare, or to print the help. */
#include <unistd.h>

#include "cli/cli.h"

static bool is_one_directory(const struct options *options)
{
	const text_list *operands = options->operands.sides;
	return options->record.commands.len == 0 && operands[BASE].len == 1 &&
	       operands[CAND].len == 0 && is_directory(operands[BASE].at[0]);
}

static enum status run(struct options *options, struct diag *diag)
{
	if (options->action == ACTION_COMPARE && options->baseline != NULL &&
	    !is_one_directory(options)) {
		fail(diag,
		     "--baseline is for a single directory, which holds the earlier results too");
		return STATUS_ERROR;
	}
	if (options->action == ACTION_COMPARE && !options_read_policy(options, diag))
		return STATUS_ERROR;
	if (options->action == ACTION_COMPARE &&
	    (options->record.commands.len > 0 || options->wants_last))
		return record_and_compare(options, diag);
	bool would_wait = options->operands.sides[BASE].len == 0 && isatty(STDIN_FILENO);
	if (options->action == ACTION_COMPARE && !would_wait) {
		struct comparison comparison = comparison_of(options);
		return compare(&comparison, options->patch_path, diag);
	}
	struct buf text = {.arena = diag->arena};
	if (options->action == ACTION_VERSION)
		buf_add_text(&text, "cgdelta " CGDELTA_VERSION "\n");
	else
		options_help(&text, options->action == ACTION_HELP);
	if (options->action != ACTION_COMPARE)
		return output_write(buf_str(&text), diag) ? STATUS_OK : STATUS_ERROR;
	output_stderr(buf_str(&text));
	return STATUS_ERROR;
}

int main(int argc, char **argv)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct options options;
	output_prepare();
	enum status status =
	        options_parse(&options, argc, argv, &diag) ? run(&options, &diag) : STATUS_ERROR;
	if (diag.failed)
		output_error(&diag);
	options_free(&options);
	arena_free(&arena);
	return (int)status;
}
