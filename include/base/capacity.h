/* Internal to cgdelta: no header in include/ is a public interface. */

/* The most that an input may hold. Each is far above real use, and is stated in the manual. */
#ifndef CGDELTA_BASE_CAPACITY_H
#define CGDELTA_BASE_CAPACITY_H

enum {
	MAX_NAME_BYTES = 4 << 20,   /* a name, or a line of a raw profile */
	MAX_STACK_BYTES = 64 << 20, /* a line of folded stacks */
	MAX_EVENTS = 128,
	MAX_NAMES = 10000000,
	MAX_RECORDS = 20000000,       /* distinct rows, or distinct calls, in one profile */
	MAX_SITES = 20000000,         /* distinct lines and call sites, where lines are kept */
	MAX_FRAMES = 50000000,        /* distinct paths of calls in folded stacks */
	MAX_SKIPPED_BYTES = 64 << 20, /* unrelated text in one stretch */
	MAX_SKIPPED_LINES = 2000000,
	MAX_PATCH_BYTES = 512 << 20,
	MAX_PATCH_LINES = 10000000,
	MAX_POLICY_BYTES = 64 << 20,  /* of a limits file, or of the text to accept */
	MAX_FOLDED_BYTES = 256 << 20, /* that --format folded writes */
	MAX_DIRECTORY_DEPTH = 100,
};

#endif
