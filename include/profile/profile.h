/*
 * Internal. A profile, the same whatever its format: all that the stages after read/ know. It is a
 * list of entries and a list of calls between them, and for each event a column of costs beside
 * each list.
 */
#ifndef CGDELTA_PROFILE_PROFILE_H
#define CGDELTA_PROFILE_PROFILE_H

#include "base/count.h"
#include "base/intern.h"
#include "profile/warnings.h"

/* The first name in every set: a file, object or function that the profiler could not name. */
#define NAME_UNKNOWN 0
#define UNKNOWN_TEXT "?\?\?"

/* The code of one function that came from one source file. Names are as written. */
struct place {
	name_id object;
	name_id defining_file; /* the function's own source file; NONE if the format omits it */
	name_id file;
	name_id function;
};

/* A place that has costs, or is called. A function has one for each file inlined into it. */
struct entry {
	struct place place;
	uint32_t rows;  /* how often it is listed; 0 if it is only named as a callee */
	bool is_pool;   /* the sum of an unknown number of rows or contexts */
	bool is_nested; /* an inner activation of a recursive function */
	/* How much of place.function is the name. For the rest, see context.h and definition.h. */
	uint32_t name_length;
	uint32_t first_line; /* where calls to it arrive, in place.file; or 0 if unknown */
};

struct call {
	uint32_t caller, callee; /* entries */
	uint32_t line;           /* in the caller's file: the costliest call site; or 0 */
	bool has_other_lines;
	/* The first call site's inlined-at line (see struct site) and its entry; or line 0. */
	uint32_t inlined_at, inlined_at_line;
	int64_t count;
};

/*
 * One source line's self cost within an entry, or the calls that it makes to one callee.
 *
 * Inlined code carries only its innermost line, so nothing says which line of the program a
 * library's code was inlined for. But Callgrind writes a function in the order of its addresses,
 * and the last line before it that is no library's is a good guess. That is its inlined-at line.
 */
struct site {
	uint32_t entry;
	uint32_t line;   /* in the entry's file; 0 for code that the compiler gave no line */
	uint32_t callee; /* an entry, or NONE for self cost */
	/* Only for a library's code, or code with no line. Otherwise inlined_at_line is 0. */
	name_id inlined_at_file;
	uint32_t inlined_at_line;
	int64_t calls;
};

/*
 * One function under one path of callers: a node in the tree of stacks. It follows its parent, and
 * it or a frame beneath it has a cost. Frames show recursion themselves, so their entries are never
 * is_nested, and a recursive call's cost counts at every depth.
 */
struct frame {
	uint32_t parent; /* a frame, or NONE */
	uint32_t entry;
};

/* How an event was measured, which says how far two runs of one program agree on it. */
enum event_kind {
	EVENT_COUNTED, /* exactly, as Valgrind counts */
	EVENT_TIMED,   /* by a clock */
	EVENT_SAMPLED  /* by looking at the program now and then */
};

enum event_subject {
	SUBJECT_OTHER,
	SUBJECT_INSTRUCTIONS,
	SUBJECT_CACHE_MISSES,
	SUBJECT_SYSTEM_CALLS,
	SUBJECT_HEAP
};

/* The costs' magnitudes add up to a count, so no later sum of them can overflow. */
struct event {
	struct str name;
	struct str unit; /* the name with its unit, as in "sysTime (elapsed ns)"; or empty */
	enum event_kind kind;
	enum event_subject subject;
	bool is_derived;        /* a weighted sum of recorded events, which come before it */
	const int64_t *weights; /* by recorded event, if the file has the formula; or NULL */
	int64_t total;          /* or UNKNOWN */
	int64_t listed;         /* the sum of `costs` */
	int64_t gross;          /* the sum of their magnitudes */
	/*
	 * A listing stops at a threshold, so an entry that it lacks may still have a cost.
	 * row_bound is the most that any one missing row can cost, and rest_bound the most that all
	 * of them can together. With a total of 1,000 and listed rows of 600, 250 and 40, they are
	 * 40 and 110. Both are 0 if nothing is missing, as in any raw profile; either is UNKNOWN if
	 * nothing bounds it.
	 */
	int64_t row_bound, rest_bound;
	int64_t *costs;       /* self cost, by entry */
	int64_t *call_costs;  /* the callee's inclusive cost, by call */
	int64_t *frame_costs; /* self cost, by frame */
	int64_t *site_costs;  /* by site: self cost, or the callee's inclusive cost */
};

