#include "suite.h"

#include "spool.h"
#include "summary.h"
#include "walk.h"

struct run {
	const struct options *options;
	struct style style;
	struct diag *diag; /* its arena holds the summary; each pair has one of its own */
	struct suite suite;
	struct spool spool;
	bool *only_matched;
};

static struct str keep(const struct run *run, struct str text)
{
	return arena_copy(run->diag->arena, text);
}

static bool add_benchmark(struct run *run, struct str name, struct reader *reader)
{
	const struct options *options = run->options;
	struct comparison comparison;
	struct verdict verdict;
	if (!compare_pair(reader->arena, reader->pair, &options->compare, reader->diag,
	                  &comparison) ||
	    !gate_judge(reader->arena, &comparison, &options->compare, &options->gate, reader->diag,
	                &verdict))
		return false;
	for (size_t i = 0; i < options->compare.only.len; i++)
		run->only_matched[i] = run->only_matched[i] || comparison.only_matched[i];

	struct buf section = {.arena = reader->arena};
	options->format->pair(&section, &(struct report){&comparison, &verdict, reader->diag, name},
	                      &run->style);
	struct benchmark benchmark = {name,
	                              keep(run, comparison.metric->name),
	                              comparison.total,
	                              comparison.changed,
	                              verdict.violations.len,
	                              .section_at = run->spool.size,
	                              .section_bytes = section.len};
	if (benchmark.violations > 0) {
		struct finding *first = &benchmark.first_violation;
		*first = verdict.violations.at[0];
		first->event = keep(run, first->event);
		first->name = keep(run, first->name);
		first->owner = keep(run, first->owner);
		run->suite.failed++;
	}
	VEC_PUSH(run->diag->arena, run->suite.benchmarks, benchmark);
	return spool_add(&run->spool, buf_str(&section), reader->diag);
}

/* Each side has a diag of its own, since it is no error for both to be something else. */
static enum read_result read_file(struct reader *reader, const struct file *file, enum side side,
                                  struct diag *diag)
{
	if (file == NULL)
		return READ_NO_PROFILE;
	reader->diag = diag;
	if (file->is_regular)
		return input_read(reader, file->path, side);
	fail(diag, "%s: not a regular file", file->path);
	return READ_NO_PROFILE;
}

static void pass_on(struct run *run, struct str name, const struct diag *from)
{
	struct buf prefix = {.arena = from->arena};
	buf_printf(&prefix, "benchmark %.*s: ", STR_ARG(name));
	diag_append(run->diag, from, buf_str(&prefix));
}

static bool is_profile(enum read_result result)
{
	return result == READ_OK || result == READ_BROKEN;
}

static void skip(struct run *run, struct str name, enum read_result base, enum read_result cand)
{
	bool is_compressed = base == READ_COMPRESSED || cand == READ_COMPRESSED;
	VEC_PUSH(run->diag->arena, run->suite.skipped, name);
	/* A benchmark that always dies before its dump would otherwise never be missed. */
	if (str_has(str_basename(name), "grind.out") &&
	    (is_compressed || base == READ_EMPTY || cand == READ_EMPTY))
		warning_add(run->diag, WARN_BENCHMARK_SKIPPED,
		            "%.*s is named like a profile, but is %s", STR_ARG(name),
		            is_compressed ? "compressed; unpack it" : "empty");
	else if (is_compressed)
		warning_add(run->diag, WARN_COMPRESSED_SKIPPED,
		            "%.*s is compressed, and was skipped; unpack it if it is a profile",
		            STR_ARG(name));
}

static void add_unpaired(struct run *run, struct str name, enum side side)
{
	str_list *list = side == CAND ? &run->suite.added : &run->suite.removed;
	VEC_PUSH(run->diag->arena, *list, name);
	if (side == BASE)
		warning_add(run->diag, WARN_BENCHMARK_REMOVED,
		            "the benchmark %.*s is missing from %s", STR_ARG(name),
		            run->options->operands[CAND]);
}

