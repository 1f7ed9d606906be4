/* Chooses what to do, and writes a pair's report. Nothing is written until all has gone well. */
#include <unistd.h>

#include "cli.h"

static enum status pair_run(const struct options *options, struct diag *diag)
{
	struct reader reader;
	struct report report;
	reader_start(&reader, diag->arena, diag, options->read);
	if (!input_read_operands(&reader, options) ||
	    !analyse(options, reader.pair, STR(""), diag, &report))
		return STATUS_ERROR;

	struct style style = terminal_style(options);
	struct buf out = {.arena = diag->arena};
	struct buf verdict = {.arena = diag->arena};
	bool is_over = report.verdict.violations.len > 0;
	options->format->pair(&out, &report, &style);
	if (options->format->lacks_verdict && is_over)
		report_verdict(&verdict, &report);
	output_warnings(diag);
	if (!output_write(buf_str(&out), diag))
		return STATUS_ERROR;
	output_stderr(buf_str(&verdict));
	return is_over ? STATUS_OVER_LIMIT : STATUS_OK;
}

static enum status compare(struct options *options, struct diag *diag)
{
	const char *const *paths = options->operands;
	size_t directories = 0;
	for (size_t i = 0; i < options->operand_count; i++)
		directories += input_is_directory(paths[i]);
	if (directories == 1) {
		bool is_first = input_is_directory(paths[0]);
		fail(diag, "%s is a directory, so %s must be one too", paths[!is_first],
		     options->operand_count == 1 ? "there must be a second, which"
		                                 : paths[is_first]);
		return STATUS_ERROR;
	}
	if (!input_read_patch(options, diag))
		return STATUS_ERROR;
	options_choose_top(options, directories > 0);
	return directories > 0 ? suite_run(options, diag) : pair_run(options, diag);
}

static enum status run(struct options *options, struct diag *diag)
{
	bool would_wait = options->operand_count == 0 && isatty(STDIN_FILENO);
	if (options->action == ACTION_COMPARE && !would_wait)
		return compare(options, diag);
	struct buf text = {.arena = diag->arena};
	if (options->action == ACTION_VERSION)
		buf_add_text(&text, "cgdelta " CGDELTA_VERSION "\n");
	else
		options_help(&text);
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
