/* Work that a measured function may have handed to another thread or process. */
#ifndef CGDELTA_RECORD_FUNCTION_ELSEWHERE_H
#define CGDELTA_RECORD_FUNCTION_ELSEWHERE_H

#include "view.h"

/* Valgrind's options for the run of the whole program, which the two below need. */
void elsewhere_add_options(struct arena *arena, text_list *options);

/* What threads that never call the function cost, unless they ran wholly before or after it. */
int64_t elsewhere_cost(text_list dumps, str_list symbols);

/* The symbols by which work can be handed over: with system calls, or atomic instructions. */
str_list elsewhere_channels(const struct view_of_run *whole, struct arena *arena);

#endif
