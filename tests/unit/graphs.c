/*
 * What must hold for any call graph, on random ones from a fixed seed.
 *
 * A random program is run on paper. The run yields both the records that Callgrind would write and
 * the true costs, which come from the call stack and not from those records: a function's inclusive
 * cost is all that is spent while it is anywhere on the stack. The JSON report is then read as
 * text.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

enum {
	FUNCTIONS = 7, /* f0 is where the program starts, and nothing calls it */
	/* Record 2f is the outermost activations of f, and 2f + 1 the inner ones, named f'2. */
	RECORDS = 2 * FUNCTIONS,
	MAX_DEPTH = 6,
	ROUNDS = 60
};

enum shape {
	ACYCLIC,
	SELF_RECURSIVE,
	CYCLIC
};

struct program {
	int64_t cost[FUNCTIONS];              /* of one activation, without its callees */
	uint32_t calls[FUNCTIONS][FUNCTIONS]; /* how often an activation calls each function */
};

struct run {
	int on_stack[FUNCTIONS];

	/* What the profile holds. */
	int64_t record_cost[RECORDS];
	int64_t call_count[RECORDS][RECORDS], call_cost[RECORDS][RECORDS];

	/* The truth. */
	int64_t total, own[FUNCTIONS], inclusive[FUNCTIONS], calls[FUNCTIONS];
	int64_t by_caller[FUNCTIONS][FUNCTIONS]; /* [f][g]: f's inclusive cost when g entered it */
	int64_t by_callee[FUNCTIONS][FUNCTIONS]; /* [f][g]: the cost of f's calls of g */
};

struct sample {
	enum shape shape;
	struct run base, cand;
	struct str base_text, cand_text;
};

static uint64_t state = 1207;

static uint32_t random_below(uint32_t limit)
{
	state = state * 6364136223846793005U + 1442695040888963407U;
	return (uint32_t)(state >> 33) % limit;
}

/* Draws each cost and each number of calls afresh, with a chance of one in `odds`. */
static void edit_program(struct program *program, enum shape shape, uint32_t odds)
{
	for (size_t f = 0; f < FUNCTIONS; f++) {
		if (random_below(odds) == 0)
			program->cost[f] = 1 + random_below(1U << random_below(12));
		size_t first = shape == ACYCLIC ? f + 1 : shape == SELF_RECURSIVE && f > 0 ? f : 1;
		for (size_t g = first; g < FUNCTIONS; g++)
			if (random_below(odds) == 0)
				program->calls[f][g] =
				        random_below(3) == 0 ? 1 + random_below(2) : 0;
	}
	program->calls[0][1] = 1;
}

