/*
 * Reads folded stacks, a line at a time, into a trie.
 *
 * Lines are long and most of each repeats the one before, since samplers sort them. So we keep the
 * last stack with the node that each of its frames led to, and look up only the frames after the
 * shared start. Each distinct text of a frame is interpreted once.
 *
 * "a;b 1 2" is either two counts, or one count for the name "b 1". A file that is given alone must
 * hold both sides, so there it is the first. In a file given as one side it is the second, unless
 * every line reads both ways: then we refuse to guess.
 */
#include <inttypes.h>

#include "../format.h"
#include "base/capacity.h"
#include "ids.h"
#include "labels.h"
#include "syntax.h"
#include "trie.h"

/* What a frame's text means. */
struct meaning {
	uint32_t places[2]; /* by whether it is the root; NONE until it is needed */
	bool is_open, is_line_number;
};

/* One frame of the last stack. */
struct stack_step {
	size_t end; /* the offset of the semicolon after it */
	uint32_t node;
};

/* The lines' counts, from which a file of single samples is known. */
struct weights {
	double lines, repeats; /* a repeat has just the stack of the line before it */
	double sum, squares;
};

/* A line of one frame that may be no stack. */
struct suspect_line {
	uint32_t node;
	double weight;
	uint64_t line;
};

struct folded {
	struct builder builder; /* for names and errors */
	struct arena *arena;
	struct trie trie;
	int64_t totals[SIDES];
	struct weights weights;
	int64_t interval;     /* Austin's microseconds between samples; or 0 */
	struct str unit;      /* what the counts measure, if the file says */
	bool awaits_duration; /* Austin began the file, and has not yet ended it */
	bool lacks_newline;   /* the last stack has none after it */
	bool has_lone_count;  /* some line does not end in two numbers */
	VEC(struct suspect_line) suspects;
	struct names texts;
	VEC(struct meaning) meanings; /* by text */
	struct label_stores label_stores;
	struct buf stack_store;
	struct buf last_stack;
	VEC(struct stack_step) steps; /* those that another stack can share */
};

static uint32_t text_id(struct folded *folded, struct str text)
{
	uint32_t id = names_add(&folded->texts, text);
	if (id == folded->meanings.len)
		VEC_PUSH(folded->arena, folded->meanings,
		         (struct meaning){{NONE, NONE},
		                          folded_is_open(text),
		                          frame_is_line_number(str_trim(text))});
	return id;
}

/* NONE after an error. */
static uint32_t learn_place(struct folded *folded, uint32_t id, bool is_root)
{
	struct builder *builder = &folded->builder;
	struct str text = names_text(&folded->texts, id);
	if (text.len > MAX_NAME_BYTES)
		BUILDER_FAIL(builder, "a name is longer than the limit of %d bytes",
		             MAX_NAME_BYTES);
	if (id >= MAX_NAMES)
		BUILDER_FAIL(builder, "more distinct names than the limit of %s",
		             count_text(MAX_NAMES).text);
	struct frame_label label = frame_label(str_trim(text), is_root, &folded->label_stores);
	name_id function = builder_name(builder, label.function);
	name_id file = builder_name(builder, label.file);
	const uint32_t key[] = {builder_name(builder, label.object), file, function};
	return builder->diag->failed ? NONE : tuples_add(&folded->trie.places, key);
}

static bool has_file(const struct trie *trie, uint32_t node)
{
	return tuples_key(&trie->places, trie->nodes.at[node].place)[1] != NAME_UNKNOWN;
}

/* The node that a frame leads to from its caller's, or NONE after an error. */
static uint32_t descend(struct folded *folded, uint32_t node, uint32_t id)
{
	struct meaning *meaning = &folded->meanings.at[id];
	bool is_root = node == NONE;
	if (meaning->is_line_number && !is_root && has_file(&folded->trie, node))
		return node;
	uint32_t *place = &meaning->places[is_root];
	if (*place == NONE)
		*place = learn_place(folded, id, is_root);
	return *place != NONE ? trie_child(&folded->trie, node, *place) : NONE;
}

