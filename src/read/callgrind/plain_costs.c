/*
 * Adds up runs of plain cost lines, and follows the source line through them; addresses are not
 * decoded. With one event, a line of up to eight bytes is not even parsed twice: its bytes, as one
 * integer, are the key to a small cache of counts and of steps between source lines, the memo.
 */
#include "plain_costs.h"

#ifdef __GNUC__
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE inline
#endif

enum {
	SAFE_DIGITS = 18,
	SAFE_LINE_DIGITS = 9
};

static inline size_t memo_slot(uint64_t text)
{
	return (size_t)(text * 0x9e3779b97f4a7c15U >> (64 - MEMO_BITS));
}

void plain_costs_reset(struct plain_costs *costs, struct cost_layout layout)
{
	if (costs->layout.positions != layout.positions ||
	    costs->layout.line_position != layout.line_position ||
	    costs->layout.only_self_costs_move != layout.only_self_costs_move)
		memset(costs->memo, 0, sizeof costs->memo);
	/* A NUL would otherwise match this slot while it is empty. It is never filled. */
	costs->memo[memo_slot(0)].text = UINT64_MAX;
	costs->layout = layout;
	if (layout.line_position == 0)
		costs->line = 0;
}

/* How a position changes the source line: `keep` is 0 if it is absolute, and else -1. */
struct line_step {
	int64_t keep, add;
};

static const struct line_step no_step = {.keep = -1};

static inline uint64_t after_step(uint64_t line, int64_t keep, int64_t add)
{
	return (line & (uint64_t)keep) + (uint64_t)add;
}

static ALWAYS_INLINE const char *parse_step(const char *p, struct line_step *step)
{
	char first = *p;
	if (first == '*')
		return p + 1;
	if (first == '+' || first == '-')
		p++;
	else
		step->keep = 0;
	const char *digits = p;
	uint32_t size = 0;
	for (; is_digit(*p); p++)
		size = size * 10 + (uint32_t)(*p - '0');
	step->add = first == '-' ? -(int64_t)size : size;
	return p > digits && p - digits <= SAFE_LINE_DIGITS ? p : NULL;
}

static ALWAYS_INLINE const char *skip_address(const char *p)
{
	if (*p == '+' || *p == '-')
		p++;
	else if (*p == '*')
		return p + 1;
	if (!is_digit(*p))
		return NULL;
	if (p[1] == 'x' && p[0] == '0' && is_any_hex(p[2])) {
		for (p += 3; is_any_hex(*p);)
			p++;
		return p;
	}
	for (p++; is_digit(*p);)
		p++;
	return p;
}

static ALWAYS_INLINE const char *parse_positions(const struct cost_layout *layout, const char *p,
                                                 struct line_step *step)
{
	*step = no_step;
	/* The usual layouts, "line" and "instr line", need no loop. */
	if (layout->line_position == layout->positions &&
	    (layout->positions == 1 || layout->positions == 2)) {
		if (layout->positions == 2 && ((p = skip_address(p)) == NULL || *p++ != ' '))
			return NULL;
		return parse_step(p, step);
	}
	for (size_t field = 1;; field++, p++) {
		p = field == layout->line_position ? parse_step(p, step) : skip_address(p);
		if (p == NULL)
			return NULL;
		if (field == layout->positions)
			return p;
		if (*p != ' ')
			return NULL;
	}
}

static ALWAYS_INLINE const char *parse_line(const struct cost_layout *layout, const char *p,
                                            size_t columns, struct line_step *step,
                                            uint64_t *counts)
{
	p = parse_positions(layout, p, step);
	if (p == NULL)
		return NULL;
	size_t n = 0;
	for (; *p == ' ' && is_digit(p[1]) && n < columns; n++) {
		const char *digits = ++p;
		uint64_t count = (uint64_t)(*p - '0');
		for (p++; is_digit(*p); p++)
			count = count * 10 + (uint64_t)(*p - '0');
		if (p - digits > SAFE_DIGITS)
			return NULL;
		counts[n] = count;
	}
	if (n == 0 && layout->only_self_costs_move)
		*step = no_step;
	for (; n < columns; n++)
		counts[n] = 0;
	p += *p == ' ';
	return *p == '\n' ? p + 1 : NULL;
}

const char *plain_costs_line(const struct plain_costs *costs, const char *text, uint64_t *line,
                             uint64_t *counts)
{
	struct line_step step;
	const char *after = parse_line(&costs->layout, text, costs->layout.columns, &step, counts);
	*line = after_step(costs->line, step.keep, step.add);
	return after;
}

bool plain_costs_position(const struct plain_costs *costs, const char *text, uint64_t *line)
{
	struct line_step step;
	const char *after = parse_positions(&costs->layout, text, &step);
	*line = after_step(costs->line, step.keep, step.add);
	return after != NULL && (*after == ' ' || *after == '\n');
}

/* The number of the lowest byte that has a bit set. */
static inline size_t lowest_byte(uint64_t bits)
{
#ifdef __GNUC__
	return (unsigned)__builtin_ctzll(bits) / 8;
#else
	size_t n = 0;
	for (; (bits & 0xff) == 0; bits >>= 8)
		n++;
	return n;
#endif
}