/* One of the files may be NULL. */
static void visit(struct run *run, struct str name, const struct file *const files[SIDES])
{
	struct arena arena = {0};
	struct diag diags[SIDES] = {{.arena = &arena}, {.arena = &arena}};
	struct reader reader;
	reader_start(&reader, &arena, &diags[BASE], run->options->compare.match.exact_names);
	enum read_result base = read_file(&reader, files[BASE], BASE, &diags[BASE]);
	/* The candidate goes on in the base's diag, so that the pair's warnings stand together. */
	struct diag *diag = &diags[diags[BASE].failed ? CAND : BASE];
	enum read_result cand = read_file(&reader, files[CAND], CAND, diag);

	if (!is_profile(base) && !is_profile(cand))
		skip(run, name, base, cand);
	else if (!diags[BASE].failed && (files[BASE] == NULL || files[CAND] == NULL))
		add_unpaired(run, name, files[BASE] != NULL ? BASE : CAND);
	else if (diags[BASE].failed || !add_benchmark(run, name, &reader) || diag->warnings.len > 0)
		pass_on(run, name, &diags[BASE]);
	arena_free(&arena);
}

static bool visit_all(struct run *run)
{
	const char *const *roots = run->options->operands;
	file_list files[SIDES] = {{0}, {0}};
	if (!walk(roots[BASE], &files[BASE], run->diag) ||
	    !walk(roots[CAND], &files[CAND], run->diag))
		return false;
	size_t next[SIDES] = {0, 0};
	while (!run->diag->failed &&
	       (next[BASE] < files[BASE].len || next[CAND] < files[CAND].len)) {
		int order = next[CAND] == files[CAND].len ? -1
		            : next[BASE] == files[BASE].len
		                    ? 1
		                    : str_compare(files[BASE].at[next[BASE]].name,
		                                  files[CAND].at[next[CAND]].name);
		const struct file *pair[SIDES] = {order <= 0 ? &files[BASE].at[next[BASE]++] : NULL,
		                                  order >= 0 ? &files[CAND].at[next[CAND]++]
		                                             : NULL};
		const struct file *file = pair[order <= 0 ? BASE : CAND];
		if (order != 0 && file->namesake != NULL)
			return fail(
			        run->diag,
			        "%s and %s differ only in a process id, so it is ambiguous which "
			        "to pair; remove one, or name each with --callgrind-out-file",
			        file->path, file->namesake);
		visit(run, file->name, pair);
	}
	if (!run->diag->failed && run->suite.benchmarks.len == 0)
		return fail(
		        run->diag,
		        "nothing to compare: %s and %s have no profile at the same relative path",
		        roots[BASE], roots[CAND]);
	return !run->diag->failed;
}

static bool write_report(struct run *run)
{
	const struct format *format = run->options->format;
	const struct suite *suite = &run->suite;
	struct buf out = {.arena = run->diag->arena};
	struct buf tail = {.arena = run->diag->arena};
	struct buf aside = {.arena = run->diag->arena};
	/* All memory is taken before the first write, so that running out leaves no partial report.
	 */
	format->suite_head(&out, suite, &run->style);
	if (format->suite_tail != NULL)
		format->suite_tail(&tail, suite, &run->style);
	if (format->lacks_verdict && suite->failed > 0)
		report_suite_verdict(&aside, suite, &(struct style){0});
	for (size_t i = 0; i < suite->benchmarks.len; i++)
		buf_reserve(&out, suite->benchmarks.at[i].section_bytes +
		                          strlen(format->section_separator));
	output_warnings(run->diag);

	const char *separator = "";
	for (size_t i = 0; i < suite->benchmarks.len; i++) {
		const struct benchmark *benchmark = &suite->benchmarks.at[i];
		if (!benchmark->is_detailed)
			continue;
		buf_add_text(&out, separator);
		if (!spool_read(&run->spool, benchmark->section_at, benchmark->section_bytes, &out,
		                run->diag) ||
		    !output_write(buf_str(&out), run->diag))
			return false;
		out.len = 0;
		separator = format->section_separator;
	}
	if (!output_write(buf_str(&out), run->diag) || !output_write(buf_str(&tail), run->diag))
		return false;
	output_aside(buf_str(&aside));
	return true;
}

enum status suite_run(const struct options *options, struct diag *diag)
{
	struct run run = {options,
	                  terminal_style(options),
	                  diag,
	                  .suite = {.gate = &options->gate, .diag = diag},
	                  .spool.memory.arena = diag->arena,
	                  .only_matched = NEW(diag->arena, bool, options->compare.only.len)};
	bool is_sound = visit_all(&run) &&
	                gate_check_selection(&options->compare.only, run.only_matched, diag) &&
	                gate_check_warnings(&options->gate, diag);
	if (is_sound)
		suite_summarise(&run.suite, options->format);
	bool is_written = is_sound && write_report(&run);
	spool_close(&run.spool);
	return !is_written ? STATUS_ERROR : run.suite.failed > 0 ? STATUS_OVER_LIMIT : STATUS_OK;
}
