/* Evidence that the two runs are not comparable, or that one of them failed. */
#include "steps.h"

static void warn_of_versions(const struct pair *pair, struct diag *diag)
{
	const struct profile *base = &pair->profiles[BASE];
	const struct profile *cand = &pair->profiles[CAND];
	if (base->valgrind.len > 0 && cand->valgrind.len > 0 &&
	    !str_equal_but_for_blanks(base->valgrind, cand->valgrind))
		warning_add(diag, WARN_VALGRIND_DIFFERS,
		            "the sides were recorded by different Valgrinds (%.*s and %.*s), which "
		            "alone changes start-up costs; record both sides with one version",
		            STR_ARG(base->valgrind), STR_ARG(cand->valgrind));
	/* Of the two tools, only Callgrind states its version. */
	else if ((base->is_from_cachegrind && cand->valgrind.len > 0) ||
	         (cand->is_from_cachegrind && base->valgrind.len > 0))
		warning_add(diag, WARN_VALGRIND_DIFFERS,
		            "the %s was recorded by Cachegrind and the other side by Callgrind, "
		            "and their counts can differ by several percent; record both sides "
		            "with one tool",
		            base->is_from_cachegrind ? "base" : "candidate");
}

/* Older files describe the caches even when they did not simulate them. */
static void warn_of_caches(const struct diff *diff, struct diag *diag)
{
	const struct profile *profiles = diff->pair->profiles;
	bool counts_misses = false;
	for (size_t i = 0; i < diff->events.len; i++)
		counts_misses |=
		        diff->events.at[i].metric.events[CAND]->subject == SUBJECT_CACHE_MISSES;
	if (counts_misses && profiles[BASE].caches.len > 0 && profiles[CAND].caches.len > 0 &&
	    !str_equal_but_for_blanks(profiles[BASE].caches, profiles[CAND].caches))
		warning_add(diag, WARN_CACHES_DIFFER,
		            "the sides simulate different caches, so their misses are hardly "
		            "comparable (base: %.*s; candidate: %.*s); record both sides with the "
		            "same --I1, --D1 and --LL",
		            STR_ARG(profiles[BASE].caches), STR_ARG(profiles[CAND].caches));
}

/* A recording's path means nothing to the user, so a path only tells one run from the others. */
static const char *candidate_name(const struct diff *diff)
{
	return diff->pair->runs[CAND].len > 1 ? diff->paths[CAND] : "the candidate";
}

/* A program that crashes still leaves a whole profile, and would read as an improvement. */
static void warn_of_a_tiny_candidate(const struct diff *diff, const struct event_diff *event,
                                     struct diag *diag)
{
	struct sums total = event->total;
	int64_t base = total.cost[BASE];
	if (total.delta != UNKNOWN && base > 0 && total.cost[CAND] <= (base - 1) / 10 &&
	    !diff->options->has_same_result)
		warning_add(diag, WARN_CANDIDATE_TINY,
		            "%s costs under a tenth of its base (%s against %s %.*s), so the run "
		            "may have failed; check that the program did all its work",
		            candidate_name(diff), count_text(total.cost[CAND]).text,
		            count_text(base).text, STR_ARG(event->metric.name));
}

/* What is left on a heap at the end says nothing of how much was allocated, or the reverse. */
static bool is_of_a_heap(const struct diff *diff)
{
	return diff->primary->metric.events[CAND]->subject == SUBJECT_HEAP;
}

void diff_check_heap_event(const struct diff *diff, const struct event_diff *event,
                           struct diag *diag)
{
	if (is_of_a_heap(diff))
		warn_of_a_tiny_candidate(diff, event, diag);
}

/* Whatever only the base holds would read as an improvement. */
static void warn_of_missing_processes(const struct pair *pair, struct diag *diag)
{
	const struct profile *base = &pair->profiles[BASE];
	const struct profile *cand = &pair->profiles[CAND];
	if (cand->processes > 0 && cand->processes < base->processes)
		warning_add(diag, WARN_PARTIAL_RUN,
		            "%s holds fewer processes than its base (%s against %s); add the file "
		            "of the missing process, or remove an earlier run's files from %s",
		            cand->path, count_text(cand->processes).text,
		            count_text(base->processes).text, base->path);
	else if (cand->threads > 0 && cand->threads < base->threads)
		warning_add(diag, WARN_PARTIAL_RUN,
		            "%s holds fewer threads than its base (%s against %s), so a file of "
		            "its run may be missing; give the file of every thread",
		            cand->path, count_text(cand->threads).text,
		            count_text(base->threads).text);
}

/*
 * On ARM64, Callgrind misses returns, and books what follows to the function that returned. Then
 * main seems to call itself. A program may really do that, so it takes a second clue: a library for
 * that processor, or a line of main's own file that is booked to the C library or the allocator.
 */
static bool misses_returns(const struct diff *diff, enum side side)
{
	const struct profile *profile = &diff->pair->profiles[side];
	const struct matched_entry *matched = diff->matching.entries[side];
	const struct entry *entries = profile->entries.at;
	size_t inner = 0;
	while (inner < profile->entries.len &&
	       !(entries[inner].is_nested &&
	         str_is(diff->matching.functions.at[matched[inner].function].name, "main")))
		inner++;
	for (size_t i = 0; inner < profile->entries.len && i < profile->entries.len; i++) {
		struct str object = names_text(diff->pair->names, entries[i].place.object);
		if (str_has(object, "aarch64") || str_has(object, "arm64") ||
		    (entries[i].place.file == entries[inner].place.file &&
		     entries[i].place.file != NAME_UNKNOWN &&
		     matching_role(&diff->matching, matched[i].function) == ROLE_RUNTIME))
			return true;
	}
	return false;
}

bool warn_of_a_broken_graph(const struct diff *diff, struct diag *diag)
{
	enum side side = misses_returns(diff, CAND)   ? CAND
	                 : misses_returns(diff, BASE) ? BASE
	                                              : NO_SIDE;
	if (side != NO_SIDE)
		warning_add(
		        diag, WARN_BROKEN_CALL_GRAPH,
		        "%s has calls that cannot be real, as Callgrind writes on ARM64, so only "
		        "the total can be trusted; for true rows, record with --tool=cachegrind",
		        diff->paths[side]);
	return side != NO_SIDE;
}

void warn_of_the_runs(const struct diff *diff, struct diag *diag)
{
	const char *uncollected = "check that collection is turned on, and that any "
	                          "--toggle-collect names a function that runs";
	const char *unseen_heap = "check that the program is linked dynamically and allocates with "
	                          "malloc, as Valgrind sees no other heap";
	warn_of_versions(diff->pair, diag);
	warn_of_caches(diff, diag);
	warn_of_missing_processes(diff->pair, diag);
	if (!is_of_a_heap(diff))
		warn_of_a_tiny_candidate(diff, diff->primary, diag);
	const struct event_diff *event = is_of_a_heap(diff) ? diff->compared : diff->primary;
	const struct event *const *events = event->metric.events;
	if (diff->has_sides && events[BASE]->total == 0 && events[CAND]->total == 0)
		warning_add(diag, WARN_NOTHING_MEASURED, "%s and its base measured nothing; %s",
		            candidate_name(diff), is_of_a_heap(diff) ? unseen_heap : uncollected);
}
