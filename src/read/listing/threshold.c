/*
 * What a listing leaves out. The scripts stop listing at a threshold, so a function
 * that is missing from a listing may still have a cost. Two bounds on that cost go into each event:
 *
 *   rest_bound  all that is missing, together: the total less the listed rows.
 *   row_bound   any one missing row: the same, or the last listed row if that is less and the
 *               listing is sorted by this event.
 *
 * With a total of 1,000 and listed rows of 600, 250 and 40, rest_bound is 110 and row_bound is 40.
 * Both are 0 if the header promises every row and none was lost. Missing inclusive costs overlap,
 * so only the total bounds them; and in a difference they can cancel, so that the rest is UNKNOWN.
 *
 * The same sums tell whether a listing is cut short of its own threshold, and whether its costs are
 * self costs, inclusive costs or differences, which a header does not always say.
 */
#include "profile/normalise.h"
#include "rows.h"

/* Callgrind's total is not quite the sum of its rows. */
enum {
	SIMULATION_SLACK = 32,    /* with a simulation on, it is a few instructions more */
	THREAD_SLACK_PER = 10000, /* with threads it can be less, by under one part in this many */
};

/* glibc's __libc_start_main, the costliest function below main, has a self cost of about 75. */
enum {
	MOST_ENTRY_COST = 1000
};

/* For cg_annotate, whose threshold is for each row; see rows_expected_in_gap(). */
enum {
	IMPLAUSIBLE_GAP_ROWS = 12,
	ROWS_BELOW_PER_ROW_ABOVE = 4 /* about right where the nth row costs 1/n of the first */
};

static bool parse_threshold(struct str text, double *threshold)
{
	double precision = 0;
	str_chop(&text, "%");
	return decimal_parse(text, threshold, &precision);
}

static int64_t listed_with_held(const struct listing *listing, size_t column)
{
	int64_t held = listing->held->is_present ? listing->held->amounts[column].count : 0;
	return count_add_clamped(listing->builder.profile.events.at[column].listed, held);
}

/* Whether the header promises every row. */
static bool has_no_threshold(const struct listing *listing)
{
	struct str thresholds = listing_field(listing->header, FIELD_THRESHOLDS);
	double threshold = 0;
	if (listing->header->script == SCRIPT_UNKNOWN ||
	    !parse_threshold(str_next_word(&thresholds), &threshold))
		return false;
	return listing->header->script == SCRIPT_CALLGRIND ? threshold >= 100 : threshold <= 0;
}

/* Whether the listed rows fail to add up to the totals. */
static bool lacks_rows(const struct listing *listing)
{
	bool simulates = listing->header->script == SCRIPT_CALLGRIND &&
	                 str_has(listing_field(listing->header, FIELD_RECORDED), " ");
	for (size_t i = 0; i < listing->header->total_count; i++) {
		int64_t rest =
		        count_minus(listing->header->totals[i], listed_with_held(listing, i));
		/* The time of a system call that never returns is in no row either. */
		if (count_abs(rest) > (simulates ? SIMULATION_SLACK : 0) &&
		    listing->builder.profile.events.at[i].subject != SUBJECT_SYSTEM_CALLS &&
		    (rest > 0 || listing->header->is_difference))
			return true;
	}
	return false;
}

/*
 * How many rows one would expect between the last listed one and the threshold, `least`. Small rows
 * are commoner than large ones, so as many as are listed within the same ratio above the last. And
 * a large unlisted rest takes many rows just below the threshold, which have neighbours above it.
 */
static double rows_expected_in_gap(const struct listing *listing, double least, double rest)
{
	const struct profile *profile = &listing->builder.profile;
	const struct listed_row *held = listing->held;
	size_t column = listing->order.column;
	bool is_held_last = held->is_present && (held->is_outer || !listing->style.is_grouped);
	int64_t last = is_held_last ? count_abs(held->costs[column]) : listing->order.last_cost;
	double rows_below = rest / least / (double)ROWS_BELOW_PER_ROW_ABOVE;
	if (last == UNKNOWN)
		return rows_below;
	double ratio = (double)last / (least + 1); /* costs are whole, and the threshold is not */
	if (ratio <= 1)
		return 0;
	size_t rows_above = 0;
	for (size_t i = 0; i < profile->entries.len; i++) {
		int64_t cost = count_abs(profile->events.at[column].costs[i]);
		rows_above += cost >= last && (double)cost <= (double)last * ratio;
	}
	return (double)rows_above + rows_below * (1 - 1 / ratio);
}

/*
 * cg_annotate lists every row that reaches a share of the total, and then a blank line. Without
 * that line, only the figures can show that the rows stop early: they leave enough of the total for
 * another row, and they end far above the threshold.
 */
