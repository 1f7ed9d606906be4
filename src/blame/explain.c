/*
 * --explain: finds the function that the user means, and splits its change among its callers, and
 * among itself and its callees. These figures are sums of recorded costs; nothing is inferred.
 */
#include "blame/explain.h"
#include "base/escape.h"
#include "profile/shorten.h"

static int compare_shares(const void *left, const void *right)
{
	const struct call_share *a = left;
	const struct call_share *b = right;
	if (count_abs(a->delta) != count_abs(b->delta))
		return ORDER(count_abs(b->delta), count_abs(a->delta));
	int order = str_compare(a->function->name, b->function->name);
	return order != 0 ? order : str_compare(a->function->owner, b->function->owner);
}

/* Leaves in *rest what the shares do not account for. */
static call_share_list collect(struct arena *arena, const struct graph *graph, uint32_t node,
                               bool of_callers, int64_t *rest)
{
	struct tuples seen = {.arena = arena, .width = 1};
	call_share_list shares = {0};
	for (const struct edge *edge = of_callers ? graph->nodes[node].first.in
	                                          : graph->nodes[node].first.out;
	     edge != NULL; edge = of_callers ? edge->next.in : edge->next.out) {
		if (edge->caller == edge->callee || (of_callers && edge->to_nested))
			continue;
		uint32_t other = of_callers ? edge->caller : edge->callee;
		uint32_t at = tuples_add(&seen, &other);
		if (at >= shares.len)
			VEC_PUSH(arena, shares,
			         (struct call_share){
			                 .function = &graph->matching->functions.at[other]});
		struct call_share *share = &shares.at[at];
		share->delta = count_add_clamped(share->delta, change(edge->cost));
		for (enum side side = BASE; side < SIDES; side++)
			share->calls[side] =
			        count_add_clamped(share->calls[side], edge->count[side]);
		*rest = count_minus(*rest, change(edge->cost));
	}
	return shares;
}

/*
 * In f -> g -> f, the call to g includes the inner f, whose cost is also in f's own. If only one
 * callee leads back like that, the overlap is taken out of it.
 */
static void remove_overlap(const struct graph *graph, uint32_t node, struct explanation *result)
{
	struct call_share *way_back = NULL;
	for (size_t i = 0; i < result->callees.len; i++) {
		struct call_share *share = &result->callees.at[i];
		if (graph->nodes[share->function - graph->matching->functions.at].component !=
		    graph->nodes[node].component)
			continue;
		if (way_back != NULL)
			return; /* nothing says how much went by which */
		way_back = share;
	}
	if (way_back != NULL) {
		way_back->delta = count_plus(way_back->delta, result->callees_rest);
		result->callees_rest = 0;
	}
}

static struct explanation explain_function(struct arena *arena, const struct graph *graph,
                                           uint32_t function)
{
	const struct node *node = &graph->nodes[function];
	struct explanation result = {.has_call_counts = graph_shows_calls(graph),
	                             .function = &graph->matching->functions.at[function],
	                             .delta = change(node->inclusive),
	                             .self = change(node->self)};
	result.callers_rest = result.delta;
	result.callers = collect(arena, graph, function, true, &result.callers_rest);
	result.callees_rest = count_minus(result.delta, result.self);
	result.callees = collect(arena, graph, function, false, &result.callees_rest);
	remove_overlap(graph, function, &result);
	sort(result.callers.at, result.callers.len, sizeof(struct call_share), compare_shares);
	sort(result.callees.at, result.callees.len, sizeof(struct call_share), compare_shares);
	return result;
}

/* From the best fit to the worst. */
enum fit {
	WHOLE_NAME,
	AS_PRINTED,
	PART,
	NO_FIT
};

