/* Makes a recording of the timed iterations of one run of a benchmark. */
#ifndef CGDELTA_RECORD_BENCH_TIMED_H
#define CGDELTA_RECORD_BENCH_TIMED_H

#include "../measure/job.h"
#include "list.h"

/* How to start the job's benchmark. It adds to Callgrind's options. */
struct invocation timed_prepare(struct valgrind_job *job, text_list *options);

/* After the run. It may instead have the job repeated, or leave the benchmark out. */
bool timed_record(struct valgrind_job *job, const struct chosen_dumps *dumps, struct join *join);

/* Gives the program's processes its harness's name, as Cargo's hash may differ between the sides.
 */
void timed_name_exits(struct valgrind_job *job);

#endif
