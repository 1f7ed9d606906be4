/*
 * Finds the lines that accept a regression or a removal, in any text. That text is usually commit
 * messages, which are hard to correct, so a line that cannot be read is only a warning: it accepts
 * nothing, and a later commit can say it again.
 */
#include <inttypes.h>

#include "gate/policy.h"
#include "profile/warnings.h"

#define KEY "Cgdelta-Accept:"

static struct str without_out(struct str name)
{
	str_chop(&name, ".out");
	return name;
}

/* The size is the last word, so that a name needs no quotes. */
static void add_acceptance(struct policy *policy, struct str text, const char *source,
                           struct diag *diag)
{
	struct str size = str_tail(text, str_span_back(text, is_not_blank));
	struct acceptance acceptance = {
	        .benchmark = arena_copy(diag->arena, str_trim(str_head(text, text.len - size.len))),
	        .up_to.source = source,
	        .is_removal = str_is(size, "removed")};
	str_eat(&size, "+"); /* as copied from a table */
	struct diag unheard = {.arena = diag->arena};
	if (acceptance.benchmark.len > 0 && str_find_byte(text, '\0') == NOT_FOUND &&
	    (acceptance.is_removal || limit_parse(arena_copy(diag->arena, size).ptr, KEY,
	                                          &acceptance.up_to.limit, &unheard)))
		VEC_PUSH(diag->arena, policy->acceptances, acceptance);
	else
		warning_add(
		        diag, WARN_UNUSED_ACCEPT,
		        "%s: '%.*s' accepts nothing; expected a benchmark, and then a size such as "
		        "3.1%% or the word 'removed'",
		        source, STR_ARG(text));
}

bool policy_read_acceptances(struct policy *policy, const struct input *input, struct diag *diag)
{
	struct stream stream;
	struct str line;
	policy->reads_acceptances = true;
	stream_open_text(&stream, input, diag);
	for (uint64_t number = 1, bytes = 0; policy_next_line(&stream, &bytes, &line); number++) {
		line = str_trim(line);
		bool has_key = str_equal_any_case(str_head(line, strlen(KEY)), STR(KEY));
		if (!has_key && str_has(line, KEY))
			warning_add(diag, WARN_UNUSED_ACCEPT,
			            "%s:%" PRIu64 ": accepts nothing, as " KEY
			            " does not begin the line; remove what stands before it",
			            input->path, number);
		if (!has_key)
			continue;
		const char *source = text_printf(diag->arena, "%s:%" PRIu64, input->path, number);
		add_acceptance(policy, str_trim(str_skip(line, strlen(KEY))), source, diag);
	}
	stream_finish(&stream);
	return !diag->failed;
}

bool acceptance_is_for(const struct acceptance *acceptance, struct benchmark_name name)
{
	const struct str spellings[] = {name.file, without_out(name.file), name.printed,
	                                without_out(name.printed)};
	for (size_t i = 0; i < LENGTH(spellings); i++)
		if (str_equal(acceptance->benchmark, spellings[i]))
			return true;
	return false;
}

bool policy_accepts_removal(const struct policy *policy, struct benchmark_name name)
{
	for (size_t i = 0; i < policy->acceptances.len; i++)
		if (policy->acceptances.at[i].is_removal &&
		    acceptance_is_for(&policy->acceptances.at[i], name))
			return true;
	return false;
}

struct str acceptance_line(struct arena *arena, struct str benchmark, struct str size)
{
	struct str name = without_out(benchmark).len > 0 ? without_out(benchmark) : benchmark;
	struct buf line = {.arena = arena};
	buf_printf(&line, KEY " %.*s %.*s", (int)name.len, name.ptr, (int)size.len, size.ptr);
	return buf_str(&line);
}
