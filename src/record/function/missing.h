/* What a run of the whole program says of a function that has no symbol in it. */
#ifndef CGDELTA_RECORD_FUNCTION_MISSING_H
#define CGDELTA_RECORD_FUNCTION_MISSING_H

#include "view.h"

/* As in "; these did run: a, b": those with a like name, and the costliest. */
const char *missing_offers(const struct view_of_run *whole, const char *function,
                           struct arena *arena);

/* The base names of source files in which lines of a function of that name ran all the same. */
str_list missing_inlined_from(text_list dumps, const char *function, struct arena *arena);

#endif