/* Makes the stack the last one, and keeps only the steps that it shares with the one before. */
static void share_steps(struct folded *folded, struct str stack)
{
	size_t shared = str_common_prefix(stack, buf_str(&folded->last_stack));
	while (folded->steps.len > 0 && folded->steps.at[folded->steps.len - 1].end >= shared)
		folded->steps.len--;
	folded->last_stack.len = shared;
	buf_add(&folded->last_stack, str_skip(stack, shared));
}

/* The node of the stack's last frame, or NONE after an error. */
static uint32_t find_node(struct folded *folded, struct str stack)
{
	share_steps(folded, stack);
	struct stack_step step = {.node = NONE};
	struct str rest = stack;
	if (folded->steps.len > 0) {
		step = folded->steps.at[folded->steps.len - 1];
		rest = str_skip(stack, step.end + 1);
	}
	/* Where an open frame ends depends on what follows it, so it cannot be shared. */
	for (bool can_share = true; rest.len > 0;) {
		struct str text = str_head(rest, str_find_byte(rest, ';'));
		uint32_t id = text_id(folded, text);
		if (folded->meanings.at[id].is_open) {
			text = str_head(rest, folded_frame_length(rest));
			id = text_id(folded, text);
			can_share = false;
		}
		step = (struct stack_step){stack.len - rest.len + text.len,
		                           descend(folded, step.node, id)};
		if (step.node == NONE)
			return NONE;
		if (can_share)
			VEC_PUSH(folded->arena, folded->steps, step);
		rest = str_skip(rest, text.len + 1);
	}
	if (folded->trie.nodes.len <= MAX_FRAMES)
		return step.node;
	BUILDER_FAIL(&folded->builder, "more distinct frames than the limit of %s",
	             count_text(MAX_FRAMES).text);
	return NONE;
}

static bool refuse_line(struct folded *folded, struct str line)
{
	struct str ending = str_tail(line, 60);
	bool has_count = folded_chop_count(&line).len > 0;
	const char *problem = folded_unusable_count(line);
	if (problem == NULL && folded->lacks_newline)
		problem = "the stacks are cut short: the last line lacks a count and a newline";
	if (problem == NULL)
		problem = has_count
		                  ? "the line has one count, but those before it have two"
		                  : "the line is not a stack and a whole count, as in 'main;f 12'";
	return BUILDER_FAIL(&folded->builder, "%s; it ends '%.*s'", problem, STR_ARG(ending));
}

/* As "Error: exit code 137" and "#total 5" do. A thread's name can too, but has stacks below it. */
static bool looks_like_a_message(struct str stack)
{
	return str_find_byte(stack, ';') == NOT_FOUND &&
	       ((str_starts(stack, "#") && !str_starts(stack, "#<")) ||
	        str_last(str_next_word(&stack)) == ':');
}

static bool read_line(struct folded *folded, struct str line)
{
	struct str stack = line;
	int64_t counts[SIDES] = {0};
	for (size_t i = folded->trie.sides; i-- > 0;) {
		struct str digits = folded_chop_count(&stack);
		if (digits.len == 0)
			return refuse_line(folded, line);
		if (count_parse(digits, &counts[i]) != COUNT_OK ||
		    !count_add(&folded->totals[i], counts[i]))
			return BUILDER_FAIL(&folded->builder,
			                    "the sum of samples does not fit in 64 bits");
	}
	stack = without_austin_ids(str_trim(stack), &folded->stack_store);
	double weight = (double)counts[0];
	folded->weights.lines++;
	folded->weights.repeats += str_equal(stack, buf_str(&folded->last_stack));
	folded->weights.sum += weight;
	folded->weights.squares += weight * weight;
	/* py-spy counts the samples in which it found no frame. */
	uint32_t node = find_node(folded, stack.len > 0 ? stack : STR("[no stack]"));
	if (node != NONE && (counts[BASE] > 0 || counts[CAND] > 0) &&
	    folded->trie.nodes.at[node].parent == NONE && looks_like_a_message(stack))
		VEC_PUSH(folded->arena, folded->suspects,
		         (struct suspect_line){node, weight, folded->builder.line});
	for (size_t i = 0; node != NONE && i < folded->trie.sides; i++)
		folded->trie.costs[i].at[node] += counts[i];
	return node != NONE;
}

