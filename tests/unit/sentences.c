/*
 * Reads text reports as a user would, and holds each figure, sentence and verdict against the
 * profiles that the listings were made from. Each kind of claim must also occur, so a sentence
 * that is reworded fails here until it is read again.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "truth.h"

enum {
	ROUNDS = 4000
};

#define CLAIMS(X)                                                                                  \
	X(REPORT, "there is a report, in words that this test reads")                              \
	X(TITLE, "the title has the totals")                                                       \
	X(SLIGHT, "a total that is said to be slight is")                                          \
	X(ANY_ROW, "every row, shown or not, has a range that holds")                              \
	X(EXACT_ROW, "an exact row has its entries' costs")                                        \
	X(RANGED_ROW, "a row's range holds its entries' change")                                   \
	X(NEW_ROW, "a new function had no cost")                                                   \
	X(GONE_ROW, "a gone function has no cost")                                                 \
	X(SHARE, "a cg_diff's shares are of the listed changes")                                   \
	X(MORE, "the line for further changed rows is their sum")                                  \
	X(OTHER, "the line for further uncertain rows holds their sum")                            \
	X(UNCHANGED, "rows that are called unchanged are")                                         \
	X(ALIKE, "the line for rows listed alike holds their sum")                                 \
	X(IGNORED, "the line for ignored rows holds their sum")                                    \
	X(BELOW, "the line below the threshold holds what both inputs omit")                       \
	X(TOTAL, "the last line has the totals")                                                   \
	X(PACKAGE, "a package's figure is exact or marked")                                        \
	X(CANCELLING, "rows that move far more than the total do")                                 \
	X(UNPLACED, "the sure changes add up as stated")                                           \
	X(NO_CHANGE, "no function changed, if that is said")                                       \
	X(NO_LISTED_CHANGE, "no listed function changed, if that is said")                         \
	X(NO_SURE_CHANGE, "no function surely changed, if that is said")                           \
	X(OF_TOTAL, "a verdict's words on the total are true")                                     \
	X(OF_SELECTED, "a verdict's words on the selected functions are true")                     \
	X(OF_ONLY, "a verdict's words on listings under --only are true")                          \
	X(OF_IGNORE, "a verdict's words on listings under --ignore are true")                      \
	X(OF_FUNCTION, "a verdict's words on a function are true")                                 \
	X(OF_LISTED, "a verdict's words on a listed function are true")                            \
	X(OF_OMITTED, "a verdict's words on what is omitted are true")                             \
	X(ALLOWS, "a limit allows what it is said to")                                             \
	X(PASS_TOTAL, "a total that passes is within its limit")                                   \
	X(PASS_FUNCTIONS, "functions that pass are within their limit")                            \
	X(PASS_ACCEPTED, "an accepted change is within the accepted size")                         \
	X(SURELY_OVER, "an accepted change that is said to be over a limit is")                    \
	X(FAIL, "what fails is over its limit, and is not accepted")                               \
	X(INCONCLUSIVE, "only inputs that omit something are inconclusive")                        \
	X(PROPOSAL, "a proposed acceptance covers the change")

#define AS_CONSTANT(name, words) CLAIM_##name,
#define AS_WORDS(name, words) words,

enum claim {
	CLAIMS(AS_CONSTANT) CLAIM_KINDS
};

static struct {
	size_t made, untrue;
} tallies[CLAIM_KINDS];

/* A percentage of the base plus a count. */
struct allowance {
	bool is_given;
	int64_t percent, count;
};

struct movement {
	int64_t up, down; /* neither is negative */
};

struct round {
	struct arena arena;
	struct truth truth;
	struct buf options, commit;
	unsigned selected, listed, shown; /* sets of functions */
	bool has_only;
	struct allowance for_total, for_function, accepted;
	struct movement sure;
	struct str report;
	struct str headings; /* of the table, while its lines are being read */
	struct str line;
};

