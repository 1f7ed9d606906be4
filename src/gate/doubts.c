/*
 * Decides between the three verdicts. One table says what each warning casts doubt on, and a doubt
 * counts only against a limit that it touches. A violation that no doubt touches is a FAIL.
 * Otherwise, any doubt that touches a limit makes the verdict INCONCLUSIVE.
 */
#include "gate/gate.h"

enum reach {
	NOTHING,
	CACHE_MISSES,
	ROWS, /* limits on functions, and totals that --only or --ignore make from rows */
	EVERYTHING
};

static const struct doubt {
	const char *code;
	enum reach reach;
	bool can_only_hide; /* a regression, and never invent one; so a FAIL stands */
} table[] = {
        {WARN_NO_DEBUG_INFO, NOTHING},
        {WARN_LINES_SHIFTED, NOTHING},
        {WARN_PATCH_MISMATCH, NOTHING},
        {WARN_PATHS_DIFFER, NOTHING},
        {WARN_STACKS_ESTIMATED, NOTHING},
        {WARN_UNUSED_ACCEPT, NOTHING},
        {WARN_SETTING_LEFT_OUT, NOTHING},
        {WARN_BENCH_CAVEAT, NOTHING},

        {WARN_CACHES_DIFFER, CACHE_MISSES},

        {WARN_LISTING_CUT_SHORT, ROWS, true},
        {WARN_EMPTY_DIFF, ROWS, true},
        {WARN_ZEROED_RUN, ROWS},
        {WARN_BROKEN_CALL_GRAPH, ROWS},

        {WARN_CANNOT_TELL, EVERYTHING, true},
        {WARN_TOO_NOISY, EVERYTHING, true},
        {WARN_FUNCTION_GONE, EVERYTHING, true},
        {WARN_CALLS_CHANGED, EVERYTHING, true},
        {WARN_UNUSED_LIMIT, EVERYTHING, true},
        {WARN_BENCHMARK_REMOVED, EVERYTHING, true},
        {WARN_BENCHMARK_SKIPPED, EVERYTHING, true},
        {WARN_COMPRESSED_SKIPPED, EVERYTHING, true},

        {WARN_VALGRIND_DIFFERS, EVERYTHING},
        {WARN_PROCESSOR_DIFFERS, EVERYTHING},
        {WARN_MAYBE_CUT_SHORT, EVERYTHING},
        {WARN_STRAY_LINE, EVERYTHING},
        {WARN_SUMMARY_MISMATCH, EVERYTHING},
        {WARN_PERCENT_MISMATCH, EVERYTHING},
        {WARN_PARTIAL_RUN, EVERYTHING},
        {WARN_NO_SUMMARY, EVERYTHING},
        {WARN_SEVERAL_RUNS, EVERYTHING},
        {WARN_CANDIDATE_TINY, EVERYTHING},
        {WARN_NOTHING_MEASURED, EVERYTHING},
        {WARN_SELF_TIMED, EVERYTHING},
        {WARN_COMPILER_MEASURED, EVERYTHING},
        {WARN_HEAP_INHERITED, EVERYTHING},
        {WARN_SAME_PROGRAM, EVERYTHING},
        {WARN_RAN_FROM_ELSEWHERE, EVERYTHING},
        {WARN_BUILT_OUTSIDE, EVERYTHING},
        {WARN_USED_WORKING_TREE, EVERYTHING},
        {WARN_MISSING_FROM_TREE, EVERYTHING},
        {WARN_STATUS_DIFFERS, EVERYTHING},
        {WARN_PROCESS_CRASHED, EVERYTHING},
        {WARN_UNMARKED_PROCESS, EVERYTHING},
        {WARN_SHELL_SYNTAX, EVERYTHING},
        {WARN_UNEVEN_CALLS, EVERYTHING},
        {WARN_REGION_PARTIAL, EVERYTHING},
        {WARN_BASE_MOVED, EVERYTHING},
        {WARN_BASE_AHEAD, EVERYTHING},
        {WARN_LAST_OUTDATED, EVERYTHING},
};

static const struct doubt *find_doubt(struct str code)
{
	for (size_t i = 0; i < LENGTH(table); i++)
		if (str_is(code, table[i].code))
			return &table[i];
	return NULL;
}

/* A warning that the table lacks must not let a gate pass. */
static struct doubt doubt_of(const char *code)
{
	const struct doubt *doubt = find_doubt(str_from(code));
	return doubt != NULL ? *doubt : (struct doubt){code, EVERYTHING};
}

bool gate_means_broken_run(const char *code)
{
	struct doubt doubt = doubt_of(code);
	return doubt.reach == EVERYTHING && !doubt.can_only_hide;
}

bool gate_waive_codes(struct gate_options *options, const char *codes, struct diag *diag)
{
	struct str rest = str_from(codes);
	do {
		struct str code = str_trim(str_next_field(&rest, ','));
		if (find_doubt(code) == NULL)
			return fail(diag,
			            "--allow-incomplete: '%.*s' is not the code of a warning; an "
			            "inconclusive report ends with the codes to give",
			            STR_ARG(code));
		VEC_PUSH(diag->arena, options->waived, code);
	} while (rest.len > 0);
	return true;
}

