/*
 * Holds the runs that collect a function against the run of the whole program. The comment beside
 * each doubt names an honest set-up that looks like it, and must still pass.
 */
#include <math.h>

#include "../measure/checks.h"
#include "view.h"

enum {
	SPREADS = 3 /* how far one more run may lie outside the range of a few */
};

/*
 * Shares of the function's cost: uncounted work that is worth a warning; and how far a call's cost
 * may differ from the whole program's run, if the runs repeat exactly, and in any case.
 */
static const double could_matter = 0.005, first_call_set_up = 0.01, beyond_any_seed = 0.15;

/* A symbol that fits the name, and is counted only while another of them calls it. */
struct inner_symbol {
	struct str name;
	int64_t cost;
	bool has_other_callers;
};

/* All runs of a task on one side share one, its control too. */
struct account {
	/* From the run of the whole program. */
	struct call_totals whole;
	VEC(struct inner_symbol) inner;
	int64_t elsewhere;
	str_list channels;

	/* From the runs that collect. */
	size_t runs;
	double low, high; /* costs per call */
	bool calls_vary, may_hand_over, holds_harness_loop;
	struct str left_out; /* an inner symbol; or empty */
};

/* Whether anything calls the symbol that is not itself beneath the collected ones alone. */
static bool has_other_callers(const struct view_of_run *whole, uint32_t symbol,
                              const bool *is_within)
{
	bool *is_above = NEW(whole->arena, bool, whole->symbols.texts.len);
	view_mark_relatives(whole, symbol, true, is_within, is_above);
	for (name_id id = 0; id < whole->symbols.texts.len; id++)
		if (is_above[id] && whole->calls[id] == 0)
			return true;
	return false;
}

struct account *account_open(const struct view_of_run *whole, text_list dumps, str_list fitting,
                             str_list symbols, struct arena *arena)
{
	struct account *account = NEW(arena, struct account, 1);
	*account = (struct account){.whole = view_totals(whole, symbols),
	                            .elsewhere = elsewhere_cost(dumps, symbols),
	                            .channels = elsewhere_channels(whole, arena),
	                            .low = INFINITY};
	bool *is_collected = NEW(whole->arena, bool, whole->symbols.texts.len);
	for (size_t i = 0; i < symbols.len; i++)
		is_collected[names_find(&whole->symbols, symbols.at[i])] = true;
	for (size_t i = 0; i < fitting.len; i++) {
		name_id id = names_find(&whole->symbols, fitting.at[i]);
		if (!is_collected[id])
			VEC_PUSH(arena, account->inner,
			         (struct inner_symbol){arena_copy(arena, fitting.at[i]),
			                               whole->costs[id],
			                               has_other_callers(whole, id, is_collected)});
	}
	return account;
}

static double ratio(int64_t part, int64_t whole)
{
	return (double)part / (double)count_max(whole, 1);
}

void account_add_run(struct account *account, const struct view_of_run *run, str_list symbols)
{
	static const char *const timers[] = {"benchmark::State::StartKeepRunning",
	                                     "criterion::bencher::Bencher",
	                                     "<criterion::bencher::Bencher",
	                                     "criterion::Bencher",
	                                     "test::bench::",
	                                     NULL};
	struct call_totals totals = view_totals(run, symbols);
	account->runs++;
	account->low = fmin(account->low, ratio(totals.cost, totals.calls));
	account->high = fmax(account->high, ratio(totals.cost, totals.calls));
	account->calls_vary |= totals.calls != account->whole.calls;
	for (size_t i = 0; i < account->channels.len; i++) {
		name_id channel = names_find(&run->symbols, account->channels.at[i]);
		account->may_hand_over |= channel != NONE && run->has_self_cost[channel];
	}
	account->holds_harness_loop |= view_has_any(run, timers);
	/* Honest: f.cold, or an overload that only the collected one calls. */
	for (struct inner_symbol *inner = account->inner.at; inner != VEC_END(account->inner);
	     inner++) {
		int64_t cost = view_totals(run, (str_list){&inner->name, 1, 1}).cost;
		if ((inner->has_other_callers || cost == 0) &&
		    ratio(inner->cost, account->whole.cost) - ratio(cost, totals.cost) >
		            could_matter)
			account->left_out = inner->name;
	}
}

/* Honest: a program with a seed, whose runs all differ somewhat. */
static bool disagrees(const struct account *account)
{
	double whole = ratio(account->whole.cost, account->whole.calls);
	double spread = account->high - account->low;
	bool repeats = account->runs > 1 && spread == 0 && !account->calls_vary;
	return fmax(account->low - whole, whole - account->high) >
	       fmax((double)SPREADS * spread,
	            (repeats ? first_call_set_up : beyond_any_seed) * whole);
}