/* An event with no costs yet, and with the kind and subject that its name implies. */
struct event event_named(struct str name);

enum profile_kind {
	PROFILE_SELF,
	PROFILE_INCLUSIVE,
	PROFILE_DIFFERENCE
};

enum side {
	BASE,
	CAND,
	SIDES,          /* how many there are */
	NO_SIDE = SIDES /* neither, or not one side alone */
};

/* The labels of a recording's "desc:" lines: the name as given, and each symbol it stood for. */
#define MEASURED_FUNCTION_LABEL "Measured function"
#define MEASURED_SYMBOL_LABEL "Measured symbol"

/* With --bench, the name is the benchmark's, and this says how many iterations the costs are of. */
#define ITERATIONS_LABEL "Iterations"
/* A file so named goes, in a suite, by the name that it holds. */
#define BENCHMARK_FILE_ENDING ".bench.out"

/* What --measure or --bench recorded; see diff/measured.h. All zero for a whole program. */
struct measured_function {
	struct str function; /* as the user named it */
	str_list symbols;
	int64_t calls;     /* as recorded; set by measured_equalise() */
	bool is_benchmark; /* so `calls` are its iterations, which the file states */
};

struct profile {
	const char *path;
	enum profile_kind kind;
	/* Each is empty if the profile does not state it. */
	struct str command;
	struct str title; /* the name of the file that a listing, or a difference, was made from */
	struct str side_commands[SIDES]; /* of a difference that states them apart */
	struct str valgrind;             /* its version */
	struct str caches;               /* the simulated ones, as in "D1 cache 32768 B, ..." */
	uint32_t processes, threads;     /* how many it adds up; 0 if it does not tell them apart */
	struct measured_function measured;
	VEC(struct event) events;
	VEC(struct entry) entries;
	VEC(struct call) calls;
	VEC(struct site) sites;   /* only if the reader was asked to keep lines */
	VEC(struct frame) frames; /* only from folded stacks */
	int64_t sample_weight;    /* what one sample counts for, if the stacks show it; or 0 */
	bool is_from_cachegrind;
	bool has_sites;         /* lines were kept, and the format has them */
	bool may_lack_generics; /* a web page may have taken each <...> for a tag, and dropped it */
	bool has_graph;         /* the format records calls, even if there were none */
	bool has_call_counts;
	bool has_false_rows;               /* what printed it gave costs to the wrong functions */
	bool has_doubtful_spaces;          /* names were wrapped, and may have gained a space */
	bool knows_inlined_defining_files; /* inlined code has a defining_file too */
	bool lists_whole_functions;        /* a threshold never hides part of a function */
	uint32_t unterminated; /* an entry whose name the end of the input may have cut, or NONE */
};

/* A derived event with no terms yet, for a profile that is complete. */
struct event event_derived(struct arena *arena, struct str name, const struct profile *profile);

/* Adds to self costs, calls, frames and sites alike. Returns false if a sum would overflow. */
bool event_add_term(struct event *sum, const struct event *term, int64_t weight,
                    const struct profile *profile);

/* Leaves *sum UNKNOWN if it or `n` is, or if it would overflow. No weight is negative. */
void event_add_weighted(int64_t *sum, int64_t n, int64_t weight);

/* What is compared: two profiles, or one difference, which stands on the CAND side alone. */
struct pair {
	struct names *names; /* only ever added to, so a later stage may add its own */
	struct profile profiles[SIDES];
	VEC(struct profile) runs[SIDES]; /* all of each side's, if they were given as runs */
	bool is_difference;
	int64_t base_total;     /* of a difference, if the text around it says; or 0 */
	int64_t measured_calls; /* the number of calls that each profile was scaled to; or 0 */
};

/* How many iterations of a harness's benchmark the costs are of; or 0 for anything else. */
static inline int64_t pair_iterations(const struct pair *pair)
{
	return pair->profiles[CAND].measured.is_benchmark ? pair->measured_calls : 0;
}

static inline enum side other_side(enum side side)
{
	return side == BASE ? CAND : BASE;
}

static inline enum side first_side(const struct pair *pair)
{
	return pair->is_difference ? CAND : BASE;
}

/* An event that every profile of the pair has. */
struct metric {
	struct str name;
	const struct event *events[SIDES]; /* a difference's BASE is empty, not NULL */
};

#endif
