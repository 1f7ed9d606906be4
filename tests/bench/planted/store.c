/*
 * A small key-value store with an expression language, for the causes experiment. ../plant.awk
 * explains the markers.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KEEP __attribute__((noinline))

enum {
	RECORDS = 1500,
	BUCKETS = 512,
	KEY = 16
};

struct record {
	struct record *next;
	char key[KEY];
	long value;
};

static struct record *buckets[BUCKETS];
static struct record *all[RECORDS];
static size_t count;
static char page[4096];
static volatile unsigned long sink;

KEEP static unsigned hash(const char *key)
{
	unsigned h = 2166136261U;
	for (size_t i = 0; key[i] != '\0'; i++) {
		h = (h ^ (unsigned char)key[i]) * 16777619U;
#if PLANT == 1 /* planted 1 slower-leaf: hash */
		h = (h << 5 | h >> 27) * 5 + (h >> 11);
#endif
	}
#if PLANT == 2 /* planted 2 weak-hash: hash */
	return h & 15;
#else
	return h;
#endif
}

KEEP static struct record *lookup(const char *key)
{
	struct record *record = buckets[hash(key) % BUCKETS];
	while (record != NULL && strcmp(record->key, key) != 0)
		record = record->next; /* decoy */
	return record;
}

KEEP static void insert(const char *key, long value)
{
#if PLANT == 3 /* planted 3 quadratic-scan: insert */
	for (size_t i = 0; i < count; i++)
		sink += all[i]->value == value;
#endif
	if (lookup(key) != NULL)
		return;
	struct record *record = calloc(1, sizeof *record);
	if (record == NULL)
		abort();
	snprintf(record->key, KEY, "%s", key);
	record->value = value; /* decoy */
	struct record **bucket = &buckets[hash(key) % BUCKETS];
	record->next = *bucket;
	*bucket = all[count++] = record;
}

KEEP static unsigned long checksum(const char *bytes, size_t size)
{
	unsigned long sum = 0;
	for (size_t i = 0; i < size; i++)
		sum = sum * 31 + (unsigned char)bytes[i]; /* decoy */
	return sum;
}

KEEP static void write_record(const struct record *record)
{
#if PLANT == 4 || PLANT == 13 /* planted 4 added-allocation: write_record */
	char *volatile copy = strdup(record->key);
	free(copy);
#endif
#if PLANT == 5 /* planted 5 clears-a-buffer: write_record */
	memset(page, 0, sizeof page - (size_t)(sink & 1));
#endif
	int size = snprintf(page, sizeof page, "%s=%ld", record->key, record->value);
#if PLANT == 6 /* planted 6 larger-argument: write_record */
	sink += checksum(page, 200);
#else
	sink += checksum(page, (size_t)size);
#endif
}

KEEP static int compare_records(const void *left, const void *right)
{
	const struct record *a = *(struct record *const *)left; /* decoy */
	const struct record *b = *(struct record *const *)right;
#if PLANT == 7 /* planted 7 slower-callback: compare_records */
	sink += strlen(a->key) + strlen(b->key);
#endif
	return (a->value > b->value) - (a->value < b->value);
}

KEEP static void sort_records(void)
{
	qsort(all, count, sizeof(struct record *), compare_records);
}

KEEP static void dump(void)
{
	for (size_t i = 0; i < count; i++) {
#if PLANT == 8 /* planted 8 sorts-again: dump */
		if (i % 300 == 0)
#else
		if (i == 0)
#endif
			sort_records();
		write_record(all[i]);
	}
}

KEEP static long weigh(long n)
{
	long weight = 0;
	for (long i = 1; i < 40 + n; i++)
		weight += n * n % i; /* decoy */
	return weight;
}

KEEP static long cached_weight(long n)
{
	static long cache[16];
#if PLANT == 9 /* planted 9 lost-cache: cached_weight */
	cache[n] = weigh(n) + 1;
#else
	if (cache[n] == 0)
		cache[n] = weigh(n) + 1;
#endif
	return cache[n];
}

#if PLANT == 10 /* planted 10 no-longer-inlined: is_name_part */
KEEP static int is_name_part(char c)
#else
static int is_name_part(char c)
#endif
{
	return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_';
}

static long parse_sum(const char **at);

KEEP static long parse_name(const char **at)
{
	char key[KEY] = {0};
	for (size_t i = 0; i < KEY - 1 && is_name_part(**at); i++)
		key[i] = *(*at)++; /* decoy */
	const struct record *record = lookup(key);
#if PLANT == 11 /* planted 11 looks-up-twice: parse_name */
	sink += lookup(key) == record;
#endif
	return record != NULL ? cached_weight(record->value % 16) : 0;
}

/* NOLINTBEGIN(misc-no-recursion): the cycle is what is being tested */
KEEP static long parse_factor(const char **at)
{
	if (**at != '(')
		return parse_name(at);
	++*at;
	long value = parse_sum(at); /* decoy */
	++*at;
	return value;
}

KEEP static long parse_product(const char **at)
{
#if PLANT == 12 || PLANT == 13 /* planted 12 work-in-a-cycle: parse_product */
	for (const char *p = *at; *p != '\0'; p++)
		sink += *p == '(';
#endif
	long value = parse_factor(at);
	while (**at == '*') {
		++*at;
		value = value * parse_factor(at) % 1000;
	}
	return value;
}

KEEP static long parse_sum(const char **at)
{
	long value = parse_product(at);
	while (**at == '+') {
		++*at;
		value += parse_product(at); /* decoy */
	}
	return value;
}

/* NOLINTEND(misc-no-recursion) */

KEEP static void run_queries(void)
{
	for (int i = 0; i < 400; i++) {
		char query[96];
		snprintf(query, sizeof query, "key_%d*(key_%d+(key_7*key_%d))+key_9", i, i * 3,
		         i * 2);
		const char *at = query;
		sink += (unsigned long)parse_sum(&at); /* decoy */
	}
}

KEEP static void load(void)
{
	for (long i = 0; i < RECORDS; i++) {
		char key[KEY];
		snprintf(key, sizeof key, "key_%ld", i);
		insert(key, i * 7919 % 1009);
	}
}

/* planted 13 two-at-once: write_record parse_product */
int main(void)
{
	load();
	run_queries();
	dump();
#if PLANT == 14 /* planted 14 extra-pass: main */
	dump();
#endif
	return 0;
}