static void claim(const struct round *round, enum claim kind, bool holds)
{
	tallies[kind].made++;
	if (holds || tallies[kind].untrue++ > 0)
		return;
	printf("# untrue with%.*s: %.*s\n", (int)round->options.len, round->options.ptr,
	       (int)round->line.len, round->line.ptr);
	for (struct str rest = round->report; rest.len > 0;) {
		struct str line = str_next_field(&rest, '\n');
		printf("#   %.*s\n", (int)line.len, line.ptr);
	}
}

/* Drops the text up to the end of `words`, if it has them. */
static bool skip_past(struct str *text, const char *words)
{
	size_t at = str_find(*text, words);
	if (at != NOT_FOUND)
		*text = str_skip(*text, at + strlen(words));
	return at != NOT_FOUND;
}

static int64_t take_number(struct str *text)
{
	int64_t sign = str_eat(text, "-") ? -1 : 1, size = 0;
	str_eat(text, "+");
	for (; is_digit(str_at(*text, 0)) || (str_starts(*text, ",") && is_digit(str_at(*text, 1)));
	     *text = str_skip(*text, 1))
		if (text->ptr[0] != ',')
			size = size * 10 + (text->ptr[0] - '0');
	return sign * size;
}

static int64_t number_after(struct str text, const char *words)
{
	return skip_past(&text, words) ? take_number(&text) : INT32_MIN;
}

/* Whether the text begins with that percentage, to its last digit. */
static bool is_percentage(struct str text, int64_t part, int64_t whole)
{
	double percent = 100 * (double)part / (double)whole;
	if (str_starts(text, "<0.001%") || str_starts(text, "under 0.001%"))
		return part != 0 && magnitude(percent) < 0.001;
	double sign = str_eat(&text, "-") ? -1 : 1, unit = 1;
	double printed = (double)take_number(&text);
	if (str_eat(&text, "."))
		for (; is_digit(str_at(text, 0)); text = str_skip(text, 1)) {
			unit /= 10;
			printed += unit * (text.ptr[0] - '0');
		}
	return str_starts(text, "%") && magnitude(sign * printed - percent) <= unit * 0.501;
}

/* Reads a name such as "ash::f4" into a set of one. */
static unsigned take_function(struct str *text)
{
	return skip_past(text, "::f") ? 1U << take_number(text) % FUNCTIONS : 0;
}

static struct costs listed_costs(const struct round *round, unsigned functions)
{
	return truth_costs(&round->truth, functions, LISTED);
}

static struct costs true_total(const struct round *round)
{
	return truth_costs(&round->truth, EVERY_FUNCTION, WHOLE);
}

static struct costs total_less(const struct round *round, unsigned functions, enum scope scope)
{
	struct costs all = true_total(round), part = truth_costs(&round->truth, functions, scope);
	return (struct costs){all.base - part.base, all.cand - part.cand, all.delta - part.delta};
}

static unsigned changed_among(const struct round *round, unsigned functions, enum scope scope)
{
	for (int f = 0; f < FUNCTIONS; f++)
		if (truth_costs(&round->truth, 1U << f, scope).delta == 0)
			functions &= ~(1U << f);
	return functions;
}

/* The table's figures end where their headings do. */
static struct str cell(const struct round *round, const char *heading)
{
	size_t at = str_find(round->headings, heading);
	struct str head = str_head(round->line, at == NOT_FOUND ? 0 : at + strlen(heading));
	return str_tail(head, str_span_back(head, is_not_blank));
}

static bool side_holds(struct str text, int64_t printed, int64_t cost)
{
	return text.len == 0 ||
	       (str_eat(&text, "<=") ? cost <= take_number(&text) : take_number(&text) == printed);
}