static size_t next_record(const struct run *run, size_t function)
{
	return 2 * function + (run->on_stack[function] > 0 ? 1 : 0);
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_DEPTH */
static void activate(const struct program *program, struct run *run, size_t f, int depth)
{
	size_t record = next_record(run, f);
	run->on_stack[f]++;
	run->record_cost[record] += program->cost[f];
	run->own[f] += program->cost[f];
	run->total += program->cost[f];
	for (size_t g = 0; g < FUNCTIONS; g++)
		run->inclusive[g] += run->on_stack[g] > 0 ? program->cost[f] : 0;
	for (size_t g = 0; g < FUNCTIONS && depth < MAX_DEPTH; g++) {
		for (uint32_t n = 0; n < program->calls[f][g]; n++) {
			size_t callee = next_record(run, g);
			int64_t before = run->total;
			activate(program, run, g, depth + 1);
			int64_t cost = run->total - before;
			run->call_count[record][callee]++;
			run->call_cost[record][callee] += cost;
			run->calls[g]++;
			run->by_caller[g][f] += run->on_stack[g] == 0 ? cost : 0;
			run->by_callee[f][g] += f != g ? cost : 0;
		}
	}
	run->on_stack[f]--;
}

static struct str callgrind_text(const struct run *run)
{
	static const char *const marks[] = {"", "'2"};
	struct buf text = text_new();
	buf_add_text(&text, "# callgrind format\ncreator: callgrind-3.19.0\nevents: Ir\nfl=a.c\n");
	size_t start = random_below(RECORDS); /* the order of records must not matter */
	for (size_t i = 0; i < RECORDS; i++) {
		size_t r = (start + i) % RECORDS;
		if (run->record_cost[r] == 0)
			continue;
		buf_printf(&text, "fn=f%zu%s\n1 %" PRId64 "\n", r / 2, marks[r % 2],
		           run->record_cost[r]);
		for (size_t c = 0; c < RECORDS; c++)
			if (run->call_count[r][c] > 0)
				buf_printf(&text,
				           "cfn=f%zu%s\ncalls=%" PRId64 " 1\n2 %" PRId64 "\n",
				           c / 2, marks[c % 2], run->call_count[r][c],
				           run->call_cost[r][c]);
	}
	buf_printf(&text, "totals: %" PRId64 "\n", run->total);
	return buf_str(&text);
}

static struct sample random_sample(enum shape shape)
{
	struct sample sample = {.shape = shape};
	struct program program = {0};
	edit_program(&program, shape, 1);
	activate(&program, &sample.base, 0, 0);
	edit_program(&program, shape, 6);
	activate(&program, &sample.cand, 0, 0);
	sample.base_text = callgrind_text(&sample.base);
	sample.cand_text = callgrind_text(&sample.cand);
	return sample;
}

/* Empty if there is no report. Renames are off, as one random function can look like another. */
static struct str json_report(struct str base, struct str cand, const char *options)
{
	struct buf text = text_new();
	buf_printf(&text, "--format=json --no-renames %s", options);
	struct trial *trial = trial_run(base, cand, buf_terminated(&text));
	buf_set(&text, trial->has_report ? buf_str(&trial->report) : STR(""));
	trial_free(trial);
	return buf_str(&text);
}

/* What follows the first field of that name; empty if there is none. */
static struct str field(struct str json, const char *name)
{
	char key[32];
	snprintf(key, sizeof key, "\"%s\": ", name);
	size_t at = str_find(json, key);
	return at == NOT_FOUND ? STR("") : str_skip(json, at + strlen(key));
}

/* Where there is no number, this is a value far from any cost, and safe to add up. */
static int64_t number(struct str json, const char *name)
{
	struct str value = str_head(field(json, name), 20);
	char digits[24];
	char *end;
	snprintf(digits, sizeof digits, "%.*s", STR_ARG(value));
	int64_t result = strtoll(digits, &end, 10);
	return end != digits ? result : INT64_C(1) << 50;
}

/* The object for function f in a list whose objects hold no lists; empty if there is none. */
static struct str item(struct str json, const char *list_name, size_t f)
{
	char name[32];
	snprintf(name, sizeof name, "\"name\": \"f%zu\"", f);
	struct str list = field(json, list_name);
	list = str_head(list, str_find_byte(list, ']'));
	size_t at = str_find(list, name);
	return at == NOT_FOUND ? STR("") : str_skip(list, at);
}

/* A function that is not in the list has 0. */
static int64_t item_number(struct str json, const char *list_name, size_t f, const char *name)
{
	struct str object = item(json, list_name, f);
	return object.len > 0 ? number(object, name) : 0;
}

static bool has_costs(struct str object, int64_t base, int64_t cand)
{
	return number(object, "base") == base && number(object, "cand") == cand &&
	       number(object, "delta") == cand - base;
}

static bool has_rows(const struct sample *s, const char *options, const int64_t *base,
                     const int64_t *cand)
{
	struct str json = json_report(s->base_text, s->cand_text, options);
	for (size_t f = 0; f < FUNCTIONS; f++) {
		struct str row = item(json, "rows", f);
		if (base[f] == 0 && cand[f] == 0 ? row.len > 0 : !has_costs(row, base[f], cand[f]))
			return false;
	}
	return has_costs(field(json, "total"), s->base.total, s->cand.total);
}

static bool self_costs_are_right(const struct sample *s)
{
	return has_rows(s, "--all", s->base.own, s->cand.own);
}

static bool inclusive_costs_are_right(const struct sample *s)
{
	return has_rows(s, "--all --inclusive", s->base.inclusive, s->cand.inclusive);
}

static bool call_counts_are_right(const struct sample *s)
{
	struct str json = json_report(s->base_text, s->cand_text, "--all");
	for (size_t f = 1; f < FUNCTIONS; f++) {
		struct str calls = field(item(json, "rows", f), "calls");
		if (s->base.calls[f] + s->cand.calls[f] > 0 &&
		    (number(calls, "base") != s->base.calls[f] ||
		     number(calls, "cand") != s->cand.calls[f]))
			return false;
	}
	return true;
}

static bool rows_add_up(const struct sample *s)
{
	static const char *const views[] = {"", "-n2", "--ignore=f[23]", "--only=f[014] -n1",
	                                    "--min-delta=5%"};
	static const char *const columns[] = {"base", "cand", "delta"};
	const int64_t totals[] = {s->base.total, s->cand.total, s->cand.total - s->base.total};
	for (size_t v = 0; v < LENGTH(views); v++) {
		struct str json = json_report(s->base_text, s->cand_text, views[v]);
		for (size_t c = 0; c < LENGTH(columns); c++) {
			int64_t sum = number(field(json, "other"), columns[c]) +
			              number(field(json, "ignored"), columns[c]);
			for (size_t f = 0; f < FUNCTIONS; f++)
				sum += item_number(json, "rows", f, columns[c]);
			if (sum != totals[c])
				return false;
		}
	}
	return true;
}

static bool is_explained(const struct sample *s, size_t f)
{
	char option[32];
	snprintf(option, sizeof option, "--explain=f%zu", f);
	struct str json = field(json_report(s->base_text, s->cand_text, option), "explain");
	int64_t delta = s->cand.inclusive[f] - s->base.inclusive[f];
	int64_t self = s->cand.own[f] - s->base.own[f];
	int64_t callees = 0;
	for (size_t g = 0; g < FUNCTIONS; g++) {
		if (item_number(json, "callers", g, "delta") !=
		    s->cand.by_caller[f][g] - s->base.by_caller[f][g])
			return false;
		/* In a cycle, a callee's cost holds inner activations of f, so only the sum is
		 * known. */
		int64_t callee = item_number(json, "callees", g, "delta");
		if (s->shape != CYCLIC &&
		    callee != s->cand.by_callee[f][g] - s->base.by_callee[f][g])
			return false;
		callees += callee;
	}
	return number(json, "delta") == delta && number(json, "self") == self &&
	       self + callees == delta + number(json, "overlap");
}

static bool explanations_are_right(const struct sample *s)
{
	for (size_t f = 0; f < FUNCTIONS; f++)
		if (s->base.own[f] + s->cand.own[f] > 0 && !is_explained(s, f))
			return false;
	return true;
}

static bool equal_sides_have_no_change(const struct sample *s)
{
	struct str json = json_report(s->base_text, callgrind_text(&s->base), "");
	return has_costs(field(json, "total"), s->base.total, s->base.total) &&
	       str_starts(field(json, "rows"), "[]") && str_starts(field(json, "causes"), "[]") &&
	       str_starts(field(json, "inlining"), "[]");
}

static bool swapping_negates(const struct sample *s)
{
	const struct sample swapped = {.shape = s->shape,
	                               .base = s->cand,
	                               .cand = s->base,
	                               .base_text = s->cand_text,
	                               .cand_text = s->base_text};
	return self_costs_are_right(&swapped) && inclusive_costs_are_right(&swapped) &&
	       explanations_are_right(&swapped);
}

/* A shape proves nothing about recursion unless its samples have some. */
static bool has_its_shape(const struct sample *s)
{
	bool recurses = false, cycles = false;
	for (size_t caller = 0; caller < RECORDS; caller++) {
		for (size_t inner = 1; inner < RECORDS; inner += 2) {
			bool is_called = s->base.call_count[caller][inner] > 0;
			recurses = recurses || is_called;
			cycles = cycles || (is_called && caller / 2 != inner / 2);
		}
	}
	return s->shape == (cycles ? CYCLIC : recurses ? SELF_RECURSIVE : ACYCLIC);
}

static const struct {
	bool (*holds)(const struct sample *);
	const char *name;
} properties[] = {
        {self_costs_are_right, "own costs are right"},
        {inclusive_costs_are_right, "inclusive costs are right"},
        {call_counts_are_right, "call counts are right"},
        {rows_add_up, "the rows add up in any view"},
        {explanations_are_right, "--explain is right and adds up"},
        {equal_sides_have_no_change, "equal sides have no change and no cause"},
        {swapping_negates, "swapping the sides negates every delta"},
};

/* Shows the first pair that breaks each property. */
static void test_shape(enum shape shape, const char *name)
{
	bool is_broken[LENGTH(properties)] = {false};
	int typical = 0;
	for (int round = 0; round < ROUNDS; round++) {
		const struct sample sample = random_sample(shape);
		typical += has_its_shape(&sample) ? 1 : 0;
		for (size_t p = 0; p < LENGTH(properties); p++) {
			if (is_broken[p] || properties[p].holds(&sample))
				continue;
			is_broken[p] = true;
			printf("# a pair that breaks '%s':\n", properties[p].name);
			fwrite(sample.base_text.ptr, 1, sample.base_text.len, stdout);
			fwrite(sample.cand_text.ptr, 1, sample.cand_text.len, stdout);
		}
	}
	check(typical >= ROUNDS / 3, "%s: %d of %d samples are so", name, typical, ROUNDS);
	for (size_t p = 0; p < LENGTH(properties); p++)
		check(!is_broken[p], "%s: %s", name, properties[p].name);
}

void test_graphs(void)
{
	test_shape(ACYCLIC, "acyclic");
	test_shape(SELF_RECURSIVE, "self-recursive");
	test_shape(CYCLIC, "cyclic");
}
