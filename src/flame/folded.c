/* Every stack on a line, with the base's count and the candidate's, as flamegraph.pl reads them. */
#include <inttypes.h>

#include "report/report.h"

static void write_pair(struct buf *out, const struct report *report, const struct style *style)
{
	(void)style;
	const struct stack_node *nodes = report->stacks.nodes.at;
	VEC(uint32_t) path = {0};
	for (uint32_t i = 0; i < report->stacks.nodes.len; i++, path.len = 0) {
		if (nodes[i].own[BASE] == 0 && nodes[i].own[CAND] == 0)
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
		buf_printf(out, "%" PRId64 " %" PRId64 "\n", nodes[i].own[BASE],
		           nodes[i].own[CAND]);
	}
}

const struct format format_folded = {
        .lacks_verdict = true,
        .draws_stacks = true,
        .pair = write_pair,
};