/* The columns add up what the inputs print. Unless a line is marked, that is its true change. */
static bool cells_hold(const struct round *round, struct costs printed, struct costs costs)
{
	struct str delta = cell(round, "delta"), change = cell(round, "change");
	struct str of_total = cell(round, "of total");
	bool is_exact = !str_eat(&delta, "~");
	if (take_number(&delta) != printed.delta ||
	    !side_holds(cell(round, "base"), printed.base, costs.base) ||
	    !side_holds(cell(round, "cand"), printed.cand, costs.cand))
		return false;
	if (!is_exact)
		return of_total.len == 0 && take_number(&change) <= costs.delta &&
		       str_eat(&change, "..") && costs.delta <= take_number(&change);
	return printed.base == costs.base && printed.cand == costs.cand &&
	       (!str_ends(change, "%") || is_percentage(change, costs.delta, costs.base)) &&
	       (of_total.len == 0 || is_percentage(of_total, costs.delta, true_total(round).base));
}

static bool functions_hold(const struct round *round, unsigned functions)
{
	return cells_hold(round, truth_costs(&round->truth, functions, AS_PRINTED),
	                  listed_costs(round, functions));
}

static struct movement listed_movement(const struct round *round)
{
	struct movement sum = {0};
	for (int f = 0; f < FUNCTIONS; f++) {
		int64_t delta = listed_costs(round, round->selected & 1U << f).delta;
		*(delta > 0 ? &sum.up : &sum.down) += llabs(delta);
	}
	return sum;
}

/* Checks the range of every row, shown or not, and adds up the ends that are nearest to 0. */
static void read_ranges(struct round *round, row_list rows)
{
	for (const struct row *row = rows.at; row != VEC_END(rows); row++) {
		struct str name = row->name;
		int64_t delta = listed_costs(round, take_function(&name)).delta;
		claim(round, CLAIM_ANY_ROW, row->delta_min <= delta && delta <= row->delta_max);
		if (row->is_ignored)
			continue;
		round->sure.up += row->delta_min > 0 ? row->delta_min : 0;
		round->sure.down -= row->delta_max < 0 ? row->delta_max : 0;
	}
}

static void read_row(struct round *round, unsigned function)
{
	struct costs costs = listed_costs(round, function);
	struct costs whole = truth_costs(&round->truth, function, WHOLE);
	round->shown |= function;
	claim(round, str_starts(cell(round, "delta"), "~") ? CLAIM_RANGED_ROW : CLAIM_EXACT_ROW,
	      (function & round->selected) != 0 && functions_hold(round, function));
	if (str_is(cell(round, "change"), "new"))
		claim(round, CLAIM_NEW_ROW, whole.base == 0);
	if (str_is(cell(round, "change"), "gone"))
		claim(round, CLAIM_GONE_ROW, whole.cand == 0);
	if (cell(round, "share").len > 0) {
		struct movement all = listed_movement(round);
		claim(round, CLAIM_SHARE,
		      is_percentage(cell(round, "share"), llabs(costs.delta), all.up + all.down));
	}
}

static bool sum_holds(const struct round *round, unsigned functions)
{
	int64_t count = 0;
	for (int f = 0; f < FUNCTIONS; f++)
		count += functions >> f & 1;
	return number_after(round->line, "(") == count && functions_hold(round, functions);
}

static void read_table_line(struct round *round)
{
	struct str line = round->line;
	unsigned rest = round->listed & round->selected & ~round->shown;
	unsigned more = changed_among(round, rest, AS_PRINTED), alike = rest & ~more;
	if (str_has(line, "::f"))
		read_row(round, take_function(&line));
	else if (str_ends(line, " changed)"))
		claim(round, CLAIM_MORE,
		      sum_holds(round, more) && changed_among(round, more, LISTED) == more);
	else if (str_ends(line, " other rows)"))
		claim(round, CLAIM_OTHER, sum_holds(round, more));
	else if (str_ends(line, " unchanged)"))
		claim(round, CLAIM_UNCHANGED,
		      sum_holds(round, alike) && changed_among(round, alike, LISTED) == 0);
	else if (str_ends(line, " listed alike)"))
		claim(round, CLAIM_ALIKE, sum_holds(round, alike));
	else if (str_ends(line, " ignored)"))
		claim(round, CLAIM_IGNORED, sum_holds(round, round->listed & ~round->selected));
	else if (str_ends(line, "(below the threshold)"))
		claim(round, CLAIM_BELOW,
		      cells_hold(round, total_less(round, EVERY_FUNCTION, AS_PRINTED),
		                 total_less(round, EVERY_FUNCTION, LISTED)));
	else
		claim(round, CLAIM_TOTAL,
		      str_ends(line, " total") &&
		              cells_hold(round, true_total(round), true_total(round)));
}