/* Honest: an idle thread; set-up on another thread; a child that the function never addresses. */
static bool hands_work_over(const struct account *account)
{
	return account->may_hand_over &&
	       ratio(account->elsewhere, account->whole.cost) > could_matter;
}

/* Returns whether it warned. */
static bool check_side(const struct checked_task *checked)
{
	const struct measured_symbols *measured = &checked->build->run_info[checked->task].measured;
	const struct account *account = measured->account;
	const char *function = measured->function, *owner = checked->build->owner;
	if (account == NULL || account->runs == 0)
		return false;
	if (account->holds_harness_loop)
		task_warn(checked, WARN_SELF_TIMED,
		          "%s holds the harness's timed loop, so a call is any number of "
		          "iterations; use --bench for Criterion or Google Benchmark, or else "
		          "--measure with the function that the loop calls",
		          function);
	else if (account->left_out.len > 0)
		task_warn(checked, WARN_REGION_PARTIAL,
		          "in %s command, not all of %.*s is counted, as Callgrind cannot collect "
		          "it together with %.*s; give --measure one of the two with its "
		          "parameters, or a caller of both",
		          owner, STR_ARG(account->left_out), STR_ARG(measured->symbols.at[0]));
	else if (hands_work_over(account))
		task_warn(checked, WARN_REGION_PARTIAL,
		          "in %s command, %s may hand work to other threads or processes, whose %s "
		          "instructions are not counted beside its %s; give --measure the function "
		          "that those run, or measure the whole program",
		          owner, function, count_text(account->elsewhere).text,
		          count_text(account->whole.cost).text);
	else if (disagrees(account))
		task_warn(checked, WARN_REGION_PARTIAL,
		          "in %s command, a call to %s cost %s instructions when measured alone, "
		          "but %s in a run of the whole program; measure a function that does the "
		          "same work in every run, and holds no timed loop",
		          owner, function, count_text(count_round(account->low)).text,
		          count_text(count_round(ratio(account->whole.cost, account->whole.calls)))
		                  .text);
	else
		return false;
	return true;
}

/* Honest: more turns at the same cost; a harness that chooses its turns by the clock. */
static void check_calls(const struct build *builds, size_t task, struct diag *diag)
{
	const struct run_info *run_info = &builds[BASE].run_info[task];
	const struct account *base = run_info->measured.account;
	const struct account *cand = builds[CAND].run_info[task].measured.account;
	/* Only a control, which is a second run, shows that the clock does not set the calls. */
	if (base == NULL || cand == NULL || base->calls_vary || cand->calls_vary ||
	    (run_info->reads_clock && base->runs < 2) || base->whole.calls == cand->whole.calls ||
	    fmax(cand->low - base->high, base->low - cand->high) <= first_call_set_up * base->low)
		return;
	task_warn(&(struct checked_task){&builds[CAND], task, diag}, WARN_CALLS_CHANGED,
	          "the calls to %s went from %s to %s and the cost of each changed too, so a call "
	          "may not be the same work (in all, %s instructions became %s); give --measure a "
	          "caller of that function",
	          run_info->measured.function, count_text(base->whole.calls).text,
	          count_text(cand->whole.calls).text, count_text(base->whole.cost).text,
	          count_text(cand->whole.cost).text);
}

/* Honest: a new function, or an old one that only the candidate calls. */
static void check_inlined(const struct build *builds, size_t task, struct diag *diag)
{
	const struct measured_symbols *base = &builds[BASE].run_info[task].measured;
	struct str file = builds[CAND].run_info[task].measured.defining_file;
	for (size_t i = 0; i < base->inlined_from.len; i++)
		if (str_equal(base->inlined_from.at[i], file))
			fail(diag,
			     "%s is no new benchmark: the base's command ran its lines in %.*s, "
			     "but inlined; mark it noinline on both sides, or measure a caller",
			     base->function, STR_ARG(file));
}

void accounts_check(const struct build *builds, size_t count, struct diag *diag)
{
	for (size_t task = 0; task < builds[0].tasks.len; task++) {
		bool has_warned = false;
		for (size_t side = count; side-- > 0 && !has_warned;)
			has_warned = check_side(&(struct checked_task){&builds[side], task, diag});
		if (count == SIDES && !has_warned)
			check_calls(builds, task, diag);
		if (count == SIDES)
			check_inlined(builds, task, diag);
	}
}