/* A name that was copied from a narrow table has ".." where it lost something. */
static enum fit fit(struct str name, const char *wanted, struct buf *piece)
{
	if (str_is(name, wanted))
		return WHOLE_NAME;
	for (struct str rest = str_from(wanted); rest.len > 0;) {
		buf_set(piece, str_head(rest, str_find(rest, "..")));
		rest = str_skip(rest, piece->len + 2);
		size_t at = piece->len > 0 ? str_find(name, buf_terminated(piece)) : 0;
		if (at == NOT_FOUND)
			return NO_FIT;
		name = str_skip(name, at + piece->len);
	}
	return PART;
}

static struct str full_name(const struct function *function, struct buf *buffer)
{
	buf_set(buffer, function->name);
	if (function->owner.len > 0)
		buf_printf(buffer, " (%s)", function->owner.ptr);
	return buf_str(buffer);
}

/*
 * A row ends "NAME [MARK] (OWNER) (was OLD)", or with "(renamed)". All but the name may be missing.
 */
struct printed {
	struct str name, mark, owner, was;
	bool is_renamed;
};

/* A name can end in brackets of its own, so each way to read the text is kept. */
struct request {
	const char *text;
	VEC(struct printed) readings;
	struct buf scratch[2];
};

/* Takes a last " (...)" or " [...]" off the text, and returns what is inside. */
static struct str take_suffix(struct str *text, char open, char close)
{
	size_t depth = 0;
	for (size_t at = text->len; str_last(*text) == close && at-- > 2;) {
		depth += text->ptr[at] == close;
		depth -= text->ptr[at] == open;
		if (depth > 0)
			continue;
		if (text->ptr[at - 1] != ' ')
			break;
		struct str inside = str_slice(*text, at + 1, text->len - 1);
		*text = str_head(*text, at - 1);
		return inside;
	}
	return STR("");
}

static struct request read_request(struct arena *arena, const char *text)
{
	struct request request = {.text = text, .scratch = {{.arena = arena}, {.arena = arena}}};
	struct printed printed = {.name = str_trim(str_from(text))};
	VEC_PUSH(arena, request.readings, printed);
	size_t was = str_find(printed.name, " (was ");
	if (was != NOT_FOUND && str_chop(&printed.name, ")")) {
		printed.was = str_skip(printed.name, was + strlen(" (was "));
		printed.name = str_head(printed.name, was);
	}
	printed.is_renamed = printed.was.len > 0 || str_chop(&printed.name, " (renamed)");
	if (printed.is_renamed)
		VEC_PUSH(arena, request.readings, printed);
	printed.owner = take_suffix(&printed.name, '(', ')');
	if (printed.owner.len > 0)
		VEC_PUSH(arena, request.readings, printed);
	printed.mark = take_suffix(&printed.name, '[', ']');
	if (printed.mark.len > 0)
		VEC_PUSH(arena, request.readings, printed);
	return request;
}

/* A report escapes a name before it shortens it, and for some outputs all that is not ASCII. */
static bool is_printed_as(struct str name, struct str printed, struct buf *scratch)
{
	if (shortens_to(name, printed))
		return true;
	for (int is_ascii = 0; is_ascii <= 1; is_ascii++) {
		scratch->len = 0;
		(is_ascii ? escape_to_ascii : escape_text)(scratch, name);
		if (scratch->len != name.len && shortens_to(buf_str(scratch), printed))
			return true;
	}
	return false;
}

/* The first reading that the function fits, or NULL. A mark is judged later. */
static const struct printed *find_reading(const struct function *function, struct request *request)
{
	struct buf *scratch = &request->scratch[0];
	for (size_t i = 0; i < request->readings.len; i++) {
		const struct printed *printed = &request->readings.at[i];
		if (printed->name.len > 0 && (!printed->is_renamed || function->was.len > 0) &&
		    is_printed_as(function->name, printed->name, scratch) &&
		    (printed->owner.len == 0 ||
		     is_printed_as(function->owner, printed->owner, scratch)) &&
		    (printed->was.len == 0 || is_printed_as(function->was, printed->was, scratch)))
			return printed;
	}
	return NULL;
}