static bool stops_above_row_threshold(const struct listing *listing)
{
	struct str thresholds = listing_field(listing->header, FIELD_THRESHOLDS);
	size_t column = listing->order.column;
	double threshold = 0;
	if ((listing->held->precedes_blank_line && !listing->style.is_collapsed) ||
	    column >= listing->header->total_count ||
	    !parse_threshold(str_next_word(&thresholds), &threshold))
		return false;
	int64_t total = listing->header->totals[column];
	double least = magnitude((double)total) * threshold / 100;
	double rest = magnitude((double)total - (double)listed_with_held(listing, column));
	if (total == 0 || rest < least)
		return false;
	/* A threshold under 1 hides nothing. */
	return least < 1 ||
	       rows_expected_in_gap(listing, least, rest) >= (double)IMPLAUSIBLE_GAP_ROWS;
}

bool threshold_falls_short(const struct listing *listing)
{
	enum script script = listing->header->script;
	if (has_no_threshold(listing))
		return lacks_rows(listing);
	if (script == SCRIPT_PERL_CACHEGRIND || script == SCRIPT_PYTHON)
		return stops_above_row_threshold(listing);
	if (script != SCRIPT_CALLGRIND || listing->header->is_difference)
		return false;
	/* callgrind_annotate prints rows until they reach each sort event's share of the total. */
	struct str names = listing_field(listing->header, FIELD_SORT_ORDER);
	struct str thresholds = listing_field(listing->header, FIELD_THRESHOLDS);
	for (double threshold = 0; parse_threshold(str_next_word(&thresholds), &threshold);) {
		struct str name = str_next_word(&names);
		for (size_t i = 0; i < listing->header->total_count; i++)
			if (str_equal(name, listing->builder.profile.events.at[i].name) &&
			    (double)listed_with_held(listing, i) * 100 * (1 + 1e-12) <
			            threshold * (double)listing->header->totals[i])
				return true;
	}
	return false;
}

static bool is_above_one(struct str process, const char *label)
{
	struct str number = str_trim(str_after(process, label));
	number.len = str_span(number, is_digit);
	return number.len > 0 && !str_is(number, "1");
}

/* Whether the header speaks of one part or thread of a run, as in "(PID 7, part 2)". */
static bool is_partial_dump(const struct listing *listing)
{
	struct str target = listing_field(listing->header, FIELD_COMMAND);
	struct str trigger = listing_field(listing->header, FIELD_TRIGGER);
	struct str process = str_skip(target, str_find(target, "(PID"));
	return is_above_one(process, "part") || is_above_one(process, "thread") ||
	       (trigger.len > 0 && !str_starts(trigger, "Program"));
}

static void drop_row(struct profile *profile, size_t entry)
{
	profile->entries.at[entry].rows = 0;
	for (size_t e = 0; e < profile->events.len; e++)
		profile->events.at[e].costs[entry] = 0;
}

/*
 * A function calls its pieces, f.cold and f.part.0, so only the costlier of the two counts. A whole
 * clone such as f.constprop.0 is called in place of f, and adds to it.
 */
static void drop_pieces(struct listing *listing)
{
	struct profile *profile = &listing->builder.profile;
	const int64_t *costs = profile->events.at[0].costs;
	struct arena scratch = {0};
	struct names functions = {.arena = &scratch};
	struct buf store = {.arena = &scratch};
	struct buf spare = {.arena = &scratch};
	uint32_t *function_of = ids_new(&scratch, profile->entries.len);
	uint32_t *widest = ids_new(&scratch, profile->entries.len);
	bool *is_piece = NEW(&scratch, bool, profile->entries.len);
	for (uint32_t i = 0; i < profile->entries.len; i++) {
		const struct entry *entry = &profile->entries.at[i];
		struct str name =
		        str_head(names_text(listing->builder.names, entry->place.function),
		                 entry->name_length);
		is_piece[i] =
		        str_has(name, ".cold") || str_has(name, ".warm") || str_has(name, "part.");
		is_piece[i] &= normalise_name(&name, &store, &spare) != 0;
		function_of[i] = names_add(&functions, name);
		uint32_t *best = &widest[function_of[i]];
		if (*best == NONE || costs[i] > costs[*best])
			*best = i;
	}
	for (uint32_t i = 0; i < profile->entries.len; i++) {
		uint32_t best = widest[function_of[i]];
		if (best != i && (is_piece[i] || is_piece[best]))
			drop_row(profile, i);
	}
	arena_free(&scratch);
}

