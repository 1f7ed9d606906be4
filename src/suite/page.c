/* Puts a suite's report together from its summary and the sections that wait in the spool. */
#include "report/json_writer.h"
#include "summary.h"

void page_choose_details(struct page *page, size_t budget)
{
	enum {
		WORST_FEW = 3
	};
	const struct suite *suite = page->suite;
	for (const struct benchmark *each = suite->benchmarks.at;
	     each != VEC_END(suite->benchmarks); each++) {
		size_t bytes = each->sections[page->index].bytes;
		bool is_wanted =
		        each->is_always_detailed ||
		        (suite->failed > 0
		                 ? each->outcome == OUTCOME_FAIL
		                 : page->detailed.len < WORST_FEW &&
		                           (suite->in_doubt > 0
		                                    ? each->outcome == OUTCOME_INCONCLUSIVE
		                                    : each->changed > 0 && !each->is_noise &&
		                                              (!each->is_slight ||
		                                               suite->view->all ||
		                                               suite->benchmarks.len == 1)));
		page->undetailed_failures += bytes > budget && each->outcome == OUTCOME_FAIL;
		if (is_wanted && bytes <= budget) {
			VEC_PUSH(suite->diag->arena, page->detailed, each);
			budget -= bytes;
		}
	}
}

static void detail_all(struct page *page)
{
	for (size_t i = 0; i < page->suite->benchmarks.len; i++)
		VEC_PUSH(page->suite->diag->arena, page->detailed, &page->suite->benchmarks.at[i]);
}

void page_as_text(struct page *page)
{
	page_choose_details(page, SIZE_MAX);
	struct arena arena = {0};
	struct document doc = describe_suite(&arena, page->suite, &page->additions, SIZE_MAX,
	                                     page->suite->view->all);
	text_body(&page->head, &doc, page->style);
	text_ending(&page->tail, &doc, page->style);
	arena_free(&arena);
}

void page_as_json(struct page *page)
{
	const struct suite *suite = page->suite;
	struct buf *out = &page->tail;
	detail_all(page);
	page->separator = ",\n";
	json_begin(&page->head, "suite", suite->outcome, &suite->doubts, &suite->waived);
	buf_add_text(json_field(&page->head, "benchmarks"), "[\n");
	buf_add_text(out, "\n  ]");
	json_put_names(json_field(out, "added"), &suite->added);
	json_put_names(json_field(out, "removed"), &suite->removed);
	json_put_names(json_field(out, "skipped"), &suite->skipped);
	json_put_percent(json_field(out, "geomean_percent"), suite->has_geomean,
	                 suite->geomean_percent);
	buf_add(out, buf_str(&page->fields));
	json_end(out, suite->diag);
	buf_add_byte(out, '\n');
}

void page_as_csv(struct page *page)
{
	detail_all(page);
	buf_printf(&page->head, "benchmark,%s", page->csv_header);
}

bool page_next(struct page *page, struct str *piece)
{
	size_t taken = page->pieces_taken++;
	/* The head's buffer serves every section. Running out of memory must leave no partial
	 * report. */
	for (size_t i = 0; taken == 0 && i < page->detailed.len; i++)
		buf_reserve(&page->head, page->detailed.at[i]->sections[page->index].bytes +
		                                 strlen(page->separator));
	if (taken > 0 && taken <= page->detailed.len) {
		const struct benchmark *benchmark = page->detailed.at[taken - 1];
		buf_set(&page->head, str_from(taken > 1 ? page->separator : ""));
		if (!spool_read(&page->suite->spool, benchmark->sections[page->index].at,
		                benchmark->sections[page->index].bytes, &page->head,
		                page->suite->diag))
			return false;
	}
	*piece = buf_str(taken <= page->detailed.len ? &page->head : &page->tail);
	return taken <= page->detailed.len + 1;
}