static void read_comment(struct folded *folded, struct str text)
{
	if (str_starts(text, "# austin: ") || str_starts(text, "# duration: "))
		folded->awaits_duration = str_starts(text, "# austin: ");
	if (folded->awaits_duration && str_eat(&text, "# interval: ") &&
	    count_parse(str_trim(text), &folded->interval) != COUNT_OK)
		folded->interval = 0;
	/* Austin counts wall time, CPU time or memory, which are not comparable. */
	if (folded->awaits_duration && folded->unit.len == 0 && str_eat(&text, "# mode: ")) {
		struct buf unit = {.arena = folded->builder.arena};
		buf_add_text(&unit, "samples (Austin's mode ");
		buf_add(&unit, str_trim(text));
		buf_add_byte(&unit, ')');
		folded->unit = buf_str(&unit);
	}
}

/* The next line that is not blank, nor a comment. False at the end, or after an error. */
static bool next_line(struct folded *folded, struct stream *stream, struct str *line)
{
	struct builder *builder = &folded->builder;
	for (size_t skipped = 0; skipped <= MAX_SKIPPED_LINES; skipped++) {
		bool has_newline = stream_take_line(stream, MAX_STACK_BYTES, line);
		builder->line++;
		if (line->len > MAX_STACK_BYTES)
			return BUILDER_FAIL(builder, "a stack is longer than the limit of %d MiB",
			                    MAX_STACK_BYTES >> 20);
		/* A byte-order mark, which each joined file may have. */
		str_eat(line, "\xef\xbb\xbf");
		struct str text = str_skip(*line, str_span(*line, is_blank));
		bool is_empty = text.len == 0 || folded_is_comment(text);
		if (is_empty)
			read_comment(folded, text);
		folded->lacks_newline |= !is_empty && !has_newline;
		if (!is_empty || !has_newline)
			return !is_empty;
	}
	return BUILDER_FAIL(builder, "more blank lines and comments than the limit of %s",
	                    count_text(MAX_SKIPPED_LINES).text);
}

static bool chop_count_with_point(struct str *line)
{
	struct str whole = *line;
	folded_chop_count(line);
	return str_has(str_skip(whole, line->len), ".");
}

/* A writer gives both counts a point or neither, so "Python 3.0 12" has a name and one count. */
static bool ends_in_two_numbers(struct str line)
{
	bool last_has_point = chop_count_with_point(&line);
	size_t length = line.len;
	bool first_has_point = chop_count_with_point(&line);
	return line.len < length && (last_has_point || !first_has_point);
}

/* Only now is it known which suspects have no stacks below them. Their numbers are no samples. */
static void drop_messages(struct folded *folded)
{
	size_t dropped = 0;
	uint64_t first_line = 0;
	for (size_t i = 0; i < folded->suspects.len; i++) {
		const struct suspect_line *suspect = &folded->suspects.at[i];
		if (folded->trie.nodes.at[suspect->node].first_child != NONE)
			continue;
		for (size_t side = 0; side < folded->trie.sides; side++)
			folded->trie.costs[side].at[suspect->node] = 0;
		folded->weights.lines--;
		folded->weights.sum -= suspect->weight;
		folded->weights.squares -= suspect->weight * suspect->weight;
		if (dropped++ == 0)
			first_line = suspect->line;
	}
	if (dropped > 0)
		warning_add(folded->builder.diag, WARN_STRAY_LINE,
		            "%s:%llu: this line looks like a message, not a stack, so its number "
		            "is not counted%s; check that the run succeeded, and keep messages out "
		            "of the file",
		            folded->builder.profile.path, (unsigned long long)first_line,
		            dropped > 1 ? " (nor are those of later lines like it)" : "");
}

