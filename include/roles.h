/* Internal. Whose code a function is: the program's own, or a library's that nobody edited. */
#ifndef CGDELTA_ROLES_H
#define CGDELTA_ROLES_H

#include "str.h"

enum role {
	ROLE_UNKNOWN, /* not looked up yet */
	ROLE_PROGRAM,
	ROLE_GENERIC, /* a standard library's templates, compiled into the program */
	ROLE_RUNTIME, /* the C library, whose cost also moves with alignment and the heap */
	ROLE_STARTUP, /* the loader and all before main, which vary with the environment */
};

/* `object` is the path of the program or shared library that holds the function. */
enum role symbol_role(struct str name, struct str object);

/* Whether a source file is a system's, a toolchain's or a downloaded package's, or is unknown. */
bool path_is_library(struct str path);

#endif
