/* An arena is a list of malloc's blocks. Short texts share a block, as there are millions. */
#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
	TEXT_BLOCK_BYTES = 64 << 10,
	SMALL_PAGE_BYTES = 4 << 10,
	LARGE_BLOCK_BYTES = 24 << 20, /* below it, clearing large pages costs what they save */
	FAILURE_STATUS = 2            /* as for any other error */
};

/* Each array is a block of its own, so that it can grow without leaving a copy behind. */
union allocation {
	struct {
		union allocation *previous, *next;
	} link;
	max_align_t alignment;
};

_Noreturn void out_of_memory(void)
{
	fputs("cgdelta: out of memory\n", stderr);
	_Exit(FAILURE_STATUS);
}

static size_t block_bytes(size_t count, size_t size)
{
	if (count > (SIZE_MAX - sizeof(union allocation)) / size)
		out_of_memory();
	return sizeof(union allocation) + count * size;
}

static void *attach(struct arena *arena, union allocation *block)
{
	if (block == NULL)
		out_of_memory();
	block->link.previous = NULL;
	block->link.next = arena->blocks;
	if (arena->blocks != NULL)
		arena->blocks->link.previous = block;
	arena->blocks = block;
	return block + 1;
}

static union allocation *detach(struct arena *arena, void *array)
{
	if (array == NULL)
		return NULL;
	union allocation *block = (union allocation *)array - 1;
	if (block->link.previous != NULL)
		block->link.previous->link.next = block->link.next;
	else
		arena->blocks = block->link.next;
	if (block->link.next != NULL)
		block->link.next->link.previous = block->link.previous;
	return block;
}

/* With a million functions, faults on small pages took more time than all the work. */
static void *in_large_pages(void *block, size_t bytes)
{
#ifdef MADV_HUGEPAGE
	size_t offset = (uintptr_t)block % SMALL_PAGE_BYTES;
	if (block != NULL && bytes >= LARGE_BLOCK_BYTES)
		madvise((char *)block - offset, offset + bytes, MADV_HUGEPAGE);
#else
	(void)bytes;
#endif
	return block;
}

void *arena_array(struct arena *arena, size_t count, size_t size)
{
	size_t bytes = block_bytes(count, size);
	return attach(arena, in_large_pages(calloc(1, bytes), bytes));
}

void *arena_resize(struct arena *arena, void *array, size_t count, size_t size)
{
	size_t bytes = block_bytes(count, size);
	return attach(arena, in_large_pages(realloc(detach(arena, array), bytes), bytes));
}

void arena_release(struct arena *arena, void *array)
{
	free(detach(arena, array));
}

struct str arena_copy(struct arena *arena, struct str text)
{
	size_t size = text.len + 1;
	char *copy = NULL;
	if (size > TEXT_BLOCK_BYTES / 8) {
		copy = arena_resize(arena, NULL, size, 1);
	} else {
		if (size > arena->text_room) {
			arena->text = arena_resize(arena, NULL, TEXT_BLOCK_BYTES, 1);
			arena->text_room = TEXT_BLOCK_BYTES;
		}
		copy = arena->text;
		arena->text += size;
		arena->text_room -= size;
	}
	if (text.len > 0)
		memcpy(copy, text.ptr, text.len);
	copy[text.len] = '\0';
	return (struct str){copy, text.len};
}

void arena_absorb(struct arena *arena, struct arena *other)
{
	while (other->blocks != NULL)
		attach(arena, detach(other, other->blocks + 1));
	*other = (struct arena){0};
}

void arena_free(struct arena *arena)
{
	for (union allocation *block = arena->blocks, *next = NULL; block != NULL; block = next) {
		next = block->link.next;
		free(block);
	}
	*arena = (struct arena){0};
}

void *vec_grow(struct arena *arena, void *array, size_t *cap, size_t size)
{
	*cap = *cap > 0 ? *cap * 2 : 16;
	return arena_resize(arena, array, *cap, size);
}

void sort(void *array, size_t count, size_t size, int (*compare)(const void *, const void *))
{
	if (count > 1)
		qsort(array, count, size, compare);
}
