/* A file cut at any byte gives an error, a warning, or a report that claims nothing false. */
#include "check.h"

/* Against the whole file, nothing truly changed: every range must allow that. */
static bool claims_a_change(const struct diff *diff)
{
	return diff->surely_changed > 0 || diff->compared->total.delta != 0;
}

/* A diff's rows are taken as they stand, so each must be a true row of the whole file. */
static bool misquotes_the_diff(const struct trial *cut, const struct trial *whole, struct str text)
{
	const struct view *view = &cut->analysis.report.view;
	for (size_t i = 0; i < view->rows.len; i++) {
		const struct row *row = trial_row(whole, view->rows.at[i]->name.ptr);
		/*
		 * A last name that lost its end cannot be told from one that only lost its newline.
		 */
		bool is_last = str_last(text) != '\n' && row == NULL;
		if (!is_last && !str_starts(view->rows.at[i]->name, UNKNOWN_TEXT) &&
		    (row == NULL || row->delta != view->rows.at[i]->delta))
			return true;
	}
	return cut->analysis.report.diff.compared->total.delta !=
	       whole->analysis.report.diff.compared->total.delta;
}

/* Some writers state no total, so nothing shows a cut that falls between two lines. */
static void test_file(const char *name, bool can_end_at_any_line)
{
	struct buf path = text_new();
	buf_printf(&path, "testdata/dialects/%s", name);
	struct str text = file_text(buf_terminated(&path));
	bool is_diff = strstr(name, "diff") != NULL;
	const char *options = is_diff ? "-a --by location" : "-a";
	struct trial *whole = trial_run(text, is_diff ? (struct str){0} : text, options);
	size_t size = 0;
	for (bool is_wrong = false; !is_wrong && size < text.len; size += !is_wrong) {
		struct str part = str_head(text, size);
		struct trial *trial =
		        trial_run(is_diff ? part : text, is_diff ? (struct str){0} : part, options);
		if (trial->has_report && trial->diag.warnings.len == 0 &&
		    !(can_end_at_any_line && str_last(part) == '\n'))
			is_wrong = is_diff ? misquotes_the_diff(trial, whole, part)
			                   : claims_a_change(&trial->analysis.report.diff);
		trial_free(trial);
	}
	check(whole->has_report && size == text.len, "%s can be cut at each of %zu bytes", name,
	      size);
	trial_free(whole);
}

void test_cuts(void)
{
	static const char *const checkable[] = {
	        "callgrind-3.19-base.out",
	        "callgrind-3.19-base-combined-dumps.out",
	        "cachegrind-3.27-base.out",
	        "cg_diff-3.27.out",
	        "xdebug-3.2.out",
	        "callgrind_annotate-3.19-base-threshold100.txt",
	        "callgrind_annotate-3.19-base-tree-both.txt",
	        "callgrind_annotate-3.19-cpp-base.txt",
	        "cg_annotate-3.19-base-nopercs.txt",
	        "cg_annotate-3.19-of-cg_diff-sim.txt",
	        "cg_annotate-3.27-base-nopercs.txt",
	        "cg_annotate-3.27-diff.txt",
	};
	static const char *const without_totals[] = {"gperftools-2.10.out", "pprof-go1.19.out",
	                                             "pyprof2calltree-1.4.5.out",
	                                             "ruby-prof-1.4.5.out"};
	for (size_t i = 0; i < LENGTH(checkable); i++)
		test_file(checkable[i], false);
	for (size_t i = 0; i < LENGTH(without_totals); i++)
		test_file(without_totals[i], true);
}
