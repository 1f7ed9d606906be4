/*
 * Adds and subtracts dumps, line by line, into one that stands for a whole run. Callgrind writes a
 * function in the order of its addresses, so one source line may come several times. That order
 * tells where code was inlined, so each of those times is summed by itself.
 */
#include <inttypes.h>

#include "../workspace/files.h"
#include "base/count.h"
#include "bench.h"

/* What a line of costs belongs to. Each is a text in `names`. */
enum key_part {
	KEY_OBJECT,
	KEY_DEFINING_FILE,
	KEY_FUNCTION,
	KEY_FILE,
	KEY_CALLEE, /* its lines, from "cob=" to "cfn="; or empty */
	KEY_TARGET, /* the callee's first line */
	KEY_LINE,
	KEY_PARTS
};

enum {
	COLUMNS = 24 /* the calls, and then more events than Callgrind has */
};

struct merge {
	struct arena *arena;
	struct buf header;
	size_t columns, dumps;
	struct names names;
	struct tuples keys, rows; /* a row is a key, and how often that came before in its dump */
	VEC(uint32_t) times;      /* by key, in the present dump */
	VEC(int64_t) counts;      /* by row and column */
};

void merge_add_options(struct arena *arena, text_list *options)
{
	texts_add(arena, options,
	          ARGUMENTS("--compress-strings=no", "--compress-pos=no", "--dump-line=yes",
	                    "--dump-instr=no", "--dump-bb=no", "--collect-jumps=no"));
}

/* Takes the header off the text. The first dump's is kept, less what is true only of a part. */
static void take_header(struct merge *merge, struct str *text)
{
	struct str line = {0};
	while (text->len > 0 && !str_starts(line, "events:")) {
		line = str_next_field(text, '\n');
		if (merge->dumps > 0 || str_starts(line, "desc: Timerange"))
			continue;
		buf_add(&merge->header, str_starts(line, "desc: Trigger")
		                                ? STR("desc: Trigger: Program termination")
		                                : line);
		buf_add_byte(&merge->header, '\n');
	}
	for (merge->columns = 0; merge->columns < COLUMNS && str_next_word(&line).len > 0;)
		merge->columns++;
	merge->dumps++;
}

static void add_costs(struct merge *merge, const uint32_t *key, struct str calls, struct str costs,
                      int weight)
{
	uint32_t id = tuples_add(&merge->keys, key);
	if (id == merge->times.len)
		VEC_PUSH(merge->arena, merge->times, 0);
	size_t row = tuples_add(&merge->rows, (const uint32_t[]){id, merge->times.at[id]++});
	for (size_t column = 0; column < merge->columns; column++) {
		int64_t count = 0;
		count_parse(column == 0 ? calls : str_next_word(&costs), &count);
		if (row * merge->columns + column == merge->counts.len)
			VEC_PUSH(merge->arena, merge->counts, 0);
		merge->counts.at[row * merge->columns + column] += weight * count;
	}
}

static void add_dump(struct merge *merge, const char *path, int weight, struct diag *diag)
{
	struct arena passing = {0};
	struct str text = {0}, calls = {0};
	if (!files_read(path, &(struct diag){.arena = &passing}, &text) ||
	    !str_has(text, "\ntotals:"))
		fail(diag, "Valgrind left %s unfinished; is the disk full?", path);
	take_header(merge, &text);
	for (size_t i = 0; i < merge->times.len; i++)
		merge->times.at[i] = 0;
	struct names *names = &merge->names;
	struct buf callee = {.arena = &passing};
	uint32_t key[KEY_PARTS] = {names_add(names, STR(""))};
	while (text.len > 0) {
		struct str line = str_next_field(&text, '\n');
		if (is_digit(str_at(line, 0))) {
			key[KEY_CALLEE] = names_add(names, buf_str(&callee));
			key[KEY_LINE] = names_add(names, str_next_word(&line));
			add_costs(merge, key, calls, line, weight);
			callee.len = calls.len = key[KEY_TARGET] = 0;
		} else if (str_eat(&line, "calls=")) {
			calls = str_next_word(&line);
			key[KEY_TARGET] = names_add(names, line);
		} else if (str_starts(line, "c")) {
			buf_add(&callee, line);
			buf_add_byte(&callee, '\n');
		} else if (str_eat(&line, "ob=")) {
			key[KEY_OBJECT] = names_add(names, line);
		} else if (str_eat(&line, "fl=")) {
			key[KEY_DEFINING_FILE] = key[KEY_FILE] = names_add(names, line);
		} else if (str_eat(&line, "fi=") || str_eat(&line, "fe=")) {
			key[KEY_FILE] = names_add(names, line);
		} else if (str_eat(&line, "fn=")) {
			key[KEY_FUNCTION] = names_add(names, line);
		}
	}
	arena_free(&passing);
}