static enum fit function_fit(const struct function *function, struct request *request)
{
	const struct str names[] = {function->name, full_name(function, &request->scratch[0]),
	                            function->was};
	enum fit best = NO_FIT;
	for (size_t i = 0; i < LENGTH(names); i++) {
		enum fit this = names[i].len > 0
		                        ? fit(names[i], request->text, &request->scratch[1])
		                        : NO_FIT;
		best = this < best ? this : best;
	}
	return best > AS_PRINTED && find_reading(function, request) != NULL ? AS_PRINTED : best;
}

struct candidate {
	const struct function *function;
	int64_t size;
};

typedef VEC(struct candidate) candidate_list;

static int compare_candidates(const void *left, const void *right)
{
	const struct candidate *a = left;
	const struct candidate *b = right;
	return a->size != b->size ? ORDER(b->size, a->size) : ORDER(a->function, b->function);
}

/* Those that the request's mark, if it has one, can have been made for. */
static candidate_list with_mark(struct arena *arena, candidate_list found, struct request *request)
{
	enum {
		MAX_RIVALS = 64 /* of those that changed most, which a table shows */
	};
	candidate_list marked = {0};
	for (size_t i = 0; i < found.len; i++) {
		const struct function *function = found.at[i].function;
		struct str mark = find_reading(function, request)->mark;
		bool fits = mark.len == 0 || found.len == 1;
		for (size_t j = 0; j < found.len && j < MAX_RIVALS && !fits; j++)
			fits = shorten_mark_fits(function->name, found.at[j].function->name, mark);
		if (fits)
			VEC_PUSH(arena, marked, found.at[i]);
	}
	return marked;
}

static bool refuse(candidate_list found, struct request *request, struct diag *diag)
{
	enum {
		LISTED = 8,
		SHOWN_BYTES = 120
	};
	struct buf names = {.arena = diag->arena};
	for (size_t i = 0; i < found.len && i < LISTED; i++) {
		struct str name = full_name(found.at[i].function, &request->scratch[0]);
		buf_printf(&names, "%s'%.*s%s'", i > 0 ? ", " : "",
		           STR_ARG(str_head(name, SHOWN_BYTES)),
		           name.len > SHOWN_BYTES ? ".." : "");
	}
	if (found.len == 0)
		return fail(diag, "--explain '%s': no function has that in its name",
		            request->text);
	return fail(diag,
	            "--explain '%s' matches %zu functions; say which (those that changed most "
	            "come first): %s%s",
	            request->text, found.len, buf_terminated(&names),
	            found.len > LISTED ? ", ..." : "");
}

bool explain(const struct diff *diff, const char *wanted, struct diag *diag,
             struct explanation *explanation)
{
	if (!diff_require_graph(diff, "--explain", diag))
		return false;
	const struct graph *graph = diff->graph;
	const struct function *functions = graph->matching->functions.at;
	struct request request = read_request(diag->arena, wanted);
	candidate_list found = {0};
	enum fit best = PART;
	for (uint32_t i = 0; i < graph->node_count; i++) {
		enum fit this = function_fit(&functions[i], &request);
		const struct node *node = &graph->nodes[i];
		if (this < best)
			found.len = 0;
		best = this < best ? this : best;
		if (this == best)
			VEC_PUSH(diag->arena, found,
			         (struct candidate){
			                 &functions[i],
			                 count_abs(change(best == AS_PRINTED ? node->self
			                                                     : node->inclusive))});
	}
	sort(found.at, found.len, sizeof *found.at, compare_candidates);
	if (best == AS_PRINTED)
		found = with_mark(diag->arena, found, &request);
	/*
	 * A table tells apart only the rows that it shows, and those are the ones that changed
	 * most. Only text with a gap in it is surely from a table: "read" may mean any function so
	 * named.
	 */
	bool is_top_row = best == AS_PRINTED && found.len > 1 && strstr(wanted, "..") != NULL &&
	                  found.at[0].size > found.at[1].size;
	if (found.len != 1 && !is_top_row)
		return refuse(found, &request, diag);
	*explanation =
	        explain_function(diag->arena, graph, (uint32_t)(found.at[0].function - functions));
	return true;
}
