/* The lines of the last comparison's file "about": a key, and then fields, with tabs between. */
#ifndef CGDELTA_RECORD_LAST_ABOUT_H
#define CGDELTA_RECORD_LAST_ABOUT_H

#include "record/searched.h"

enum {
	MOST_FIELDS = 7
};

/* The fields end with a NULL. */
void about_add_line(struct buf *about, const char *key, const char *const *fields);

/* Returns the key. A field that the line lacks is empty. */
struct str about_split_line(struct arena *arena, struct str line, struct str fields[MOST_FIELDS]);

/* search_lines.c. Reading passes over a key that is not a search's, and fails on a bad line. */
void about_add_search(struct buf *about, const struct searched *searched);
bool about_read_search(struct arena *arena, struct str key, const struct str fields[MOST_FIELDS],
                       struct searched *searched);

#endif
