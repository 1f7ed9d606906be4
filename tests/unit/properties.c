/* What must hold for any profile, on random ones from a fixed seed. */
#include "check.h"

enum {
	FUNCTIONS = 12,
	FILES = 4,
	ROWS = FUNCTIONS * FILES * 2,
	ROUNDS = 150
};

static uint64_t state = 2026;

static uint32_t random_below(uint32_t limit)
{
	state = state * 6364136223846793005U + 1442695040888963407U;
	return (uint32_t)(state >> 33) % limit;
}

/* Row r is function r / (2 * FILES), in file r / 2 % FILES, and an inner activation if r is odd. */
struct side_model {
	int64_t costs[ROWS];
	bool is_listed[ROWS];
};

static size_t function_of(size_t row)
{
	return row / 2 / FILES;
}

/* As callgrind_annotate would print it: rows descend until they reach the threshold. */
static struct str listing(struct side_model *side, int threshold, const char *root)
{
	static const char *const files[FILES] = {"src/lib.rs", "core/ptr/mod.rs",
	                                         "core/slice/mod.rs", "src/a.h"};
	int64_t total = 0;
	for (size_t r = 0; r < ROWS; r++) {
		total += side->costs[r];
		side->is_listed[r] = false;
	}
	struct buf text = text_new();
	buf_printf(&text,
	           "Profile data file 'x'\nEvents recorded: Ir\nEvents shown: Ir\nEvent sort "
	           "order: Ir\nThresholds: %d\n\n"
	           "Auto-annotation: off\n%s  PROGRAM TOTALS\n\nIr  file:function\n",
	           threshold, count_text(total).text);
	for (int64_t listed = 0; listed * 100 < total * threshold;) {
		size_t best = ROWS;
		for (size_t r = 0; r < ROWS; r++)
			if (!side->is_listed[r] &&
			    (best == ROWS || side->costs[r] > side->costs[best]))
				best = r;
		side->is_listed[best] = true;
		listed += side->costs[best];
		buf_printf(&text, "%s  /tmp/%s/%s:f%zu%s\n", count_text(side->costs[best]).text,
		           root, files[best / 2 % FILES], function_of(best),
		           best % 2 != 0 ? "'2" : "");
	}
	return buf_str(&text);
}

static void make_models(struct side_model sides[SIDES])
{
	for (size_t r = 0; r < ROWS; r++) {
		int64_t cost = r == 0 || random_below(3) == 0
		                       ? 1 + random_below(1U << random_below(14))
		                       : 0;
		sides[BASE].costs[r] = cost;
		sides[CAND].costs[r] = r == 0 || random_below(5) > 0
		                               ? cost
		                               : (int64_t)random_below(3) * random_below(500);
	}
}

static bool ranges_hold_the_truth(const struct trial *trial, const struct side_model sides[SIDES])
{
	int64_t truth[FUNCTIONS] = {0};
	for (size_t r = 0; r < ROWS; r++)
		if (sides[BASE].is_listed[r] || sides[CAND].is_listed[r])
			truth[function_of(r)] += sides[CAND].costs[r] - sides[BASE].costs[r];
	for (size_t f = 0; f < FUNCTIONS; f++) {
		struct buf name = text_new();
		buf_printf(&name, "f%zu", f);
		const struct row *row = trial_row(trial, buf_terminated(&name));
		if (row != NULL ? row->delta_min > truth[f] || row->delta_max < truth[f]
		                : truth[f] != 0)
			return false;
	}
	return true;
}

static bool is_mirrored(const struct trial *forward, const struct trial *backward)
{
	const struct view *view = &forward->analysis.report.view;
	for (size_t i = 0; i < view->rows.len; i++) {
		const struct row *row = view->rows.at[i];
		const struct row *mirror = trial_row(backward, row->name.ptr);
		if (mirror == NULL || mirror->delta != -row->delta ||
		    mirror->delta_min != -row->delta_max)
			return false;
	}
	return view->rows.len == backward->analysis.report.view.rows.len;
}

static const char *random_options(void)
{
	static const char *const options[] = {"-a",
	                                      "-n1",
	                                      "-n3",
	                                      "--by=file",
	                                      "--by=location",
	                                      "--by=object",
	                                      "--sort=increase",
	                                      "--sort=decrease",
	                                      "--min-delta=40",
	                                      "--min-delta=1%",
	                                      "--exact-names",
	                                      "--no-renames"};
	struct buf text = text_new();
	for (uint32_t n = random_below(4); n > 0; n--)
		buf_printf(&text, " %s", options[random_below(LENGTH(options))]);
	return buf_terminated(&text);
}

static size_t violations(struct str base, struct str cand, const char *selection, const char *view,
                         bool *adds_up)
{
	struct buf options = text_new();
	buf_printf(&options, "--fail-above=1%% --fail-function-above=5%%+20 %s%s", selection, view);
	struct trial *trial = trial_run(base, cand, buf_terminated(&options));
	*adds_up = *adds_up && trial->has_report && trial_adds_up(trial);
	size_t count = trial->analysis.report.verdict.violations.len;
	trial_free(trial);
	return count;
}

void test_properties(void)
{
	static const char *const selections[] = {"", "--ignore=f[1-3]", "--only=f[0-6]"};
	bool is_still = true, mirrors = true, adds_up = true, is_true = true, keeps_verdict = true;
	for (int round = 0; round < ROUNDS; round++) {
		struct side_model sides[SIDES];
		make_models(sides);
		struct str base =
		        listing(&sides[BASE], round % 4 == 0 ? 100 : 50 + (int)random_below(51),
		                ".tmpAb12Cd");
		struct str cand =
		        listing(&sides[CAND], round % 5 == 0 ? 100 : 50 + (int)random_below(51),
		                ".tmpZy98Xw");
		struct trial *same = trial_run(base, base, "");
		struct trial *forward = trial_run(base, cand, "-a");
		struct trial *backward = trial_run(cand, base, "-a");
		is_still = is_still && same->has_report && same->analysis.report.view.rows.len == 0;
		mirrors = mirrors && forward->has_report && is_mirrored(forward, backward);
		is_true = is_true && forward->has_report && ranges_hold_the_truth(forward, sides);
		trial_free(same);
		trial_free(forward);
		trial_free(backward);

		const char *selection = selections[round % 3];
		const char *view = random_options();
		bool is_same = violations(base, cand, selection, "", &adds_up) ==
		               violations(base, cand, selection, view, &adds_up);
		keeps_verdict = keeps_verdict && (is_same || strstr(view, "--exact-names") != NULL);
	}
	check(is_still, "a profile against itself has no changed row");
	check(mirrors, "swapping the sides negates every delta");
	check(adds_up, "the rows add up to the total under any options");
	check(is_true, "each range contains the true delta of the rows that it covers");
	check(keeps_verdict, "a view changes no verdict");
}