static void read_title(const struct round *round, struct str text)
{
	struct costs total = true_total(round);
	bool holds = !str_has(text, " -> ") ||
	             (take_number(&text) == total.base && str_eat(&text, " -> ") &&
	              take_number(&text) == total.cand);
	text = str_trim(text);
	holds = holds && (str_eat(&text, "no change") ? 0 : take_number(&text)) == total.delta;
	claim(round, CLAIM_TITLE,
	      holds && (!str_eat(&text, " (") || is_percentage(text, total.delta, total.base)));
}

static void read_packages(const struct round *round, struct str text)
{
	while (text.len > 0) {
		struct str item = str_trim(str_next_field(&text, ';'));
		unsigned functions = str_starts(item, "ignored ") ? ~round->selected : 0;
		for (int f = 0; f < FUNCTIONS; f++)
			if (str_starts(item, package_names[f % PACKAGES]))
				functions |= round->selected & 1U << f;
		struct str figure = str_tail(item, str_span_back(item, is_not_blank));
		enum scope scope = str_eat(&figure, "~") ? AS_PRINTED : LISTED;
		struct costs costs = str_starts(item, "below the threshold")
		                             ? total_less(round, EVERY_FUNCTION, scope)
		                             : truth_costs(&round->truth, functions, scope);
		claim(round, CLAIM_PACKAGE, take_number(&figure) == costs.delta);
	}
}

static bool amount_holds(struct str text, const char *words, int64_t amount)
{
	return skip_past(&text, words) &&
	       (str_eat(&text, "at least ") ? take_number(&text) <= amount
	                                    : take_number(&text) == amount);
}

static void read_remark(const struct round *round, struct str text)
{
	struct costs total = true_total(round);
	struct movement all = listed_movement(round), sure = round->sure;
	if (str_starts(text, "The total changed by under 0.1%"))
		claim(round, CLAIM_SLIGHT, llabs(total.delta) * 1000 < total.base);
	else if (str_starts(text, "The rows move far more than the total"))
		claim(round, CLAIM_CANCELLING,
		      amount_holds(text, "rise by ", all.up) && all.up > 0 &&
		              amount_holds(text, "fall by ", all.down) && all.down > 0 &&
		              all.up + all.down > 10 * llabs(total.delta));
	else if (str_starts(text, "Most of the change cannot be pinned"))
		claim(round, CLAIM_UNPLACED,
		      (sure.up - sure.down) * (total.delta > 0 ? 2 : -2) < llabs(total.delta));
	else if (str_starts(text, "A share is"))
		claim(round, CLAIM_SHARE,
		      number_after(text, "increases (") == all.up &&
		              number_after(text, "decreases (") == -all.down);
	else if (str_starts(text, "No function changed"))
		claim(round, CLAIM_NO_CHANGE, changed_among(round, round->selected, WHOLE) == 0);
	else if (str_starts(text, "No listed function changed"))
		claim(round, CLAIM_NO_LISTED_CHANGE, all.up + all.down == 0);
	else if (str_starts(text, "No listed function can be shown to have changed"))
		claim(round, CLAIM_NO_SURE_CHANGE, sure.up + sure.down == 0);
	else /* these have no figure, or are the causes', which have their own tests */
		claim(round, CLAIM_REPORT,
		      str_starts_any(text,
		                     (const char *const[]){"Instructions in",
		                                           "base: ", "cand: ", "~ One input",
		                                           "A row counts only", "A cg_diff has no",
		                                           "If this is meant", "cause: ", "  +",
		                                           "  -", "No cause could", NULL}));
}

