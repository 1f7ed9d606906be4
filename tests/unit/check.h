/*
 * What the unit tests share. Each check prints "ok FILE:LINE: NAME" or "not ok ...", which
 * tests/run.sh counts. A new file's test_ function is declared here and called from main.c.
 */
#ifndef CGDELTA_TESTS_CHECK_H
#define CGDELTA_TESTS_CHECK_H

#include "../support/trial.h"

/* check(holds, format, ...) names the check as printf would, and returns `holds`. */
#define check(...) check_at(__FILE__, __LINE__, __VA_ARGS__)
bool check_at(const char *file, int line, bool holds, const char *format, ...) PRINTF_LIKE(4, 5);

/* check_text(got, wanted, name) also shows what it got, if that differs. */
#define check_text(...) check_text_at(__FILE__, __LINE__, __VA_ARGS__)
void check_text_at(const char *file, int line, struct str got, const char *wanted,
                   const char *name);

/* Freed when the tests end. */
extern struct arena test_arena;

struct buf text_new(void);
struct str file_text(const char *path);

void test_counts(void);
void test_patterns(void);
void test_normalised_names(void);
void test_renames(void);
void test_locations(void);
void test_sites(void);
void test_fitting(void);
void test_causes(void);
void test_properties(void);
void test_sentences(void);
void test_graphs(void);
void test_flames(void);
void test_damage(void);
void test_cuts(void);
void test_cargo(void);

#endif
