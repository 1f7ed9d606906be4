/* Fills a hash table whose seed differs in every run. The argument is extra steps of work. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum {
	SLOTS = 4096,
	KEYS = 3500 /* so full that the seed moves the total by several percent */
};

static uint64_t slots[SLOTS];

static void insert(uint64_t key, uint64_t seed)
{
	uint64_t hash = (key ^ seed) * 0x9e3779b97f4a7c15U;
	hash = (hash ^ (hash >> 31)) * 0xbf58476d1ce4e5b9U;
	size_t at = (size_t)(hash >> 40) % SLOTS;
	while (slots[at] != 0)
		at = (at + 1) % SLOTS;
	slots[at] = key;
}

int main(int argc, char **argv)
{
	uint64_t seed = 0;
	FILE *random = fopen("/dev/urandom", "rb");
	if (argc != 2 || random == NULL || fread(&seed, sizeof seed, 1, random) != 1)
		abort();
	(void)fclose(random);
	for (uint64_t key = 1; key <= KEYS; key++)
		insert(key, seed);
	for (volatile long left = strtol(argv[1], NULL, 10); left > 0; left--)
		;
	return 0;
}
