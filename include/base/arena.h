/*
 * Internal. Memory that is freed in one call, so that no error path has anything to clean up.
 * Running out of it ends the program with status 2; nothing here returns NULL.
 */
#ifndef CGDELTA_BASE_ARENA_H
#define CGDELTA_BASE_ARENA_H

#include "base/str.h"

/* All zero is an empty arena. */
struct arena {
	union allocation *blocks;
	char *text; /* what is left of the block that arena_copy fills */
	size_t text_room;
};

/* Zeroed. */
void *arena_array(struct arena *arena, size_t count, size_t size);
#define NEW(arena, type, count) ((type *)arena_array(arena, count, sizeof(type)))

/* Like realloc, for an array from this arena, or NULL. The new part is not zeroed. */
void *arena_resize(struct arena *arena, void *array, size_t count, size_t size);

/* Frees one array early. */
void arena_release(struct arena *arena, void *array);

/* The copy is followed by a NUL. */
struct str arena_copy(struct arena *arena, struct str text);

/* Takes over all that the other holds, and leaves it empty. */
void arena_absorb(struct arena *arena, struct arena *other);

void arena_free(struct arena *arena);
_Noreturn void out_of_memory(void);

/* A growing array. All zero is an empty one. The macros evaluate `vec` more than once. */
#define VEC(type)                                                                                  \
	struct {                                                                                   \
		type *at;                                                                          \
		size_t len, cap;                                                                   \
	}

/* Just past the last element. An empty array may be NULL, to which C lets nothing be added. */
#define VEC_END(vec) ((vec).len > 0 ? (vec).at + (vec).len : (vec).at)

void *vec_grow(struct arena *arena, void *array, size_t *cap, size_t size);

#define VEC_PUSH(arena, vec, ...)                                                                  \
	do {                                                                                       \
		if ((vec).len == (vec).cap)                                                        \
			(vec).at = vec_grow(arena, (vec).at, &(vec).cap, sizeof *(vec).at);        \
		(vec).at[(vec).len] = (__VA_ARGS__);                                               \
		(vec).len++;                                                                       \
	} while (0)

#define VEC_APPEND(arena, vec, other)                                                              \
	for (size_t next_ = 0; next_ < (other).len; next_++)                                       \
	VEC_PUSH(arena, vec, (other).at[next_])

typedef VEC(struct str) str_list;
typedef VEC(const char *) text_list;

/* qsort, which may not be given the NULL of an empty VEC. */
void sort(void *array, size_t count, size_t size, int (*compare)(const void *, const void *));
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#endif
