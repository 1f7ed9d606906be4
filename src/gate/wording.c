/* The words for a limit's result, which a report and a warning share. */
#include "gate/gate.h"

const char *outcome_name(enum outcome outcome)
{
	static const char *const names[] = {[OUTCOME_NONE] = "",
	                                    [OUTCOME_PASS] = "PASS",
	                                    [OUTCOME_INCONCLUSIVE] = "INCONCLUSIVE",
	                                    [OUTCOME_FAIL] = "FAIL"};
	return names[outcome];
}

const char *event_in_words(struct str name)
{
	static const char *const words[][2] = {
	        {"Ir", "instructions"},
	        {"CEst", "estimated cycles"},
	        {"Dr", "data reads"},
	        {"Dw", "data writes"},
	        {"I1mr", "first-level instruction cache misses"},
	        {"D1mr", "first-level cache read misses"},
	        {"D1mw", "first-level cache write misses"},
	        {"ILmr", "last-level instruction cache misses"},
	        {"DLmr", "last-level cache read misses"},
	        {"DLmw", "last-level cache write misses"},
	        {"Bc", "conditional branches"},
	        {"Bcm", "mispredicted conditional branches"},
	        {"Bi", "indirect branches"},
	        {"Bim", "mispredicted indirect branches"},
	        {"Ge", "atomic operations"},
	        {"sysCount", "system calls"},
	        {"curB", "heap bytes in use"},
	        {"curBk", "heap blocks in use"},
	        {"totB", "bytes allocated"},
	        {"totBk", "blocks allocated"},
	        {"totFdB", "bytes freed"},
	        {"totFdBk", "blocks freed"},
	};
	for (size_t i = 0; i < LENGTH(words); i++)
		if (str_is(name, words[i][0]))
			return words[i][1];
	return NULL;
}

static void add_exact_change(struct buf *out, int64_t delta, int64_t base, int64_t among)
{
	double percent = 0;
	if (delta == 0) {
		buf_add_text(out, " did not change");
		return;
	}
	buf_add_text(out, delta > 0 ? " rose " : " fell ");
	if (!count_percent(delta, base, &percent)) {
		buf_printf(out, "by %s", count_each_text(count_abs(delta), among).text);
		return;
	}
	struct figure figure = percent_text(percent);
	buf_printf(out, "%s%s (%s)", figure.text[0] == '<' ? "under " : "", figure.text + 1,
	           delta_each_text(delta, among).text);
}

static void add_change(struct buf *out, const struct limit_result *result)
{
	int64_t low = result->delta_min, high = result->delta_max, among = result->iterations;
	if (low == UNKNOWN && high == UNKNOWN)
		buf_add_text(out, " changed by an unknown amount");
	else if (low == high)
		add_exact_change(out, low, result->base, among);
	else if (high == UNKNOWN && low > 0)
		buf_printf(out, " rose by at least %s", count_each_text(low, among).text);
	else if (high == UNKNOWN)
		buf_add_text(out, " may have risen by any amount");
	else if (low == UNKNOWN)
		buf_printf(out, " rose by at most %s",
		           count_each_text(count_max(high, 0), among).text);
	else if (low > 0)
		buf_printf(out, " rose by between %s and %s", count_each_text(low, among).text,
		           count_each_text(high, among).text);
	else
		buf_printf(out, " changed by between %s and %s", delta_each_text(low, among).text,
		           delta_each_text(high, among).text);
}

/* Whether the sentence has a percentage that a reader can hold against the limit. */
static bool percentages_tell(const struct limit_result *result)
{
	double change = 0, allowed = 0;
	return result->delta_min == result->delta_max && result->limit->limit.count == 0 &&
	       count_percent(result->delta_min, result->base, &change) &&
	       count_percent(result->allowed, result->base, &allowed) &&
	       (change <= 0 || magnitude(change - allowed) >= 0.01);
}

void result_add_words(struct buf *out, const struct limit_result *result)
{
	const struct limit *limit = &result->limit->limit;
	add_change(out, result);
	if (result->iterations > 0)
		buf_add_text(out, " per iteration");
	buf_printf(out, "; the limit %sis %s",
	           result->limit->is_per_function ? "for a function " : "", limit_size(limit));
	if (limit->has_percentage && !percentages_tell(result))
		buf_printf(out, ", which allows %s%s",
		           !result->has_open_base ? ""
		           : result->is_over      ? "at most "
		                                  : "at least ",
		           delta_each_text(result->allowed, result->iterations).text);
}

const char *result_scope(const struct limit_result *result)
{
	static const char *const scopes[] = {
	        [JUDGED_TOTAL] = "",
	        [JUDGED_SELECTION] = " in the selected functions' own code",
	        [JUDGED_LISTED_SELECTION] = " listed for the selected functions",
	        [JUDGED_ALL_BUT_IGNORED] = " outside the ignored rows",
	        [JUDGED_FUNCTION] = " in ",
	        [JUDGED_LISTED_FUNCTION] = " listed for ",
	        [JUDGED_UNLISTED] = " that the listings omit"};
	return scopes[result->part];
}

struct str result_sentence(struct arena *arena, const struct limit_result *result)
{
	struct buf text = {.arena = arena};
	const char *event = event_in_words(result->event);
	buf_add(&text, event != NULL ? str_from(event) : result->event);
	buf_add_text(&text, result_scope(result));
	if (result->name.len > 0)
		buf_printf(&text, "%.*s", STR_ARG(result->name));
	result_add_words(&text, result);
	return buf_str(&text);
}
