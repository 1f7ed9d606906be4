/* What a pair is called, in a report and in a limits file. */
#include "diff/diff.h"

/*
 * cg_diff joins the two commands with "; ", which each may hold too. Two runs of one benchmark hold
 * it equally often, so the middle one divides them. If none is in the middle, both stay whole.
 */
static void split_commands(struct str both, struct str commands[SIDES])
{
	size_t count = 0;
	for (size_t at = 0; at < both.len; at++)
		count += str_starts(str_skip(both, at), "; ");
	for (size_t at = 0, seen = 0; count % 2 == 1 && at < both.len; at++) {
		if (str_starts(str_skip(both, at), "; ") && seen++ == count / 2) {
			commands[BASE] = str_head(both, at);
			commands[CAND] = str_skip(both, at + 2);
		}
	}
}

struct str pair_command(const struct pair *pair, enum side side)
{
	const struct profile *cand = &pair->profiles[CAND];
	struct str commands[SIDES] = {pair->profiles[first_side(pair)].command, cand->command};
	if (pair->is_difference && cand->side_commands[BASE].len > 0)
		memcpy(commands, cand->side_commands, sizeof commands);
	else if (pair->is_difference)
		split_commands(cand->command, commands);
	/* Where a build happened to be made says nothing about it. */
	struct str command = commands[side];
	if (!str_starts(command, "/"))
		return command;
	struct str program = str_head(command, str_find_byte(command, ' '));
	return str_skip(command, program.len - str_basename(program).len);
}

struct str pair_title(const struct pair *pair)
{
	/* A name such as callgrind.out.1234 is the tool's, and says nothing of the benchmark. */
	struct str title = pair->profiles[CAND].title;
	bool is_shared = pair->is_difference || str_equal(title, pair->profiles[BASE].title);
	return is_shared && !str_has(title, "grind.out") ? title : STR("");
}

struct str pair_name(const struct pair *pair)
{
	struct str command = pair_command(pair, CAND);
	if (pair->profiles[CAND].measured.function.len > 0)
		return pair->profiles[CAND].measured.function;
	if (pair_title(pair).len > 0)
		return pair_title(pair);
	return str_equal(pair_command(pair, BASE), command) ? command : STR("");
}
