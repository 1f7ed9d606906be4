/*
 * Internal. A recording made with --measure holds the cost of one function and all that it
 * calls, and is compared per call.
 */
#ifndef CGDELTA_DIFF_MEASURED_H
#define CGDELTA_DIFF_MEASURED_H

#include "base/diag.h"
#include "profile/profile.h"

enum name_fit {
	FIT_NONE,
	FIT_ENDING, /* the symbol has more modules before it */
	FIT_WHOLE
};

/* How a name as a person writes it, with * as a wildcard, fits a symbol as Callgrind writes it. */
enum name_fit measured_name_fit(struct str wanted, struct str symbol);

/* As "a::Index::get" for "int a::Index<T>::get(T) const [clone .isra.0]". */
struct str measured_plain_name(struct arena *arena, struct str symbol);

/* An entry's function as written, without its calling context. */
static inline struct str entry_symbol(const struct names *names, const struct entry *entry)
{
	return str_head(names_text(names, entry->place.function), entry->name_length);
}

/* By entry: whether a call to it begins the measured function. */
const bool *measured_mark_starts(struct arena *arena, const struct names *names,
                                 const struct profile *profile, str_list symbols);

/*
 * Scales each profile down to the fewest calls that any made, in place, and warns where a cost per
 * call would mislead. Does nothing to recordings of whole programs.
 */
bool measured_equalise(struct pair *pair, struct diag *diag);

/* Its step that gives those warnings: before any scaling, with each side's calls counted. */
void mix_check(const struct names *names, const struct profile *const profiles[SIDES],
               struct diag *diag);

#endif
