/*
 * Internal. Which package a function belongs to, going by what names and paths usually mean. Only
 * match/ calls package_of(); later stages ask match/.
 */
#ifndef CGDELTA_PROFILE_PACKAGE_H
#define CGDELTA_PROFILE_PACKAGE_H

#include "base/str.h"

/* Code in any role but ROLE_PROGRAM is assumed not to have been edited. */
enum role {
	ROLE_UNKNOWN, /* not looked up yet */
	ROLE_PROGRAM,
	ROLE_COMPILED_IN, /* templates and crates, which may have the program's code inlined */
	ROLE_SHARED,      /* a system's shared library */
	ROLE_RUNTIME, /* the C library or the allocator, which vary with alignment and the heap */
	ROLE_STARTUP  /* the loader and all outside main, which vary with the environment */
};

#define PACKAGE_STARTUP "start-up"
#define PACKAGE_UNKNOWN "unknown"

struct package {
	struct str name; /* a constant, or a part of the evidence */
	enum role role;
};

/* Each path is "???" if it is not known. */
struct package_evidence {
	struct str name;
	struct str object;  /* the program or shared library that holds the function */
	struct str file;    /* the likeliest to be its defining file */
	bool has_own_lines; /* some of its code is from a file that is no library's */
};

struct package package_of(const struct package_evidence *evidence);

/* Whether this program or library is the loader, or Valgrind's own. */
bool object_is_startup(struct str path);

/* Whether the C library runs this to read /proc/self/maps, as Rust has it do before main. */
bool function_reads_maps(struct str name);

/* Whether a source file is a system's, a toolchain's or a downloaded package's, or is unknown. */
bool path_is_library(struct str path);

/* The directory of the package that a path is in, if that was downloaded or copied in; or empty. */
struct str path_dependency(struct str path);

/* Whether the path goes through a directory for copies of others' code. */
bool path_is_vendored(struct str path);

#endif
