/* Takes out of a frame's text the ids that change from run to run, such as a thread's. */
#ifndef CGDELTA_READ_FOLDED_IDS_H
#define CGDELTA_READ_FOLDED_IDS_H

#include "base/buf.h"

/* Each result points into the text, which must not be in the store, or into the store. */

/* Austin begins each stack with two frames such as P410;T0:410. */
struct str without_austin_ids(struct str stack, struct buf *store);

/* Whether the frame stands for a process or a thread. If so, it loses its id. */
bool drop_task_id(struct str *text, bool is_root, struct buf *store);

/* For a stack's root, which may be a command's name. */
struct str without_perf_ids(struct str text);

/* For the classes and files that are generated while a program runs. */
struct str without_generated_ids(struct str text, struct buf *store);

#endif