/* Writes what differs from the last row's key. */
static void put_place(const struct merge *merge, const uint32_t *key, uint32_t *last, FILE *to)
{
	const struct str *texts = merge->names.texts.at;
	if (memcmp(key, last, KEY_FILE * sizeof *key) != 0) {
		fprintf(to, "\nob=%s\nfl=%s\nfn=%s\n", texts[key[KEY_OBJECT]].ptr,
		        texts[key[KEY_DEFINING_FILE]].ptr, texts[key[KEY_FUNCTION]].ptr);
		last[KEY_FILE] = key[KEY_DEFINING_FILE];
	}
	if (key[KEY_FILE] != last[KEY_FILE])
		fprintf(to, "%s=%s\n", key[KEY_FILE] == key[KEY_DEFINING_FILE] ? "fe" : "fi",
		        texts[key[KEY_FILE]].ptr);
	memcpy(last, key, KEY_PARTS * sizeof *key);
}

static void put_counts(const struct merge *merge, const int64_t *counts, FILE *to)
{
	for (size_t column = 1; column < merge->columns; column++)
		fprintf(to, " %" PRId64, counts[column]);
	fputc('\n', to);
}

static void put_rows(struct merge *merge, FILE *to)
{
	const struct str *texts = merge->names.texts.at;
	/* What could not be subtracted from a row is taken from the next of its key. */
	int64_t *debts = NEW(merge->arena, int64_t, merge->keys.len * merge->columns);
	int64_t totals[COLUMNS] = {0};
	uint32_t last[KEY_PARTS] = {NONE};
	for (uint32_t row = 0; row < merge->rows.len; row++) {
		uint32_t id = tuples_key(&merge->rows, row)[0];
		const uint32_t *key = tuples_key(&merge->keys, id);
		int64_t *counts = &merge->counts.at[row * merge->columns];
		bool is_call = texts[key[KEY_CALLEE]].len > 0, has_any = false;
		for (size_t column = 0; column < merge->columns; column++) {
			int64_t *debt = &debts[id * merge->columns + column];
			int64_t count = counts[column] + *debt;
			*debt = count_min(count, 0);
			counts[column] = count - *debt;
			totals[column] += is_call ? 0 : counts[column];
			has_any |= column > 0 && count > 0;
		}
		/* A call that began earlier is one of the harness's own, down to the benchmark. */
		if (!has_any || (is_call && counts[0] == 0))
			continue;
		put_place(merge, key, last, to);
		if (is_call)
			fprintf(to, "%scalls=%" PRId64 "%s\n", texts[key[KEY_CALLEE]].ptr,
			        counts[0], texts[key[KEY_TARGET]].ptr);
		fputs(texts[key[KEY_LINE]].ptr, to);
		put_counts(merge, counts, to);
	}
	fputs("\ntotals:", to);
	put_counts(merge, totals, to);
}

bool merge_dumps(text_list paths, const int *weights, const char *path, struct diag *diag)
{
	FILE *to = fopen(path, "w");
	if (to == NULL)
		return files_fail("write", path, diag);
	struct arena arena = {0};
	struct merge merge = {&arena, .header.arena = &arena, .names.arena = &arena,
	                      .keys = {.arena = &arena, .width = KEY_PARTS},
	                      .rows = {.arena = &arena, .width = 2}};
	for (size_t i = 0; i < paths.len; i++)
		if (weights[i] != 0)
			add_dump(&merge, paths.at[i], weights[i], diag);
	fputs(buf_terminated(&merge.header), to);
	put_rows(&merge, to);
	arena_free(&arena);
	return files_close(to, path, diag);
}
