/* Reads a limits file, and finds the lines that apply to a benchmark. */
#include <fnmatch.h>
#include <inttypes.h>

#include "base/capacity.h"
#include "base/words.h"
#include "gate/gate.h"

static bool add_option(struct rule *rule, struct str name, const char *value, struct diag *diag)
{
	struct gate_limit limit = {.is_per_function = str_is(name, "--fail-function-above"),
	                           .source = rule->source};
	bool is_limit = limit.is_per_function || str_is(name, "--fail-above");
	if (!is_limit && !str_is(name, "--ignore") && !str_is(name, "--only"))
		return fail(diag,
		            "%s: '%.*s' is not allowed here; after its pattern, a line takes "
		            "--fail-above, --fail-function-above, --ignore, --only and report-only",
		            rule->source, STR_ARG(name));
	const char *option = text_printf(diag->arena, "%s: %.*s", rule->source, STR_ARG(name));
	if (value == NULL)
		return fail(diag, "%s needs a value", option);
	if (!is_limit)
		return pattern_add_search(str_is(name, "--only") ? &rule->only : &rule->ignore,
		                          value, option, diag);
	if (!limit_parse(value, option, &limit.limit, diag))
		return false;
	VEC_PUSH(diag->arena, rule->limits, limit);
	return true;
}

static bool parse_rule(struct rule *rule, const text_list *words, struct diag *diag)
{
	if (str_starts(str_from(rule->pattern), "--") || words->len == 1)
		return fail(diag,
		            "%s: expected a pattern and then options, as in '* --fail-above 2%%'",
		            rule->source);
	for (size_t i = 1; i < words->len; i++) {
		struct str rest = str_from(words->at[i]);
		if (str_is(rest, "report-only")) {
			rule->is_report_only = true;
			continue;
		}
		const char *equals = strchr(rest.ptr, '=');
		const char *value = equals != NULL ? equals + 1 : words->at[++i];
		/* In "--ignore --only f", the value is missing: --only is no expression. */
		if (equals == NULL && value != NULL && str_starts(str_from(value), "--"))
			value = NULL;
		if (!add_option(rule, str_next_field(&rest, '='), value, diag))
			return false;
	}
	return !rule->is_report_only || rule->limits.len == 0 ||
	       fail(diag, "%s: report-only never fails, so it cannot go with a limit",
	            rule->source);
}

bool policy_next_line(struct stream *stream, uint64_t *bytes, struct str *line)
{
	if (stream->diag->failed || !stream_next_line(stream, line))
		return false;
	*bytes += line->len + 1;
	return *bytes <= MAX_POLICY_BYTES ||
	       fail(stream->diag,
	            "%s: longer than the limit of %d MiB for limits and for text to accept",
	            stream->input->path, MAX_POLICY_BYTES >> 20);
}

bool policy_read_limits(struct policy *policy, const struct input *input, struct diag *diag)
{
	struct stream stream;
	struct str line;
	policy->limits_path = input->path;
	stream_open_text(&stream, input, diag);
	for (uint64_t number = 1, bytes = 0; policy_next_line(&stream, &bytes, &line); number++) {
		text_list words = {0};
		if (str_find_byte(line, '\0') != NOT_FOUND)
			fail_at(diag, input->path, number,
			        "a NUL byte, so this is not a text file");
		else if (!words_split(diag->arena, line, true, &words, NULL))
			fail_at(diag, input->path, number, "a quotation is not closed");
		if (diag->failed || words.len == 0)
			continue;
		const char *source = text_printf(diag->arena, "%s:%" PRIu64, input->path, number);
		VEC_PUSH(diag->arena, policy->rules,
		         (struct rule){.pattern = words.at[0], .source = source});
		parse_rule(&policy->rules.at[policy->rules.len - 1], &words, diag);
	}
	stream_finish(&stream);
	/* A file that was emptied by accident must not switch the gate off. */
	if (policy->rules.len == 0)
		fail(diag, "%s: has no limits; a line looks like '* --fail-above 2%%'",
		     input->path);
	return !diag->failed;
}

static void apply_rule(struct arena *arena, const struct rule *rule, struct benchmark_rules *rules)
{
	if (rule->is_report_only)
		rules->limits.len = 0;
	rules->is_report_only =
	        rule->is_report_only || (rules->is_report_only && rule->limits.len == 0);
	for (size_t i = 0; i < rule->limits.len; i++)
		VEC_PUSH(arena, rules->limits, &rule->limits.at[i]);
	VEC_APPEND(arena, rules->ignore, rule->ignore);
	VEC_APPEND(arena, rules->only, rule->only);
}

struct benchmark_rules gate_rules(struct arena *arena, const struct gate_options *gate,
                                  const struct diff_options *options, struct benchmark_name name)
{
	const struct policy *policy = &gate->policy;
	struct benchmark_rules rules = {name};
	struct rule command_line = {
	        .limits = gate->limits, .ignore = options->ignore, .only = options->only};
	apply_rule(arena, &command_line, &rules);
	text_list names = {0};
	struct str spellings[] = {name.file, name.printed};
	for (size_t i = 0; i < LENGTH(spellings) && spellings[i].len > 0; i++) {
		VEC_PUSH(arena, names, arena_copy(arena, spellings[i]).ptr);
		if (str_chop(&spellings[i], ".out"))
			VEC_PUSH(arena, names, arena_copy(arena, spellings[i]).ptr);
	}
	for (struct rule *rule = policy->rules.at; rule != VEC_END(policy->rules); rule++) {
		bool matches = false;
		for (size_t i = 0; i < names.len && !matches; i++)
			matches = fnmatch(rule->pattern, names.at[i], 0) == 0;
		if (matches) {
			atomic_store_explicit(&rule->is_used, true, memory_order_relaxed);
			apply_rule(arena, rule, &rules);
		}
	}
	/* A line that names a real benchmark is no mistake, even if that is within its limits. */
	for (size_t i = 0; i < policy->acceptances.len; i++)
		if (acceptance_is_for(&policy->acceptances.at[i], name))
			atomic_store_explicit(&policy->acceptances.at[i].is_used, true,
			                      memory_order_relaxed);
	return rules;
}

void policy_warn_of_unused_lines(const struct policy *policy, struct diag *diag)
{
	for (struct rule *rule = policy->rules.at; rule != VEC_END(policy->rules); rule++)
		if (!atomic_load(&rule->is_used))
			warning_add(diag, WARN_UNUSED_LIMIT,
			            "%s: '%s' matches no benchmark; correct the pattern, or remove "
			            "the line",
			            rule->source, rule->pattern);
	for (size_t i = 0; i < policy->acceptances.len; i++) {
		struct acceptance *acceptance = &policy->acceptances.at[i];
		if (!atomic_load(&acceptance->is_used))
			warning_add(diag, WARN_UNUSED_ACCEPT,
			            "%s: there is no benchmark '%.*s' to accept; write the name as "
			            "the report shows it",
			            acceptance->up_to.source, STR_ARG(acceptance->benchmark));
	}
}

void policy_free(struct policy *policy)
{
	for (size_t i = 0; i < policy->rules.len; i++) {
		patterns_free(&policy->rules.at[i].ignore);
		patterns_free(&policy->rules.at[i].only);
	}
}