static int64_t allowed(struct allowance allowance, int64_t base)
{
	return base * allowance.percent / 100 + allowance.count;
}

static bool is_over(struct allowance allowance, struct costs costs)
{
	return allowance.is_given && costs.delta > allowed(allowance, costs.base);
}

/* Cost that no input lists counts under --ignore, as nothing shows that it is an ignored one's. */
static struct costs judged_total(const struct round *round, enum scope scope_of_only)
{
	struct costs costs = round->has_only
	                             ? truth_costs(&round->truth, round->selected, scope_of_only)
	                             : total_less(round, ~round->selected, LISTED);
	if (round->truth.is_cg_diff) /* it has no base but --base-total */
		costs.base = true_total(round).base;
	return costs;
}

static bool change_holds(struct str text, struct costs costs)
{
	if (str_eat(&text, " rose by between ") || str_eat(&text, " changed by between "))
		return take_number(&text) <= costs.delta && str_eat(&text, " and ") &&
		       costs.delta <= take_number(&text);
	if (str_eat(&text, " rose by at least "))
		return costs.delta >= take_number(&text);
	if (str_starts(text, " may have risen by any amount"))
		return true;
	if (str_starts(text, " did not change"))
		return costs.delta == 0;
	int64_t size = str_eat(&text, " rose ")   ? costs.delta
	               : str_eat(&text, " fell ") ? -costs.delta
	                                          : 0;
	if (str_eat(&text, "by "))
		return size > 0 && take_number(&text) == size;
	return size > 0 && is_percentage(text, size, costs.base) &&
	       number_after(text, "(") == costs.delta;
}

static struct allowance take_allowance(struct str *text)
{
	struct allowance allowance = {true, .count = take_number(text)};
	if (str_eat(text, "%"))
		allowance = (struct allowance){true, allowance.count, take_number(text)};
	return allowance;
}

/* Takes the words that say what a result is of, and gives its true costs. */
static enum claim take_subject(const struct round *round, struct str *text, struct costs *costs)
{
	if (str_eat(text, " that the listings omit")) {
		*costs = total_less(round, EVERY_FUNCTION, AS_PRINTED);
		return CLAIM_OF_OMITTED;
	}
	enum claim kind = CLAIM_OF_TOTAL;
	*costs = true_total(round);
	if (str_eat(text, " in the selected functions' own code")) {
		*costs = truth_costs(&round->truth, round->selected, WHOLE);
		kind = CLAIM_OF_SELECTED;
	} else if (str_eat(text, " listed for the selected functions")) {
		*costs = judged_total(round, LISTED);
		kind = CLAIM_OF_ONLY;
	} else if (str_eat(text, " outside the ignored rows")) {
		*costs = judged_total(round, LISTED);
		kind = CLAIM_OF_IGNORE;
	} else if (str_eat(text, " listed for ")) {
		*costs = listed_costs(round, take_function(text));
		kind = CLAIM_OF_LISTED;
	} else if (str_eat(text, " in ")) {
		*costs = truth_costs(&round->truth, take_function(text), WHOLE);
		kind = CLAIM_OF_FUNCTION;
	}
	return kind;
}

