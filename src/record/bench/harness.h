/*
 * What --bench must know of a harness, and of Cargo, which builds and starts its programs.
 * Each harness is one file that defines a row, which the table in list.c names.
 */
#ifndef CGDELTA_RECORD_BENCH_HARNESS_H
#define CGDELTA_RECORD_BENCH_HARNESS_H

#include "base/diag.h"

/* How to start a program. */
struct invocation {
	text_list words;
	const char *directory; /* absolute; or NULL for ours */
	text_list environment; /* NAME=VALUE, on top of what every run has */
	size_t program;        /* which word is the harness's, once it is recognised */
};

struct bench_program {
	struct invocation invocation; /* with the user's arguments, and so with their filter */
	const char *label; /* for messages, and to tell apart benchmarks that have one name */
};

typedef VEC(struct bench_program) program_list;

/* One run of one benchmark under Callgrind. */
struct bench_request {
	const char *name;
	const char *report; /* a path to which the harness may write its results */
	int attempt;        /* 0, and one more after each BENCH_TOO_SHORT */
	int stretch; /* 1 to 5, by run: for how long, so that uneven iterations show as noise */
};

/* One file of costs, in the order in which they were written. */
struct bench_dump {
	struct str trigger; /* as "--dump-after=f()"; or "Prg.Term." */
	int64_t instructions;
	int weight; /* 0, until the harness has it added (1) or subtracted (-1) */
};

enum bench_outcome {
	BENCH_MEASURED,
	BENCH_TOO_SHORT, /* worth another attempt; after the last, it counts as measured */
	BENCH_LEFT_OUT,  /* skipped, failed, or of a kind that cannot be measured */
	BENCH_ERROR      /* which stops the comparison */
};

/* A run that ended with status 0. */
struct bench_run {
	struct bench_request request;
	struct str output, errors, report;
	VEC(struct bench_dump) dumps; /* of the harness; a child's goes with the next of these */
	bool has_threads;

	int64_t iterations; /* that the weighted dumps hold */
	/*
	 * What follows the benchmark's name in a message, as "was skipped: no GPU". It is the
	 * reason if there is no measurement, and otherwise a caveat or NULL.
	 */
	const char *remark;
};

struct harness {
	const char *name;
	/* Its programs hold one of these texts, so no other is ever started. The last is NULL. */
	const char *const *marks;
	/* Gives the invocation new words, to list the benchmarks that the user's filter chooses. */
	void (*ask_for_list)(struct invocation *invocation, struct arena *arena);
	text_list (*read_list)(struct str output, struct arena *arena);
	/* Alters it so that it runs just that one, briefly, and adds Callgrind's options. */
	void (*ask_for_run)(const struct bench_request *request, struct invocation *invocation,
	                    text_list *options, struct arena *arena);
	/* Sets the dumps' weights, the iterations and the remark. */
	enum bench_outcome (*read_run)(struct bench_run *run, struct arena *arena);
};

extern const struct harness google_benchmark, criterion;

/*
 * cargo.c. "cargo bench" is the build too, and stands for several programs. This is the shell
 * command to run after --build; or NULL if the words are any other command.
 */
const char *cargo_build_command(text_list words, struct arena *arena);

/* From that command's standard output. */
bool cargo_read_programs(text_list words, struct str output, struct diag *diag,
                         program_list *programs);

#endif
