/*
 * Counts the words of a made-up text. With -DCANDIDATE, add_word copies each word to lower-case it,
 * and next_word skips blanks a little faster. With -DCRASH it dies late in the run.
 */
#include <stdlib.h>
#include <string.h>

#define KEEP __attribute__((noinline))

enum {
	BUCKETS = 64,
	WORDS = 2000
};

struct word {
	struct word *next;
	unsigned count;
	char text[8];
};

static struct word *table[BUCKETS];
static char text[WORDS * 8];

KEEP static void make_text(void)
{
	unsigned state = 1;
	char *at = text;
	for (int i = 0; i < WORDS; i++) {
		state = state * 1103515245 + 12345;
		for (unsigned n = 0; n < 4; n++)
			*at++ = (char)('a' + (state >> (16 + 2 * n) & 3));
		*at++ = ' ';
		*at++ = ' ';
	}
}

KEEP static char *next_word(char **rest)
{
	char *word = *rest;
#ifdef CANDIDATE
	word += *word == ' ';
#else
	word += strspn(word, " ");
#endif
	char *end = strchr(word, ' ');
	if (end == NULL)
		return NULL;
	*end = '\0';
	*rest = end + 1;
	return word;
}

KEEP static unsigned hash(const char *word)
{
	unsigned h = 5381;
	while (*word != '\0')
		h = h * 33 + (unsigned char)*word++;
	return h;
}

KEEP static struct word *find(const char *word)
{
	struct word **slot = &table[hash(word) % BUCKETS];
	while (*slot != NULL && strcmp((*slot)->text, word) != 0)
		slot = &(*slot)->next;
	if (*slot == NULL) {
		*slot = calloc(1, sizeof **slot);
		if (*slot == NULL)
			abort();
		memcpy((*slot)->text, word, 5);
	}
	return *slot;
}

KEEP static void add_word(const char *word)
{
#ifdef CANDIDATE
	char *lower = strdup(word);
	if (lower == NULL)
		abort();
	lower[0] |= 0x20;
	find(lower)->count++;
	free(lower);
#else
	find(word)->count++;
#endif
}

KEEP static void count_words(char *rest)
{
	for (const char *word; (word = next_word(&rest)) != NULL;)
		add_word(word);
}

int main(void)
{
	make_text();
	count_words(text);
#ifdef CRASH
	abort();
#endif
	return find("abcd")->count > WORDS;
}
