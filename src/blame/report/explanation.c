/* --explain, as two tables and as JSON. */
#include "blame/report.h"
#include "report/json_writer.h"

static void add_delta(struct table *table, enum line_kind kind, struct str label, int64_t delta)
{
	table_add_line(table, kind, label,
	               (struct line){.cells[COLUMN_DELTA] = {CELL_DELTA, .count = delta}});
}

static struct table table_of_shares(struct arena *arena, const struct explanation *explanation,
                                    const char *name_heading)
{
	struct table table = {
	        arena, {"delta", NULL, NULL, "base calls", "cand calls"}, name_heading};
	if (!explanation->has_call_counts)
		table.headings[COLUMN_BASE] = table.headings[COLUMN_CAND] = NULL;
	return table;
}

static void add_shares(struct table *table, const call_share_list *shares, int64_t rest,
                       struct str rest_label, int64_t total)
{
	enum {
		SHOWN = 12
	};
	size_t shown = 0;
	int64_t others = 0;
	for (size_t i = 0; i < shares->len; i++) {
		const struct call_share *share = &shares->at[i];
		if (shown == SHOWN || (share->delta == 0 && change(share->calls) == 0)) {
			others = count_plus(others, share->delta);
			continue;
		}
		shown++;
		struct line line = table_line_of(
		        (struct sums){1, {share->calls[BASE], share->calls[CAND]}, share->delta});
		line.owner = share->function->owner;
		line.size = (double)share->delta;
		table_add_line(table, LINE_ROW, share->function->name, line);
	}
	if (shown < shares->len)
		add_delta(table, LINE_SUM, table_counted_label(table, shares->len - shown, "more"),
		          others);
	if (rest != 0)
		add_delta(table, LINE_SUM, rest_label, rest);
	add_delta(table, LINE_TOTAL, STR("total"), total);
}

void explanation_describe(struct document *doc, const struct explanation *explanation)
{
	doc_begin(doc, SECTION_ROWS, BLOCK_SUBJECT, NULL);
	doc_function(doc, explanation->function->name, explanation->function->owner);
	doc_words(doc, " %s with its callees",
	          delta_each_text(explanation->delta, doc->iterations).text);

	struct table callers = table_of_shares(doc->arena, explanation, "caller");
	add_shares(&callers, &explanation->callers, explanation->callers_rest,
	           STR("(from no one caller)"), explanation->delta);
	doc_table(doc, callers);

	struct table callees = table_of_shares(doc->arena, explanation, "callee");
	add_delta(&callees, LINE_SUM, STR("(its own code)"), explanation->self);
	add_shares(&callees, &explanation->callees, explanation->callees_rest,
	           STR("(counted twice in a cycle)"), explanation->delta);
	doc_table(doc, callees);
}

static void put_shares(struct buf *out, const call_share_list *shares)
{
	buf_add_text(out, "[");
	for (size_t i = 0; i < shares->len; i++) {
		json_open_item(out);
		json_add_function(out, shares->at[i].function->name, shares->at[i].function->owner);
		json_put_count(json_key(out, "delta"), shares->at[i].delta);
		json_add_calls(out, shares->at[i].calls);
		buf_add_text(out, "}");
	}
	json_close_list(out);
}

void explanation_json(struct buf *out, const struct explanation *explanation)
{
	buf_add_text(json_field(out, "explain"), "{");
	json_add_function(out, explanation->function->name, explanation->function->owner);
	json_put_count(json_key(out, "delta"), explanation->delta);
	json_put_count(json_key(out, "self"), explanation->self);
	json_put_count(json_key(out, "overlap"), -explanation->callees_rest);
	put_shares(json_key(out, "callers"), &explanation->callers);
	put_shares(json_key(out, "callees"), &explanation->callees);
	buf_add_text(out, "}");
}
