#include "diag.h"

#include <inttypes.h>

static bool record_error(struct diag *diag, struct buf *message)
{
	if (!diag->failed)
		diag->error = buf_str(message);
	diag->failed = true;
	return false;
}

bool fail(struct diag *diag, const char *format, ...)
{
	struct buf message = {.arena = diag->arena};
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(&message, format, arguments);
	va_end(arguments);
	return record_error(diag, &message);
}

bool fail_at(struct diag *diag, const char *path, uint64_t line, const char *format, ...)
{
	struct buf message = {.arena = diag->arena};
	buf_printf(&message, "%s:%" PRIu64 ": ", path, line);
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(&message, format, arguments);
	va_end(arguments);
	return record_error(diag, &message);
}

void warning_add(struct diag *diag, enum warning_kind kind, const char *format, ...)
{
	struct buf message = {.arena = diag->arena};
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(&message, format, arguments);
	va_end(arguments);
	/* A file that is given as both sides would say everything twice. */
	if (diag->warnings.len > 0 &&
	    str_equal(diag->warnings.at[diag->warnings.len - 1].message, buf_str(&message)))
		return;
	VEC_PUSH(diag->arena, diag->warnings, (struct warning){kind, buf_str(&message)});
}

static const struct {
	const char *code;
	bool means_broken_run;
} kinds[] = {
        [WARN_VALGRIND_DIFFERS] = {"valgrind-differs", false},
        [WARN_CACHES_DIFFER] = {"caches-differ", false},
        [WARN_PROCESSOR_DIFFERS] = {"processor-differs", false},
        [WARN_LISTING_CUT_SHORT] = {"listing-cut-short", false},
        [WARN_MAYBE_CUT_SHORT] = {"maybe-cut-short", false},
        [WARN_EMPTY_DIFF] = {"empty-diff", false},
        [WARN_CANNOT_TELL] = {"cannot-tell", false},
        [WARN_COMPRESSED_SKIPPED] = {"compressed-skipped", false},
        [WARN_CANDIDATE_TINY] = {"candidate-tiny", true},
        [WARN_NOTHING_MEASURED] = {"nothing-measured", true},
        [WARN_PERCENT_MISMATCH] = {"percent-mismatch", true},
        [WARN_PARTIAL_RUN] = {"partial-run", true},
        [WARN_NO_SUMMARY] = {"no-summary", true},
        [WARN_SEVERAL_RUNS] = {"several-runs", true},
        [WARN_BENCHMARK_REMOVED] = {"benchmark-removed", true},
        [WARN_BENCHMARK_SKIPPED] = {"benchmark-skipped", true},
};

const char *warning_code(enum warning_kind kind)
{
	return kinds[kind].code;
}

bool warning_means_broken_run(enum warning_kind kind)
{
	return kinds[kind].means_broken_run;
}

void diag_append(struct diag *diag, const struct diag *other, struct str prefix)
{
	if (other->failed)
		fail(diag, "%.*s%.*s", STR_ARG(prefix), (int)other->error.len, other->error.ptr);
	for (size_t i = 0; i < other->warnings.len; i++) {
		const struct warning *warning = &other->warnings.at[i];
		warning_add(diag, warning->kind, "%.*s%.*s", STR_ARG(prefix),
		            (int)warning->message.len, warning->message.ptr);
	}
}
