/* The sentences on a finding's edits, each with a few of its lines, and on what none explains. */
#include "sentences.h"

/* The first edit of all gets more lines than the others, so that everything fits a screen. */
enum {
	MOST_EDITS = 4,
	FEWEST_EDITS = 2,
	MOST_LINES = 7,
	FEWEST_LINES = 2,
	MOST_INDENT = 8,
	MOST_IDLE_EDITS = 1000 /* that are counted, as each has to be read */
};

static void add_lines(struct document *doc, str_list lines, const char *mark, size_t room)
{
	size_t margin = SIZE_MAX;
	for (size_t i = 0; i < lines.len && i < room; i++) {
		size_t indent = str_span(lines.at[i], is_blank);
		margin = indent < margin ? indent : margin;
		struct buf line = {.arena = doc->arena};
		buf_add_text(&line, mark);
		buf_repeat(&line, " ",
		           indent - margin < MOST_INDENT ? indent - margin : MOST_INDENT);
		buf_add(&line, str_skip(lines.at[i], indent));
		doc_begin(doc, SECTION_CAUSES, BLOCK_SOURCE, NULL);
		doc_span(doc, SPAN_SOURCE, buf_str(&line));
	}
}

static void add_source(struct document *doc, const struct patch *patch, uint32_t edit, size_t room)
{
	str_list removed = edit_code_lines(doc->arena, patch, &patch->edits.at[edit], BASE);
	str_list added = edit_code_lines(doc->arena, patch, &patch->edits.at[edit], CAND);
	size_t for_removed = added.len > room - room / 2 ? room / 2 : room - added.len;
	for_removed = removed.len < for_removed ? removed.len : for_removed;
	add_lines(doc, removed, "- ", for_removed);
	add_lines(doc, added, "+ ", room - for_removed);
	if (removed.len + added.len <= room)
		return;
	size_t more = removed.len + added.len - room;
	doc_begin(doc, SECTION_CAUSES, BLOCK_SOURCE, NULL);
	doc_words(doc, "(%s more line%s)", count_text((int64_t)more).text, plural(more));
}

void describe_place(struct document *doc, struct edit_place place)
{
	struct buf text = {.arena = doc->arena};
	buf_set(&text, place.file);
	buf_printf(&text, ":%u", (unsigned)place.line);
	if (place.last_line > place.line)
		buf_printf(&text, "-%u", (unsigned)place.last_line);
	struct span span = {.kind = SPAN_TEXT,
	                    .text = buf_str(&text),
	                    .file = place.is_gone ? STR("") : place.file,
	                    .line = place.line};
	VEC_PUSH(doc->arena, doc->block->spans, span);
}

static bool has_word(struct str text, struct str word)
{
	while (text.len > 0) {
		size_t length = str_span(text, is_identifier);
		if (str_equal(str_head(text, length), word))
			return true;
		text = str_skip(text, length > 0 ? length : 1);
	}
	return false;
}

/* The function that holds the edit, if that was inlined into the one that ran; or empty. */
static struct str inlined_function(const struct edit *edit, const struct function *function)
{
	struct str name = edit_function_name(edit);
	return function == NULL || has_word(function->name, name) ? STR("") : name;
}

void describe_edits(struct document *doc, const struct patch *patch, const struct finding *finding,
                    bool is_first)
{
	size_t most = is_first ? MOST_EDITS : FEWEST_EDITS;
	for (size_t i = 0; i < finding->edits.len && i < most; i++) {
		uint32_t edit = finding->edits.at[i];
		bool has_amount = finding->is_measured && i == 0;
		doc_begin(doc, SECTION_CAUSES, has_amount ? BLOCK_CAUSE : BLOCK_DETAIL,
		          finding->is_measured && i > 0 ? "together with" : "edit");
		describe_place(doc, edit_place_of(patch, edit, edit));
		struct str name = inlined_function(&patch->edits.at[edit], finding->function);
		if (has_amount)
			doc_words(doc, " %s measured",
			          delta_each_text(finding->amount, doc->iterations).text);
		if (has_amount && name.len == 0 && finding->function != NULL)
			name = finding->function->name;
		if (name.len > 0) {
			doc_words(doc, ", in ");
			doc_span(doc, SPAN_LAST_NAME, name);
		}
		add_source(doc, patch, edit, is_first && i == 0 ? MOST_LINES : FEWEST_LINES);
	}
	if (finding->edits.len > most) {
		size_t more = finding->edits.len - most;
		doc_begin(doc, SECTION_CAUSES, BLOCK_DETAIL, NULL);
		doc_words(doc, "and %s more edit%s", count_text((int64_t)more).text, plural(more));
	}
	if (finding->shares_edits) {
		doc_begin(doc, SECTION_CAUSES, BLOCK_DETAIL, NULL);
		doc_words(doc, "an edit of another cause ran here too");
	}
}

