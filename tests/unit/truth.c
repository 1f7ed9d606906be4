/* Makes the profiles and lists them. None of the arithmetic here is the product's. */
#include "truth.h"

#include <inttypes.h>
#include <stdlib.h>

const char *const package_names[PACKAGES] = {"ash", "birch", "cedar", "elm"};

uint32_t truth_random(uint32_t limit)
{
	static uint64_t state = 27;
	state = state * 6364136223846793005U + 1442695040888963407U;
	return (uint32_t)(state >> 33) % limit;
}

/* Of every size, and often tied. */
static int64_t random_cost(void)
{
	return truth_random(4) == 0 ? 100 : 1 + truth_random(1U << (4 + truth_random(10)));
}

static void edit(int64_t costs[ENTRIES])
{
	/* Entry 0 stays, so that no run is empty or looks as if it had failed. */
	size_t one = FILES + truth_random(ENTRIES - FILES);
	size_t other = FILES + truth_random(ENTRIES - FILES);
	int64_t cost = costs[one];
	switch (truth_random(6)) {
	case 0: /* two entries trade places */
		costs[one] = costs[other];
		costs[other] = cost;
		break;
	case 1: /* cost moves, and the total stays */
		costs[one] -= cost / 2;
		costs[other] += cost / 2;
		break;
	case 2: /* a function goes */
		memset(&costs[one - one % FILES], 0, FILES * sizeof *costs);
		break;
	case 3:
		costs[one] += 1 + truth_random(8);
		break;
	default:
		costs[one] = random_cost();
	}
}

static void add_file(struct buf *out, const char *before, size_t entry)
{
	buf_printf(out, "%ssrc/part%c.rs", before, (int)('a' + entry % FILES));
}

static void add_function(struct buf *out, const char *before, size_t entry)
{
	buf_printf(out, "%s%s::f%zu\n", before, package_names[entry / FILES % PACKAGES],
	           entry / FILES);
}

/* The largest that is not listed yet, or ENTRIES. Ties fall either way. */
static size_t next_row(const int64_t costs[ENTRIES], const bool is_listed[ENTRIES])
{
	size_t best = ENTRIES;
	for (size_t i = 0, first = truth_random(ENTRIES); i < ENTRIES; i++) {
		size_t e = (first + i) % ENTRIES;
		if (!is_listed[e] && costs[e] != 0 &&
		    (best == ENTRIES || llabs(costs[e]) > llabs(costs[best])))
			best = e;
	}
	return best;
}

static void add_header(struct buf *out, const char *origin, int threshold, int64_t total)
{
	buf_printf(out,
	           "%s\nEvents recorded: Ir\nEvents shown: Ir\nEvent sort order: Ir\n"
	           "Thresholds: %d\nAuto-annotation: off\n\nIr\n%" PRId64
	           "  PROGRAM TOTALS\n\nIr  file:function\n",
	           origin, threshold, total);
}

static void add_row(struct buf *out, int64_t cost, size_t entry)
{
	buf_printf(out, "%" PRId64, cost);
	add_file(out, "  ", entry);
	add_function(out, ":", entry);
}

static int64_t sum_of(const int64_t costs[ENTRIES])
{
	int64_t sum = 0;
	for (size_t e = 0; e < ENTRIES; e++)
		sum += costs[e];
	return sum;
}

/* callgrind_annotate stops once its rows add up to the threshold. */
static void write_listing(struct buf *out, struct truth *truth, enum side side, int threshold)
{
	const int64_t *costs = truth->costs[side];
	int64_t total = sum_of(costs);
	add_header(out, "Profile data file 'x'", threshold, total);
	for (int64_t listed = 0; listed * 100 < total * threshold;) {
		size_t e = next_row(costs, truth->is_listed[side]);
		if (e == ENTRIES)
			break;
		truth->is_listed[side][e] = true;
		listed += costs[e];
		add_row(out, costs[e], e);
	}
}

static void write_raw(struct buf *out, struct truth *truth, enum side side)
{
	int64_t total = sum_of(truth->costs[side]);
	buf_printf(out, "# callgrind format\nevents: Ir\nsummary: %" PRId64 "\n", total);
	for (size_t e = 0; e < ENTRIES; e++) {
		truth->is_listed[side][e] = truth->costs[side][e] != 0;
		if (!truth->is_listed[side][e])
			continue;
		add_file(out, "fl=", 0);
		add_function(out, "\nfn=", e);
		add_file(out, "fi=", e);
		buf_printf(out, "\n1 %" PRId64 "\n", truth->costs[side][e]);
	}
	buf_printf(out, "totals: %" PRId64 "\n", total);
}

/* cg_annotate stops at the first row under its threshold, and lists nothing of a total of 0. */
static void write_cg_diff(struct buf *out, struct truth *truth, int threshold)
{
	int64_t deltas[ENTRIES];
	for (size_t e = 0; e < ENTRIES; e++)
		deltas[e] = truth->costs[CAND][e] - truth->costs[BASE][e];
	int64_t total = sum_of(deltas);
	add_header(out, "Files compared: a; b\nCommand: x; x\nData file: d", threshold, total);
	for (size_t e; total != 0 && (e = next_row(deltas, truth->is_listed[CAND])) < ENTRIES &&
	               llabs(deltas[e]) * 100 >= llabs(total) * threshold;) {
		truth->is_listed[BASE][e] = truth->is_listed[CAND][e] = true;
		add_row(out, deltas[e], e);
	}
}

static int random_threshold(void)
{
	return truth_random(2) == 0 ? 97 + (int)truth_random(4) : 70 + (int)truth_random(30);
}

struct truth truth_make(struct arena *arena)
{
	struct truth truth = {.costs[BASE][0] = 4000, .is_cg_diff = truth_random(5) == 0};
	for (size_t e = 1; e < ENTRIES; e++)
		truth.costs[BASE][e] = truth_random(2) == 0 ? random_cost() : 0;
	memcpy(truth.costs[CAND], truth.costs[BASE], sizeof truth.costs[BASE]);
	for (uint32_t edits = 1 + truth_random(1U << truth_random(5)); edits > 0; edits--)
		edit(truth.costs[CAND]);
	int threshold = random_threshold();
	for (enum side side = BASE; side < (truth.is_cg_diff ? CAND : SIDES); side++) {
		struct buf text = {.arena = arena};
		if (truth.is_cg_diff)
			write_cg_diff(&text, &truth, 1 + (int)truth_random(20));
		else if (truth_random(5) == 0)
			write_raw(&text, &truth, side);
		else
			write_listing(&text, &truth, side,
			              truth_random(4) == 0 ? random_threshold() : threshold);
		truth.inputs[side] = buf_str(&text);
	}
	return truth;
}

struct costs truth_costs(const struct truth *truth, unsigned functions, enum scope scope)
{
	int64_t sums[SIDES] = {0};
	for (enum side side = BASE; side < SIDES; side++)
		for (size_t e = 0; e < ENTRIES; e++)
			if ((functions >> e / FILES & 1) != 0 &&
			    (scope == WHOLE || truth->is_listed[side][e] ||
			     (scope == LISTED && truth->is_listed[other_side(side)][e])))
				sums[side] += truth->costs[side][e];
	return (struct costs){sums[BASE], sums[CAND], sums[CAND] - sums[BASE]};
}

unsigned truth_listed_functions(const struct truth *truth)
{
	unsigned functions = 0;
	for (size_t e = 0; e < ENTRIES; e++)
		if (truth->is_listed[BASE][e] || truth->is_listed[CAND][e])
			functions |= 1U << e / FILES;
	return functions;
}