/*
 * A function's largest inclusive row holds its recursive calls and inlined files already, so the
 * others are dropped. Two that each show an object are different functions of one name, except
 * for "(below main)": Valgrind gives that name to both _start and a function that it calls.
 */
static void drop_overlapping_rows(struct listing *listing)
{
	struct profile *profile = &listing->builder.profile;
	const int64_t *costs = profile->events.at[0].costs;
	uint32_t *widest = ids_new(listing->builder.arena, listing->builder.names->texts.len);
	for (uint32_t i = 0; i < profile->entries.len; i++) {
		uint32_t *best = &widest[profile->entries.at[i].place.function];
		if (*best == NONE || costs[i] > costs[*best])
			*best = i;
	}
	for (uint32_t i = 0; i < profile->entries.len; i++) {
		struct entry *entry = &profile->entries.at[i];
		uint32_t best = widest[entry->place.function];
		bool is_another_function =
		        entry->place.defining_file != NONE &&
		        profile->entries.at[best].place.defining_file != NONE &&
		        !str_is(names_text(listing->builder.names, entry->place.function),
		                "(below main)");
		if (entry->is_nested || (best != i && !is_another_function))
			drop_row(profile, i);
	}
}

/*
 * The listed rows add up to more than the total. That is the only sign of --inclusive=yes, and we
 * believe it if some row, such as main, is near the total, or the excess is too great for a few
 * repeated lines. Anything else is damage.
 */
static bool settle_excess(struct listing *listing, const struct event *event)
{
	struct profile *profile = &listing->builder.profile;
	struct diag *diag = listing->builder.diag;
	if (is_partial_dump(listing))
		return fail(
		        diag,
		        "%s: the rows add up to more than the total, because callgrind_annotate "
		        "misreads a profile that was dumped in parts; give the raw files instead",
		        profile->path);
	int64_t largest = 0;
	for (size_t i = 0; i < profile->entries.len; i++)
		largest = count_max(largest, event->costs[i]);
	bool has_inclusive_mode =
	        !listing->style.is_grouped && listing->header->script != SCRIPT_PERL_CACHEGRIND;
	bool has_root = (double)largest >= 0.9 * (double)event->total;
	if (!has_inclusive_mode || listing->order.has_risen ||
	    (!has_root && (double)event->listed < 1.5 * (double)event->total))
		return fail(diag,
		            "%s: the rows of %.*s add up to %s, which is more than the total, %s%s",
		            profile->path, STR_ARG(event->name), count_text(event->listed).text,
		            count_text(event->total).text,
		            listing->header->script == SCRIPT_UNKNOWN
		                    ? "; if this is the top of a diff, give --base-total"
		                    : "");
	profile->kind = PROFILE_INCLUSIVE;
	drop_overlapping_rows(listing);
	drop_pieces(listing);
	return true;
}

static void set_bounds(const struct listing *listing, size_t column, bool is_whole, bool is_sorted)
{
	const struct profile *profile = &listing->builder.profile;
	struct event *event = &profile->events.at[column];
	int64_t rest = count_minus(event->total, event->listed);
	if (profile->kind == PROFILE_SELF && rest != UNKNOWN)
		rest = count_max(rest, 0);
	else if (profile->kind != PROFILE_SELF) /* what a difference leaves out can cancel */
		rest = profile->kind == PROFILE_INCLUSIVE ? event->total : UNKNOWN;
	event->row_bound = event->rest_bound = is_whole ? 0 : rest;
	/* The Python script cuts a function's files one by one, so its last row bounds nothing. */
	if (column == listing->order.column && is_sorted && !listing->style.is_grouped &&
	    listing->order.last_cost != UNKNOWN &&
	    (event->row_bound == UNKNOWN || listing->order.last_cost < event->row_bound))
		event->row_bound = listing->order.last_cost;
}

/* Whether the function only starts the program or a thread, and then waits for it to end. */
static bool is_entry_point(const struct names *names, struct place place)
{
	static const char *const entries[] = {"(below main)",
	                                      "_start",
	                                      "_start_c",
	                                      "__libc_start_main",
	                                      "__libc_start_call_main",
	                                      "libc_start_main_stage2",
	                                      "start_thread",
	                                      "clone",
	                                      "clone3",
	                                      NULL};
	struct str name = names_text(names, place.function);
	return str_is_any(str_head(name, str_find_byte(name, '@')), entries) ||
	       (str_starts(name, "0x") &&
	        str_starts(str_basename(names_text(names, place.object)), "ld-"));
}

/*
 * If the counters were zeroed, callgrind_annotate counts each call that was under way as the
 * caller's self cost. An entry point then seems to have done most of the work. In a heap tree, it
 * counts every call so.
 */
