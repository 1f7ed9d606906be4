/* The pipeline: read, compare, judge, report. Nothing is written until all of it has gone well. */
#include <unistd.h>

#include "suite.h"

static bool read_pair(struct reader *reader, const struct options *options)
{
	const char *const *paths = options->operands;
	if (options->operand_count < SIDES)
		return input_read(reader, options->operand_count == 1 ? paths[0] : "-", SIDES) ==
		       READ_OK;
	return input_read_pair(reader, paths);
}

static enum status pair_run(const struct options *options, struct diag *diag)
{
	struct arena *arena = diag->arena;
	struct reader reader;
	struct comparison comparison;
	struct verdict verdict;
	reader_start(&reader, arena, diag, options->compare.match.exact_names);
	if (!read_pair(&reader, options) ||
	    !compare_pair(arena, reader.pair, &options->compare, diag, &comparison) ||
	    !gate_check_selection(&options->compare.only, comparison.only_matched, diag) ||
	    !gate_judge(arena, &comparison, &options->compare, &options->gate, diag, &verdict) ||
	    !gate_check_warnings(&options->gate, diag))
		return STATUS_ERROR;

	struct style style = terminal_style(options);
	struct buf out = {.arena = arena};
	struct buf aside = {.arena = arena};
	options->format->pair(&out, &(struct report){&comparison, &verdict, diag, STR("")}, &style);
	if (options->format->lacks_verdict && verdict.violations.len > 0)
		report_verdict(&aside, &verdict, &(struct style){0});
	output_warnings(diag);
	if (!output_write(buf_str(&out), diag))
		return STATUS_ERROR;
	output_aside(buf_str(&aside));
	return verdict.violations.len > 0 ? STATUS_OVER_LIMIT : STATUS_OK;
}

static enum status run(const struct options *options, struct diag *diag)
{
	bool would_wait = options->operand_count == 0 && isatty(STDIN_FILENO);
	if (options->action == ACTION_COMPARE && !would_wait)
		return options->is_suite ? suite_run(options, diag) : pair_run(options, diag);
	struct buf text = {.arena = diag->arena};
	if (options->action == ACTION_VERSION)
		buf_add_text(&text, "cgdelta " CGDELTA_VERSION "\n");
	else
		options_help(&text);
	if (options->action != ACTION_COMPARE)
		return output_write(buf_str(&text), diag) ? STATUS_OK : STATUS_ERROR;
	output_aside(buf_str(&text));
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