/* Reads "instructions ... rose ...; the limit is ...", and returns whether that is truly over. */
static bool read_result(const struct round *round, struct str text)
{
	struct costs costs;
	claim(round, CLAIM_REPORT, skip_past(&text, "instructions"));
	enum claim kind = take_subject(round, &text, &costs);
	claim(round, kind, change_holds(text, costs));
	claim(round, CLAIM_REPORT, skip_past(&text, "; the limit ") && skip_past(&text, "is "));
	struct allowance limit = take_allowance(&text);
	int64_t amount = allowed(limit, costs.base);
	if (str_eat(&text, ", which allows "))
		claim(round, CLAIM_ALLOWS,
		      str_eat(&text, "at most ")    ? amount <= take_number(&text)
		      : str_eat(&text, "at least ") ? amount >= take_number(&text)
		                                    : amount == take_number(&text));
	return is_over(limit, costs);
}

static bool has_function_over(const struct round *round, enum scope scope)
{
	for (int f = 0; f < FUNCTIONS; f++)
		if (is_over(round->for_function,
		            truth_costs(&round->truth, round->selected & 1U << f, scope)))
			return true;
	return false;
}

static void read_pass(const struct round *round, struct str text)
{
	if (str_has(text, "Cgdelta-Accept")) {
		claim(round, CLAIM_PASS_ACCEPTED,
		      round->accepted.is_given &&
		              !is_over(round->accepted, judged_total(round, WHOLE)));
		if (str_starts(text, "the change is over"))
			claim(round, CLAIM_SURELY_OVER,
			      has_function_over(round, LISTED) ||
			              is_over(round->for_total, judged_total(round, LISTED)));
		return;
	}
	if (round->for_total.is_given)
		claim(round, CLAIM_PASS_TOTAL,
		      !read_result(round, text) &&
		              !is_over(round->for_total, judged_total(round, WHOLE)));
	if (round->for_function.is_given)
		claim(round, CLAIM_PASS_FUNCTIONS,
		      !has_function_over(round,
		                         str_has(text, "listed function's") ? LISTED : WHOLE));
}

static void read_inconclusive(const struct round *round, struct str text)
{
	claim(round, CLAIM_INCONCLUSIVE,
	      round->truth.is_cg_diff || total_less(round, EVERY_FUNCTION, AS_PRINTED).base > 0 ||
	              total_less(round, EVERY_FUNCTION, AS_PRINTED).cand > 0 ||
	              str_has(text, "=function-gone") || str_has(text, "=candidate-tiny"));
	if (str_starts(text, "instructions"))
		read_result(round, text);
}

/* Nothing bounds what a cg_diff omits of the functions that --only selects. */
static void read_proposal(const struct round *round, struct str text)
{
	struct costs costs = judged_total(round, round->truth.is_cg_diff ? LISTED : WHOLE);
	text = str_tail(text, str_span_back(text, is_not_blank));
	double size = strtod(text.ptr, NULL);
	claim(round, CLAIM_PROPOSAL,
	      (double)costs.delta <=
	              (str_ends(text, "%") ? size * (double)costs.base / 100 : size) + 1e-6);
}

static void read_line(struct round *round, struct str text)
{
	if (text.len == 0 || str_starts(str_trim(text), "delta "))
		round->headings = text;
	else if (round->headings.len > 0)
		read_table_line(round);
	else if (str_eat(&text, "Ir: "))
		read_title(round, text);
	else if (str_eat(&text, "by package: "))
		read_packages(round, text);
	else if (str_eat(&text, "PASS: "))
		read_pass(round, text);
	else if (str_eat(&text, "INCONCLUSIVE: "))
		read_inconclusive(round, text);
	else if (str_eat(&text, "FAIL: ") || str_eat(&text, "over: "))
		claim(round, CLAIM_FAIL,
		      read_result(round, text) &&
		              (!round->accepted.is_given ||
		               is_over(round->accepted, judged_total(round, LISTED))));
	else if (str_eat(&text, "accepted: "))
		read_result(round, text);
	else if (str_starts(str_trim(text), "Cgdelta-Accept: "))
		read_proposal(round, text);
	else
		read_remark(round, text);
}