static void notice_false_rows(struct listing *listing)
{
	struct profile *profile = &listing->builder.profile;
	const struct event *event = &profile->events.at[0];
	enum script script = listing->header->script;
	if (profile->kind == PROFILE_SELF &&
	    (event->subject == SUBJECT_HEAP ||
	     str_has(listing_field(listing->header, FIELD_DATA_FILE), "(creator: xtree"))) {
		profile->has_false_rows = true;
		warning_add(
		        listing->builder.diag, WARN_ZEROED_RUN,
		        "%s lists a heap tree, in which callgrind_annotate gives callers the cost "
		        "of their callees; only the total is right, so give the raw profile",
		        profile->path);
		return;
	}
	if (profile->kind != PROFILE_SELF || event->total == UNKNOWN || is_partial_dump(listing) ||
	    (script != SCRIPT_CALLGRIND && script != SCRIPT_UNKNOWN))
		return;
	for (size_t i = 0; i < profile->entries.len; i++) {
		struct place place = profile->entries.at[i].place;
		if (event->costs[i] <= event->total / 2 || event->costs[i] <= MOST_ENTRY_COST ||
		    !is_entry_point(listing->builder.names, place))
			continue;
		profile->has_false_rows = true;
		warning_add(listing->builder.diag, WARN_ZEROED_RUN,
		            "%s gives most of the run to %.*s, as callgrind_annotate does when the "
		            "counters were zeroed; only the total is right, so give the raw "
		            "profile (callgrind.out)",
		            profile->path,
		            STR_ARG(names_text(listing->builder.names, place.function)));
	}
}

static void warn_of_gaps(const struct listing *listing, bool is_cut_short, bool is_whole)
{
	const struct profile *profile = &listing->builder.profile;
	struct diag *diag = listing->builder.diag;
	if (is_cut_short)
		warning_add(diag, WARN_LISTING_CUT_SHORT,
		            "%s: the listing is cut short, so the total is right but rows are "
		            "missing; give the whole listing",
		            profile->path);
	else if (profile->kind == PROFILE_DIFFERENCE && !is_whole && !listing->has_rows)
		warning_add(diag, WARN_EMPTY_DIFF,
		            "%s lists no rows, as cg_annotate does whenever the changes cancel "
		            "out; run cg_annotate with --threshold=0 to list the rows",
		            profile->path);
	if (is_partial_dump(listing))
		warning_add(diag, WARN_PARTIAL_RUN,
		            "%s lists only part of a run, which callgrind_annotate can misread; "
		            "give all the raw files as one side, as in <(cat callgrind.out.PID*)",
		            profile->path);
}

bool threshold_settle(struct listing *listing)
{
	struct profile *profile = &listing->builder.profile;
	profile->lists_whole_functions = listing->style.is_grouped && !listing->style.by_file;
	bool is_difference = listing->header->is_difference;
	for (size_t i = 0; i < listing->columns; i++) {
		struct event *event = &profile->events.at[i];
		event->total =
		        listing->header->total_count > 0 ? listing->header->totals[i] : UNKNOWN;
		is_difference = is_difference || event->gross != event->listed ||
		                (event->total != UNKNOWN && event->total < 0);
		int64_t room = event->gross;
		if (is_difference && event->total != UNKNOWN &&
		    !count_add(&room, count_abs(event->total)))
			return fail(listing->builder.diag, "%s: the sums do not fit in 64 bits",
			            profile->path);
	}
	profile->kind = is_difference ? PROFILE_DIFFERENCE : PROFILE_SELF;
	for (size_t i = 0; i < listing->header->total_count && profile->kind == PROFILE_SELF; i++) {
		const struct event *event = &profile->events.at[i];
		/* --cacheuse leaves its four events out of the total. */
		if (event->listed > event->total && event->total == 0 && i > 0)
			profile->events.at[i].total = UNKNOWN;
		else if (event->listed - event->total > event->total / THREAD_SLACK_PER &&
		         !settle_excess(listing, event))
			return false;
	}
	bool is_cut_short = listing->damage.dropped_a_row || threshold_falls_short(listing);
	bool is_whole = has_no_threshold(listing) && !is_cut_short;
	/* Listed rows that were left out of the middle are not bounded by the last. */
	bool lacks_middle = listing->damage.has_gap &&
	                    (is_cut_short || listing->header->script != SCRIPT_CALLGRIND);
	for (size_t i = 0; i < listing->columns; i++)
		set_bounds(listing, i, is_whole, !listing->order.has_risen && !lacks_middle);
	warn_of_gaps(listing, is_cut_short, is_whole);
	notice_false_rows(listing);
	return true;
}