static bool read_lines(struct folded *folded, struct stream *stream, bool is_alone)
{
	struct builder *builder = &folded->builder;
	struct str line;
	if (!next_line(folded, stream, &line))
		return !builder->diag->failed &&
		       fail(builder->diag, "%s: it has Austin's comments, but no stacks",
		            builder->profile.path);
	trie_start(&folded->trie, folded->arena, is_alone && ends_in_two_numbers(line) ? SIDES : 1);
	do
		folded->has_lone_count = folded->has_lone_count || !ends_in_two_numbers(line);
	while (read_line(folded, line) && next_line(folded, stream, &line));
	if (!is_alone && !folded->has_lone_count)
		fail(builder->diag,
		     "%s: every line ends in two counts, so the file holds both sides already; "
		     "give it alone",
		     builder->profile.path);
	drop_messages(folded);
	/* Nothing else would show that a count of 120 was cut to 12. */
	if (folded->lacks_newline)
		warning_add(builder->diag, WARN_MAYBE_CUT_SHORT,
		            "%s may be cut short: its last line does not end in a newline; add one "
		            "if the count is whole",
		            builder->profile.path);
	else if (folded->awaits_duration)
		warning_add(builder->diag, WARN_MAYBE_CUT_SHORT,
		            "%s may be cut short: it lacks the '# duration:' that Austin ends "
		            "with; record again, and let Austin finish",
		            builder->profile.path);
	return !builder->diag->failed;
}

/*
 * Austin writes a line for each sample, with its microseconds. Such a file often repeats a line's
 * stack, and its counts are alike. Their mean, weighted by themselves, gives the right variance.
 * Threads' lines alternate, so with Austin's header any repeat counts, and failing that, its
 * interval.
 */
static int64_t weight_of_a_sample(const struct folded *folded)
{
	enum {
		LEAST_LINES = 100,
		/* Austin repeats about one line in 5; a file that is added up has no repeats. */
		LINES_PER_REPEAT = 20
	};
	struct weights weights = folded->weights;
	int64_t interval = str_has(folded->unit, "memory") ? 0 : folded->interval;
	if (weights.sum <= 0 || weights.sum >= 1e18)
		return 0;
	double mean = weights.squares / weights.sum;
	bool has_repeats = (double)LINES_PER_REPEAT * weights.repeats >= weights.lines ||
	                   (interval > 0 && weights.lines >= 2 * (double)folded->trie.nodes.len);
	bool has_single_samples = weights.lines >= (double)LEAST_LINES && has_repeats &&
	                          mean * weights.lines <= 4 * weights.sum;
	return has_single_samples ? (int64_t)mean : interval;
}

bool folded_read(struct reader *reader, struct text *text, struct found *found)
{
	const char *path = text->stream.input->path;
	struct arena *scratch = text->arena;
	struct folded folded = {.arena = scratch,
	                        .texts.arena = scratch,
	                        .label_stores = {{.arena = scratch}, {.arena = scratch}},
	                        .stack_store.arena = scratch,
	                        .last_stack.arena = scratch};
	builder_start(&folded.builder, reader->arena, reader->diag, reader->pair->names, path);
	if (!read_lines(&folded, &text->stream, found->is_alone))
		return false;
	for (size_t i = 0; i < folded.trie.sides && !reader->diag->failed; i++) {
		struct builder builder;
		builder_start(&builder, reader->arena, reader->diag, reader->pair->names, path);
		builder.line = folded.builder.line;
		trie_build(&folded.trie, i, &builder);
		builder.profile.events.at->unit = folded.unit;
		builder.profile.sample_weight =
		        folded.trie.sides == 1 ? weight_of_a_sample(&folded) : 0;
		found->profiles[found->count++] = builder_finish(&builder);
	}
	return !reader->diag->failed;
}