/* A sentence for each way in which a build without an edit went wrong. */
static void add_unmeasured(struct document *doc, const struct patch *patch,
                           reverted_list reverted_builds)
{
	for (enum revert_outcome outcome = REVERT_DOES_NOT_BUILD; outcome <= REVERT_IMPLAUSIBLE;
	     outcome++) {
		size_t count = 0;
		for (const struct reverted_build *each = reverted_builds.at;
		     each != VEC_END(reverted_builds); each++) {
			if (each->outcome != outcome)
				continue;
			if (count++ == 0)
				doc_begin(doc, SECTION_CAUSES, BLOCK_MOVED, "not measured");
			doc_words(doc, "%s", count > 1 ? ", " : "");
			describe_place(doc,
			               edit_place_of(patch, each->first_edit, each->last_edit));
		}
		if (count > 0)
			doc_words(doc, " only work%s together with other edits; without %s, %s",
			          count == 1 ? "s" : "",
			          count == 1 ? "this one" : "any one of these",
			          revert_trouble(outcome));
	}
}

/* A sentence of its own, close to the findings if there are any. */
static void begin_remark(struct document *doc)
{
	bool follows = doc->sections[SECTION_CAUSES].blocks.len > 0;
	doc_begin(doc, SECTION_CAUSES, follows ? BLOCK_FOOTER : BLOCK_HINT, NULL);
}

static void add_measurements(struct document *doc, const struct blame *blame,
                             const struct report *report)
{
	size_t measured = 0, free_edits = 0;
	for (size_t i = 0; i < blame->edits.len; i++)
		measured += blame->edits.at[i].is_measured;
	for (const struct reverted_build *each = blame->reverted_builds.at;
	     each != VEC_END(blame->reverted_builds); each++)
		free_edits +=
		        each->outcome == REVERT_MEASURED && each->price == 0 ? each->edits.len : 0;
	if (measured > 0) {
		begin_remark(doc);
		doc_words(doc, "%s%s.",
		          blame->was_verified
		                  ? "A measured figure is what leaving the edit out saves"
		                  : "The patch has only one edit, so the comparison itself "
		                    "measured it",
		          report_is_noisy(report) ? ", and is as noisy as the total" : "");
	}
	/* In a suite, these are mostly the edits of other benchmarks. */
	if (free_edits > 0 && (measured == 0 || !report->is_in_suite)) {
		begin_remark(doc);
		doc_words(doc, "%s %s measured to cost nothing.",
		          count_text((int64_t)free_edits).text,
		          free_edits == 1 ? "edit was" : "edits were");
	}
}

static void add_unexplained(struct document *doc, const struct blame *blame)
{
	begin_remark(doc);
	doc_words(
	        doc, "About %s%s is not explained by %s.",
	        estimate_each_text(count_minus(blame->unexplained, blame->ignored), doc->iterations)
	                .text,
	        blame->ignored != 0 ? ", outside the ignored functions," : "",
	        blame->edits.len == 0                                        ? "any edit"
	        : blame->edits.len == 1 && blame->edits.at[0].edits.len == 1 ? "the edit above"
	                                                                     : "the edits above");
	size_t idle_edits = blame->was_verified
	                            ? 0
	                            : blame_count_idle_edits(doc->arena, blame, MOST_IDLE_EDITS);
	if (idle_edits > 0)
		doc_words(doc,
		          " %s%s edit%s never ran but might explain it, as a macro or a flag can.",
		          idle_edits == MOST_IDLE_EDITS ? "At least " : "",
		          count_text((int64_t)idle_edits).text, plural(idle_edits));
}

static void add_untried(struct document *doc, const struct blame *blame)
{
	size_t count = blame_count_untried_edits(doc->arena, blame);
	if (count == 0)
		return;
	begin_remark(doc);
	doc_words(doc, "%s %s not tried%s.", count_text((int64_t)count).text,
	          count == 1 ? "edit was" : "edits were",
	          blame->leaves_much ? "; to try more, raise --max-builds" : "");
}

static void add_empty_patch(struct document *doc, const struct diff *diff)
{
	int64_t delta = diff->compared->total.delta;
	begin_remark(doc);
	doc_words(doc, "The patch changes no line.");
	if (delta == 0 || delta == UNKNOWN || diff->other_runs.len > 0)
		return;
	begin_remark(doc);
	doc_words(doc, "So this is noise, or comes from outside the patch; --runs 5 (or --vs) "
	               "measures noise.");
}

void describe_what_is_open(struct document *doc, const struct blame *blame,
                           const struct report *report)
{
	if (blame->patch->edits.len == 0) {
		add_empty_patch(doc, &report->diff);
		return;
	}
	add_unmeasured(doc, blame->patch, blame->reverted_builds);
	add_measurements(doc, blame, report);
	bool is_measured = blame->was_verified || has_lone_edit(blame);
	if (blame->leaves_much)
		add_unexplained(doc, blame);
	if (blame->was_verified)
		add_untried(doc, blame);
	bool is_open = blame->leaves_much ||
	               (blame->edits.len > 0 && blame_has_other_edits(doc->arena, blame));
	for (size_t i = 0; i < blame->edits.len; i++)
		is_open |= blame->edits.at[i].edits.len > 1 || blame->edits.at[i].shares_edits;
	if (is_measured || !is_open)
		return;
	if (!blame->leaves_much && blame_count_idle_edits(doc->arena, blame, 1) > 0) {
		begin_remark(doc);
		doc_words(doc,
		          "An edit that never ran, such as one to a macro, could be at fault too.");
	}
	begin_remark(doc);
	doc_words(doc, "To measure each edit, %s.",
	          blame->can_verify ? "add --verify"
	                            : "build both sides with --against REV --verify");
}