static bool has_code(const str_list *codes, const char *code)
{
	for (size_t i = 0; i < codes->len; i++)
		if (str_is(codes->at[i], code))
			return true;
	return false;
}

static void add_code(struct arena *arena, str_list *codes, const char *code)
{
	if (!has_code(codes, code))
		VEC_PUSH(arena, *codes, str_from(code));
}

void codes_add(struct arena *arena, str_list *codes, str_list more)
{
	for (size_t i = 0; i < more.len; i++)
		add_code(arena, codes, more.at[i].ptr);
}

bool gate_waives(const struct gate_options *options, const char *code)
{
	return options->waives_every_doubt || has_code(&options->waived, code);
}

void gate_note_doubt(struct arena *arena, const struct gate_options *options,
                     const struct warning *warning, struct doubts *doubts, str_list *waived)
{
	if (doubt_of(warning->code).reach == NOTHING)
		return;
	if (gate_waives(options, warning->code)) {
		add_code(arena, waived, warning->code);
		return;
	}
	if (doubts->codes.len == 0)
		doubts->reason = warning->message;
	add_code(arena, &doubts->codes, warning->code);
}

static bool touches(struct doubt doubt, const struct diff *diff, const struct gate_limit *limit,
                    struct diag *diag)
{
	if (doubt.reach == ROWS)
		return limit->is_per_function || diff_is_filtered(diff);
	if (doubt.reach != CACHE_MISSES)
		return doubt.reach == EVERYTHING;
	/* A derived event, such as CEst, may have misses among its terms. */
	const struct event *event = gate_event(diff, &limit->limit, diag)->metric.events[CAND];
	return event->subject == SUBJECT_CACHE_MISSES || event->is_derived;
}

/* Notes the warning as a doubt if it touches a limit, and drops violations that it may explain. */
static void weigh_warning(const struct gate_options *options, const struct diff *diff,
                          const struct warning *warning, struct diag *diag, struct verdict *verdict)
{
	struct doubt doubt = doubt_of(warning->code);
	bool touches_any = false;
	for (size_t i = 0; i < verdict->rules.limits.len; i++)
		touches_any |= touches(doubt, diff, verdict->rules.limits.at[i], diag);
	if (!touches_any)
		return;
	gate_note_doubt(diag->arena, options, warning, &verdict->doubts, &verdict->waived);
	if (gate_waives(options, warning->code))
		return;
	size_t kept = 0;
	for (size_t i = 0; i < verdict->violations.len; i++)
		if (doubt.can_only_hide ||
		    !touches(doubt, diff, verdict->violations.at[i].limit, diag))
			verdict->violations.at[kept++] = verdict->violations.at[i];
	verdict->violations.len = kept;
}

static void warn_of_undecided(const struct diff *diff, const struct limit_result *result,
                              struct diag *diag)
{
	const struct event_diff *event = diff_find_event(diff, result->event, diag);
	bool is_noise = !event_omits_rows(event) && event->noise != NULL;
	struct str sentence = result_sentence(diag->arena, result);
	warning_add(diag, is_noise ? WARN_TOO_NOISY : WARN_CANNOT_TELL, "%.*s; %s",
	            (int)sentence.len, sentence.ptr,
	            !is_noise ? "the inputs omit their smallest rows, so compare the raw profiles"
	            : diff_is_sampled(diff)
	                    ? "that range is the sampling error, so record more samples"
	                    : "that range is the noise between runs, so make the program repeat "
	                      "itself (fix its seed, or for Go add --env GOMAXPROCS=1), or raise "
	                      "the limit");
}

void gate_decide(const struct gate_options *options, const struct diff *diff, struct diag *diag,
                 const struct diag *earlier, struct verdict *verdict)
{
	for (size_t i = 0; earlier != NULL && i < earlier->warnings.len; i++) {
		const struct warning *warning = &earlier->warnings.at[i];
		if (warning->benchmark.len == 0 ||
		    str_equal(warning->benchmark, verdict->rules.name.file))
			weigh_warning(options, diff, warning, diag, verdict);
	}
	size_t first_undecided = diag->warnings.len;
	for (size_t i = 0; i < verdict->undecided.len; i++)
		warn_of_undecided(diff, &verdict->undecided.at[i], diag);
	for (size_t i = 0; i < diag->warnings.len; i++) {
		bool had_reason = verdict->doubts.codes.len > 0;
		weigh_warning(options, diff, &diag->warnings.at[i], diag, verdict);
		verdict->is_reason_undecided |=
		        i == first_undecided && !had_reason && verdict->doubts.codes.len > 0;
	}
	verdict->outcome = verdict->rules.limits.len == 0  ? OUTCOME_NONE
	                   : verdict->violations.len > 0   ? OUTCOME_FAIL
	                   : verdict->doubts.codes.len > 0 ? OUTCOME_INCONCLUSIVE
	                                                   : OUTCOME_PASS;
	if (verdict->outcome != OUTCOME_FAIL)
		verdict->accept_lines.len = 0;
	if (verdict->outcome != OUTCOME_INCONCLUSIVE)
		verdict->doubts = (struct doubts){0};
}
