/*
 * Internal. For the files that write JSON. Separators are worked out from what came before, so that
 * no writer counts its items. The caller writes the brackets that have no function here.
 */
#ifndef CGDELTA_REPORT_JSON_WRITER_H
#define CGDELTA_REPORT_JSON_WRITER_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buf.h"
#include "base/str.h"

/* A comma, if one is due, and then this space. */
void json_separate(struct buf *out, const char *space);
/* Returns `out`, for the value to be written to. */
struct buf *json_key(struct buf *out, const char *name);

/* The outermost object's fields, and the items of its lists, each have a line. */
struct buf *json_field(struct buf *out, const char *name);
void json_open_item(struct buf *out);
void json_close_list(struct buf *out);

/* An object in a list that stays on one line. */
void json_open_object(struct buf *out);

/* An UNKNOWN count and an empty text are null. */
void json_put_count(struct buf *out, int64_t count);
void json_put_text(struct buf *out, struct str text);
void json_put_word(struct buf *out, const char *word);
void json_put_flag(struct buf *out, bool flag);
void json_put_percent(struct buf *out, bool is_known, double percent);

#endif
