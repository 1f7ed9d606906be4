/* Each check prints "ok NAME" or "not ok NAME", which tests/run.sh counts. */
#ifndef CGDELTA_TESTS_CHECK_H
#define CGDELTA_TESTS_CHECK_H

#include "../support/trial.h"

bool check(bool holds, const char *format, ...) PRINTF_LIKE(2, 3);
void check_text(struct str got, const char *wanted, const char *name);

/* Freed when the tests end. */
extern struct arena test_arena;

struct buf text_new(void);
struct str file_text(const char *path);

void test_counts(void);
void test_patterns(void);
void test_stable_names(void);
void test_renames(void);
void test_locations(void);
void test_fitting(void);
void test_causes(void);
void test_properties(void);
void test_damage(void);
void test_cuts(void);

#endif