/* Where a run has got to. */
struct cost_run {
	const char *at;
	uint64_t lines; /* of text */
	uint64_t line;  /* in the source */
	bool is_of_one_line;
};

static inline bool run_ends_before(const struct cost_run *run, uint64_t line)
{
	return run->is_of_one_line && line != run->line && run->lines > 0;
}

/* A newline lacks this bit, and digits, signs and spaces have it. */
static inline uint64_t stops_in(uint64_t word)
{
	return ~word & 0x2020202020202020U;
}

/* The bytes up to the first stop, with all later ones masked off. */
static inline uint64_t memo_key(uint64_t word)
{
	uint64_t stops = stops_in(word);
	return word & ((stops ^ (stops - 1)) * 4 + 3);
}

/*
 * Looking a line up takes no branch on its bytes, and those branches are what costs time. Returns
 * false if the run has ended.
 */
static ALWAYS_INLINE bool add_known_lines(const struct plain_costs *costs, struct cost_run *run,
                                          const char *last, uint64_t *sum)
{
	for (; run->at <= last; run->lines++) {
		uint64_t word = eight_bytes(run->at);
		uint64_t text = memo_key(word);
		const struct memo *memo = &costs->memo[memo_slot(text)];
		if (memo->text != text)
			break;
		uint64_t line = after_step(run->line, memo->keep, memo->add);
		if (run_ends_before(run, line))
			return false;
		run->line = line;
		*sum += memo->count;
		run->at += lowest_byte(stops_in(word)) + 1;
	}
	return starts_position(*run->at);
}

/* `line` is one whole line, and eight bytes can be read from its start. */
static inline void remember(struct plain_costs *costs, struct str line, uint64_t count,
                            struct line_step step)
{
	if (line.len > sizeof(uint64_t) || step.add < INT16_MIN || step.add > INT16_MAX)
		return;
	uint64_t word = eight_bytes(line.ptr);
	uint64_t text = memo_key(word);
	/* A capital, as in 0xA0, is a stop too, and ends no line. */
	if (lowest_byte(stops_in(word)) + 1 == line.len && memo_slot(text) != memo_slot(0))
		costs->memo[memo_slot(text)] =
		        (struct memo){text, (uint32_t)count, (int16_t)step.keep, (int16_t)step.add};
}

/* For one event. Known lines have small counts, so they cannot overflow half the range. */
static ALWAYS_INLINE bool run_memoised(struct plain_costs *costs, struct cost_run *run,
                                       const char *last)
{
	uint64_t sum = costs->sums[0];
	for (; sum < INT64_MAX / 2 && add_known_lines(costs, run, last, &sum); run->lines++) {
		uint64_t count;
		struct line_step step;
		const char *after = parse_line(&costs->layout, run->at, 1, &step, &count);
		uint64_t line = after_step(run->line, step.keep, step.add);
		if (after == NULL || run_ends_before(run, line))
			break;
		if (run->at <= last)
			remember(costs, (struct str){run->at, (size_t)(after - run->at)}, count,
			         step);
		sum += count;
		run->line = line;
		run->at = after;
	}
	costs->sums[0] = sum;
	return sum < INT64_MAX / 2;
}

static ALWAYS_INLINE void run_parsed(struct plain_costs *costs, struct cost_run *run)
{
	size_t columns = costs->layout.columns;
	uint64_t counts[MAX_EVENTS];
	struct line_step step;
	for (const char *after;
	     (after = parse_line(&costs->layout, run->at, columns, &step, counts)) != NULL;
	     run->at = after, run->lines++) {
		uint64_t line = after_step(run->line, step.keep, step.add);
		if (run_ends_before(run, line))
			break;
		uint64_t bits = 0;
		for (size_t i = 0; i < columns; i++) {
			costs->sums[i] += counts[i];
			bits |= costs->sums[i];
		}
		if (bits > INT64_MAX) { /* this line is left to the careful way */
			for (size_t i = 0; i < columns; i++)
				costs->sums[i] -= counts[i];
			break;
		}
		run->line = line;
	}
}

/* Inlined, so that each kind of run has a loop of its own. */
static ALWAYS_INLINE uint64_t add_run(struct plain_costs *costs, struct str *text,
                                      bool is_of_one_line)
{
	struct cost_run run = {
	        .at = text->ptr, .line = costs->line, .is_of_one_line = is_of_one_line};
	if (costs->layout.columns != 1 || text->len < sizeof(uint64_t) ||
	    !run_memoised(costs, &run, run.at + text->len - sizeof(uint64_t)))
		run_parsed(costs, &run);
	costs->line = run.line;
	*text = str_skip(*text, (size_t)(run.at - text->ptr));
	return run.lines;
}

uint64_t plain_costs_run(struct plain_costs *costs, struct str *text)
{
	return add_run(costs, text, false);
}

uint64_t plain_costs_run_of_a_line(struct plain_costs *costs, struct str *text)
{
	return add_run(costs, text, true);
}
