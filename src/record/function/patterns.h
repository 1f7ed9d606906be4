/* Spells symbols so that Callgrind's table of patterns keeps them all. */
#ifndef CGDELTA_RECORD_FUNCTION_PATTERNS_H
#define CGDELTA_RECORD_FUNCTION_PATTERNS_H

#include "view.h"

/* The options that collect these symbols, and as few others of the whole run's as can be. */
text_list patterns_to_collect(const struct view_of_run *whole, str_list symbols,
                              struct arena *arena);

#endif
