/* Internal. The user's regular expressions: POSIX extended, plus Perl's \d, \w and \s. */
#ifndef CGDELTA_BASE_PATTERN_H
#define CGDELTA_BASE_PATTERN_H

#include <regex.h>

#include "base/diag.h"

struct pattern {
	const char *source;
	regex_t *regex;
	regex_t *one_pass; /* says only whether there is a match; or NULL */
	/* .(RE), so that \b sees the byte before a search where libc lacks REG_STARTEND; or NULL */
	regex_t *after_a_byte;
	struct str replacement; /* these two are for s/RE/TEXT/FLAGS */
	bool global;
};

typedef VEC(struct pattern) pattern_list;

/* `option` names the source in an error. */
bool pattern_add_search(pattern_list *list, const char *source, const char *option,
                        struct diag *diag);
bool pattern_add_rewrite(pattern_list *list, const char *source, const char *option,
                         struct diag *diag);
void patterns_free(pattern_list *list);

/* `text` must be followed by a NUL. */
bool pattern_matches(const struct pattern *pattern, struct str text);

/* Applies each rewrite in turn. `spare` is scratch space. */
void patterns_rewrite(const pattern_list *list, struct buf *text, struct buf *spare);

#endif
