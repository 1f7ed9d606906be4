/* The sentences on causes, and on cost that only moved. */
#include "writer.h"

static void say_inlining(struct writer *writer, const struct inlining *inlining)
{
	say_function(writer, inlining->callee->name, inlining->callee->owner);
	say(writer, " is %s inlined into ", inlining->is_inlined ? "now" : "no longer");
	say_function(writer, inlining->caller->name, inlining->caller->owner);
	if (inlining->callers > 1)
		say(writer, " and %zu more", inlining->callers - 1);
	say(writer, ", for a net of %s", delta_text(inlining->net).text);
}

static void say_callee(struct writer *writer, const struct share *callee)
{
	int64_t calls = change(callee->calls);
	if (calls == 0)
		say(writer, "; %s work for ", callee->delta > 0 ? "more" : "less");
	else if (callee->calls[BASE] == 0 || callee->calls[CAND] == 0)
		say(writer, "; %s calls ", calls > 0 ? "now" : "no longer");
	else
		say(writer, "; %s %s call%s to ", count_text(count_abs(calls)).text,
		    calls > 0 ? "more" : "fewer", count_abs(calls) == 1 ? "" : "s");
	say_function(writer, callee->function->name, callee->function->owner);
	say(writer, " %s", delta_text(callee->delta).text);
}

static bool is_main(struct str name)
{
	return str_is(name, "main") || str_ends(name, "::main") || str_is(name, "{main}");
}

static void add_path(struct writer *writer, const struct cause *cause)
{
	enum {
		NEAREST = 3
	};
	/* What comes before main is the same in every program. */
	size_t first = 0;
	size_t end = cause->path.len - 1;
	for (size_t i = 0; i <= end; i++)
		first = is_main(cause->path.at[i]->name) ? i : first;
	if (first == end)
		return;
	say_begin(writer, SECTION_CAUSES, BLOCK_PATH, NULL);
	for (size_t i = first; i < end; i++) {
		say(writer, i == first ? "via " : " > ");
		if (i > first && end - i > NEAREST + 1) {
			say(writer, "(%s more) > ", count_text((int64_t)(end - i - NEAREST)).text);
			i = end - NEAREST;
		}
		say_span(writer, SPAN_NAME, cause->path.at[i]->name);
	}
	if (cause->has_other_paths)
		say(writer, ", among others");
}

static void add_cause(struct writer *writer, const struct cause *cause)
{
	bool is_own = cause->self == cause->delta;
	say_begin(writer, SECTION_CAUSES, BLOCK_CAUSE, "cause");
	if (cause->inlining != NULL) {
		say_inlining(writer, cause->inlining);
	} else {
		say_function(writer, cause->function->name, cause->function->owner);
		say(writer, " %s%s", delta_text(cause->delta).text,
		    is_own ? " in its own code" : " with its callees");
	}
	if (cause->inlining == NULL && !is_own) {
		say_begin(writer, SECTION_CAUSES, BLOCK_DETAIL, NULL);
		say(writer, "own code %s", delta_text(cause->self).text);
		for (size_t i = 0; i < cause->callees.len; i++)
			say_callee(writer, &cause->callees.at[i]);
	}
	add_path(writer, cause);
}

static bool is_a_cause(const struct causes *causes, const struct inlining *inlining)
{
	for (size_t i = 0; i < causes->list.len; i++)
		if (causes->list.at[i].inlining == inlining)
			return true;
	return false;
}

void say_causes(struct writer *writer, const struct causes *causes)
{
	enum {
		MOST_MOVES = 5
	};
	for (size_t i = 0; i < causes->list.len; i++)
		add_cause(writer, &causes->list.at[i]);
	for (size_t i = 0; i < causes->inlinings.len && i < MOST_MOVES; i++) {
		if (!is_a_cause(causes, &causes->inlinings.at[i])) {
			say_begin(writer, SECTION_CAUSES, BLOCK_MOVED, "moved");
			say_inlining(writer, &causes->inlinings.at[i]);
		}
	}
	if (causes->is_diffuse) {
		say_begin(writer, SECTION_CAUSES, BLOCK_HINT, NULL);
		say(writer,
		    "No one function is behind this change; --inclusive shows how it is spread.");
	}
}
