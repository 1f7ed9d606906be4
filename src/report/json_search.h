/* The JSON for what --commits and --verify found. */
#ifndef CGDELTA_REPORT_JSON_SEARCH_H
#define CGDELTA_REPORT_JSON_SEARCH_H

#include "report/report.h"

void json_add_place(struct buf *out, struct edit_place place);
void json_add_companions(struct buf *out, const struct patch *patch,
                         const struct reverted_build *reverted);
void json_add_search(struct buf *out, const struct report *report);

#endif