/* Half of the counts are at the true change or just under it, where a slip would show. */
static struct allowance add_allowance(struct buf *out, const char *before, int64_t change,
                                      bool has_base)
{
	struct allowance allowance = {true};
	if (has_base && truth_random(2) == 0)
		allowance.percent = 1 + truth_random(1U << truth_random(7));
	if (allowance.percent == 0 || truth_random(3) == 0)
		allowance.count = change > 0 && truth_random(2) == 0
		                          ? change - truth_random(2)
		                          : truth_random(1U << truth_random(14));
	buf_add_text(out, before);
	if (allowance.percent > 0)
		buf_printf(out, "%" PRId64 "%%%s", allowance.percent,
		           allowance.count > 0 ? "+" : "");
	if (allowance.percent == 0 || allowance.count > 0)
		buf_printf(out, "%" PRId64, allowance.count);
	return allowance;
}

static void choose_options(struct round *round)
{
	static const char *const views[] = {"", " --all", " --top=1", " --top=3",
	                                    " --min-delta=50"};
	struct buf *options = &round->options;
	buf_printf(options, " --no-renames%s", views[truth_random(LENGTH(views))]);
	round->selected = EVERY_FUNCTION;
	if (truth_random(4) == 0) {
		buf_add_text(options, " --ignore=::f[1-4]$");
		round->selected &= ~0x1eU;
	}
	if (truth_random(4) == 0 && (round->listed & round->selected & 0xff) != 0) {
		buf_add_text(options, " --only=::f[0-7]$");
		round->selected &= 0xff;
		round->has_only = true;
	}
	bool has_sides = !round->truth.is_cg_diff, has_base = has_sides || truth_random(2) == 0;
	if (has_base && !has_sides)
		buf_printf(options, " --base-total=%" PRId64, true_total(round).base);
	int64_t change = judged_total(round, WHOLE).delta;
	uint32_t limits = 1 + truth_random(3);
	if (limits != 1)
		round->for_total = add_allowance(options, " --fail-above=", change, has_base);
	if (limits != 2)
		round->for_function = add_allowance(
		        options, " --fail-function-above=", listed_movement(round).up, has_sides);
	buf_add_text(&round->commit, "Change things\n\n");
	if (truth_random(3) == 0)
		round->accepted =
		        add_allowance(&round->commit,
		                      has_sides ? "Cgdelta-Accept: cand " : "Cgdelta-Accept: base ",
		                      change, has_base);
}

static void play_round(void)
{
	struct round round = {0};
	round.options.arena = round.commit.arena = &round.arena;
	round.truth = truth_make(&round.arena);
	round.listed = truth_listed_functions(&round.truth);
	choose_options(&round);
	struct trial *trial =
	        trial_run_accepting(round.truth.inputs[BASE], round.truth.inputs[CAND],
	                            buf_str(&round.commit), buf_terminated(&round.options));
	round.report = str_from(buf_terminated(&trial->report));
	round.line = STR("");
	claim(&round, CLAIM_REPORT, trial->has_report);
	read_ranges(&round, trial->analysis.report.diff.rows);
	for (struct str rest = round.report; rest.len > 0;) {
		round.line = str_next_field(&rest, '\n');
		read_line(&round, round.line);
	}
	for (size_t i = 0; i < trial->diag.warnings.len; i++) {
		round.line = trial->diag.warnings.at[i].message;
		if (str_starts(round.line, "instructions"))
			read_result(&round, round.line);
	}
	trial_free(trial);
	arena_free(&round.arena);
}

void test_sentences(void)
{
	static const char *const words[] = {CLAIMS(AS_WORDS)};
	for (int i = 0; i < ROUNDS; i++)
		play_round();
	for (size_t i = 0; i < CLAIM_KINDS; i++)
		check(tallies[i].made > 0 && tallies[i].untrue == 0, "%s (%zu of %zu times)",
		      words[i], tallies[i].made - tallies[i].untrue, tallies[i].made);
}
