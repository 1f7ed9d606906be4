/* Every stack on a line, with the base's count and the candidate's, as flamegraph.pl reads them. */
#include <inttypes.h>

#include "base/capacity.h"
#include "base/escape.h"
#include "flame/flame.h"

/* Each line repeats all of its callers, so the text grows with the square of a chain's depth. */
static bool check_size(const struct stacks *stacks, struct diag *diag)
{
	const struct stack_node *nodes = stacks->nodes.at;
	uint64_t *lengths = NEW(diag->arena, uint64_t, stacks->nodes.len), bytes = 0;
	for (size_t i = 0; i < stacks->nodes.len && bytes <= MAX_FOLDED_BYTES; i++) {
		lengths[i] = nodes[i].name.len + 1 +
		             (nodes[i].parent != NONE ? lengths[nodes[i].parent] : 0);
		bytes += nodes[i].self[BASE] != 0 || nodes[i].self[CAND] != 0 ? lengths[i] : 0;
	}
	arena_release(diag->arena, lengths);
	return bytes <= MAX_FOLDED_BYTES ||
	       fail(diag,
	            "the folded stacks would be longer than the limit of %d MiB, as the calls go "
	            "so deep; --format svg can draw them",
	            MAX_FOLDED_BYTES >> 20);
}

bool flame_check_folded(const struct stacks *stacks, struct diag *diag)
{
	bool has_estimates = false;
	for (size_t i = 0; i < stacks->nodes.len; i++)
		has_estimates |= stacks->nodes.at[i].is_estimate || stacks->nodes.at[i].has_range;
	if (has_estimates)
		warning_add(diag, WARN_STACKS_ESTIMATED,
		            "some counts are estimates, as %s; for the real stacks, give raw "
		            "profiles that were recorded with --separate-callers=32",
		            stacks->source == STACKS_GRAPH
		                    ? "a call graph does not hold whole stacks"
		                    : "a listing stops at a threshold");
	return check_size(stacks, diag);
}

void flame_write_folded(struct buf *out, const struct stacks *stacks)
{
	const struct stack_node *nodes = stacks->nodes.at;
	VEC(uint32_t) path = {0};
	for (uint32_t i = 0; i < stacks->nodes.len; i++, path.len = 0) {
		if (nodes[i].self[BASE] == 0 && nodes[i].self[CAND] == 0)
			continue;
		for (uint32_t node = i; node != NONE; node = nodes[node].parent)
			VEC_PUSH(out->arena, path, node);
		for (size_t level = path.len; level-- > 0;) {
			struct str name = nodes[path.at[level]].name;
			/* A CI log obeys a line that begins with two colons. */
			if (level == path.len - 1 && str_starts(str_trim(name), "::")) {
				name = str_skip(str_trim(name), 1);
				buf_add_text(out, "\\x3a");
			}
			escape_text(out, name);
			buf_add_byte(out, level > 0 ? ';' : ' ');
		}
		buf_printf(out, "%" PRId64 " %" PRId64 "\n", nodes[i].self[BASE],
		           nodes[i].self[CAND]);
	}
}
