#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A file that holds the text, until the next call. */
static struct input input_of(struct str text, const char *path)
{
	static FILE *file;
	if (file == NULL)
		file = tmpfile();
	if (file == NULL || ftruncate(fileno(file), 0) != 0 ||
	    pwrite(fileno(file), text.ptr, text.len, 0) != (ssize_t)text.len ||
	    lseek(fileno(file), 0, SEEK_SET) != 0) {
		perror("temporary file");
		abort();
	}
	return (struct input){fileno(file), path, NULL};
}

static bool read_text(struct reader *reader, struct str text, enum side side)
{
	struct input input = input_of(text, side == CAND ? "cand" : "base");
	return (side == NO_SIDE ? read_both(reader, &input) : read_side(reader, &input, side)) ==
	       READ_OK;
}

static bool read_patch(struct trial *trial, struct str text)
{
	struct input input = input_of(text, "patch");
	trial->comparison.patch = &trial->patch;
	trial->options.read.keep_lines = true;
	return patch_read(&trial->arena, &input, &trial->diag, &trial->patch);
}

static bool read_commits(struct trial *trial, struct str text)
{
	struct input input = input_of(text, "commits");
	return policy_read_acceptances(&trial->options.gate.policy, &input, &trial->diag);
}

static struct trial *run(struct str base, struct str cand, struct str patch, struct str commits,
                         const char *arguments)
{
	struct trial *trial = calloc(1, sizeof *trial);
	if (trial == NULL)
		abort();
	struct arena *arena = &trial->arena;
	struct diag *diag = &trial->diag;
	diag->arena = trial->report.arena = arena;
	char *argv[32] = {"cgdelta"};
	int argc = 1;
	for (struct str rest = str_from(arguments), word; (word = str_next_word(&rest)).len > 0;)
		argv[argc++] = (char *)arena_copy(arena, word).ptr;
	const struct options *options = &trial->options;
	if (!options_parse(&trial->options, argc, argv, diag) ||
	    (patch.ptr != NULL && !read_patch(trial, patch)) ||
	    (commits.ptr != NULL && !read_commits(trial, commits)))
		return trial;

	struct reader reader;
	reader_start(&reader, arena, diag, options->read);
	bool is_read = cand.ptr == NULL
	                       ? read_text(&reader, base, NO_SIDE)
	                       : read_text(&reader, base, BASE) && read_text(&reader, cand, CAND);
	trial->comparison.options = options;
	trial->comparison.style =
	        (struct style){.width = options->width > 0 ? (size_t)options->width : 0,
	                       .is_terminal = options->width > 0};
	trial->has_report = is_read && analyse(&trial->comparison, reader.pair, STR(""), diag,
	                                       &trial->analysis);
	if (trial->has_report)
		options->format->write_pair(&trial->report, &trial->analysis);
	if (trial->has_report && options->format->is_for_github)
		github_write(&trial->report, analysis_annotations(arena, &trial->analysis));
	return trial;
}

struct trial *trial_run(struct str base, struct str cand, const char *arguments)
{
	return trial_run_patched(base, cand, (struct str){0}, arguments);
}

struct trial *trial_run_patched(struct str base, struct str cand, struct str patch,
                                const char *arguments)
{
	return run(base, cand, patch, (struct str){0}, arguments);
}

struct trial *trial_run_accepting(struct str base, struct str cand, struct str commits,
                                  const char *arguments)
{
	return run(base, cand, (struct str){0}, commits, arguments);
}

void trial_free(struct trial *trial)
{
	options_free(&trial->options);
	arena_free(&trial->arena);
	free(trial);
}

const struct row *trial_row(const struct trial *trial, const char *name)
{
	for (size_t i = 0; i < trial->analysis.report.view.rows.len; i++)
		if (str_is(trial->analysis.report.view.rows.at[i]->name, name))
			return trial->analysis.report.view.rows.at[i];
	return NULL;
}

bool trial_adds_up(const struct trial *trial)
{
	const struct diff *c = &trial->analysis.report.diff;
	const struct view *view = &trial->analysis.report.view;
	/* Unsigned, and not the product's own sums: a wrong total must not hide behind clamping. */
	uint64_t sums[3] = {0};
	const struct sums *parts[] = {&view->more, &view->renamed, &view->unchanged, &c->ignored,
	                              &c->unlisted};
	for (size_t i = 0; i < LENGTH(parts); i++) {
		sums[BASE] += (uint64_t)parts[i]->cost[BASE];
		sums[CAND] += (uint64_t)parts[i]->cost[CAND];
		sums[2] += (uint64_t)parts[i]->delta;
	}
	for (size_t i = 0; i < view->rows.len; i++) {
		const struct row *row = view->rows.at[i];
		if (row->delta_min > row->delta ||
		    (row->delta_max != UNKNOWN && row->delta_max < row->delta))
			return false;
		sums[BASE] += (uint64_t)row->cost[BASE];
		sums[CAND] += (uint64_t)row->cost[CAND];
		sums[2] += (uint64_t)row->delta;
	}
	const int64_t totals[3] = {c->compared->total.cost[BASE], c->compared->total.cost[CAND],
	                           c->compared->total.delta};
	for (size_t i = c->has_sides ? 0 : 2; i < 3 && !c->rows_overlap; i++)
		if (totals[i] != UNKNOWN && (uint64_t)totals[i] != sums[i])
			return false;
	return true;
}
