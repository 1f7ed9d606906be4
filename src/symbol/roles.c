/* Which functions are the program's own, going by what their names and paths usually mean. */
#include "roles.h"

#include "profile.h"
#include "symbol.h"

/* Goes by the path that a name begins with, after a C++ return type or a Rust "<". */
static bool is_in_standard_library(struct str name)
{
	static const char *const roots[] = {
	        "std::",   "core::",     "alloc::",     "hashbrown::",  "__rustc::",
	        "__rust_", "__rdl_",     "__gnu_cxx::", "operator new", "operator delete",
	        "php::",   "<built-in ", NULL};
	/* In a C++ name, which has parameters, these two are the program's own namespaces. */
	static const char *const rust_roots[] = {"core::", "alloc::", NULL};
	if (str_starts_any(name, rust_roots) && (str_ends(name, ")") || str_ends(name, ") const")))
		return false;
	if (str_eat(&name, "<") && !str_starts(name, "built-in ")) {
		/* <Type as Trait> is the program's code if either of the two is the program's. */
		size_t as = str_find(name, " as ");
		struct str type = str_head(name, as);
		bool is_foreign_type = str_starts_any(name, roots) ||
		                       !str_has(str_head(type, str_find_byte(type, '<')), "::");
		return is_foreign_type &&
		       (as == NOT_FOUND || str_starts_any(str_skip(name, as + 4), roots));
	}
	bool is_cxx;
	size_t start = symbol_path_start(name, &is_cxx);
	return str_starts(name, "built-in ") || str_starts_any(str_skip(name, start), roots);
}

enum role symbol_role(struct str name, struct str object)
{
	static const char *const startup_objects[] = {"ld-",  "ld.so",      "ld64.so",
	                                              "dyld", "vgpreload_", NULL};
	static const char *const startup_names[] = {"(below main)",
	                                            "std::rt::lang_start",
	                                            "__libc_start",
	                                            "__libc_setup",
	                                            "_dl_",
	                                            "pthread_getattr_np",
	                                            NULL};
	static const char *const runtime_objects[] = {"libc.so",    "libm.so",  "libstdc++.so",
	                                              "libc++.so",  "libgcc_s", "libpthread",
	                                              "libsystem_", NULL};
	/* As they are named when linked statically. */
	static const char *const runtime_names[] = {"__mem",       "__str",     "__libc_",
	                                            "_int_malloc", "_int_free", "_int_realloc",
	                                            "_IO_",        "__vf",      NULL};
	static const char *const allocators[] = {"malloc", "calloc", "realloc", "free",
	                                         "memcpy", "memset", "memmove", NULL};
	object = str_basename(object);
	if (str_starts_any(object, startup_objects) || str_starts_any(name, startup_names))
		return ROLE_STARTUP;
	if (str_starts_any(object, runtime_objects) || str_starts_any(name, runtime_names) ||
	    str_is_any(name, allocators))
		return ROLE_RUNTIME;
	return is_in_standard_library(name) ? ROLE_GENERIC : ROLE_PROGRAM;
}

bool path_is_library(struct str path)
{
	/* Not all of /usr: containers often build the program in /usr/src or /usr/local/src. */
	static const char *const roots[] = {"/usr/include/",
	                                    "/usr/local/include/",
	                                    "/usr/lib/",
	                                    "/usr/lib64/",
	                                    "/usr/local/lib/",
	                                    "/usr/local/go/",
	                                    "/usr/src/debug/",
	                                    "/usr/src/rustc-",
	                                    "/rustc/",
	                                    "/rust/deps/",
	                                    "/cargo/registry/",
	                                    "library/core/src/",
	                                    "library/alloc/src/",
	                                    "library/std/src/",
	                                    "php:internal",
	                                    NULL};
	static const char *const parts[] = {"/library/core/src/",    "/library/alloc/src/",
	                                    "/library/std/src/",     "/lib/rustlib/",
	                                    "cargo/registry/",       "cargo/git/",
	                                    "/include/c++/",         "/lib/gcc/",
	                                    "/lib/clang/",           "/libstdc++-v3/",
	                                    "/sysroot/usr/include/", "/sysdeps/",
	                                    "/go/pkg/mod/",          "/site-packages/",
	                                    "/dist-packages/"};
	if (path.len == 0 || str_is(path, UNKNOWN_TEXT) || str_starts_any(path, roots))
		return true;
	for (size_t i = 0; i < LENGTH(parts); i++)
		if (str_has(path, parts[i]))
			return true;
	return false;
}
