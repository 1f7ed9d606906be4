/* Which source files belong to libraries, going by where such files usually lie. */
#include "profile/package.h"

#include "profile/profile.h"

static const char *const vendor_directories[] = {"vendor",   "third_party", "third-party",
                                                 "3rdparty", "external",    "deps",
                                                 "_deps",    "subprojects", NULL};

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

bool path_is_vendored(struct str path)
{
	while (path.len > 0)
		if (str_is_any(str_next_field(&path, '/'), vendor_directories))
			return true;
	return false;
}

struct str path_dependency(struct str path)
{
	static const char *const installs[] = {"site-packages", "dist-packages", "node_modules",
	                                       NULL};
	struct str found = STR(""), before = STR("");
	while (str_has(path, "/")) {
		struct str directory = str_next_field(&path, '/'), rest = path;
		/* In Cargo's, the registry's own name comes first. */
		bool is_registry = str_is(before, "registry") && str_is(directory, "src");
		if (is_registry)
			str_next_field(&rest, '/');
		struct str inner = str_next_field(&rest, '/');
		if (str_is_any(directory, installs) ||
		    (rest.len > 0 && (is_registry || str_is_any(directory, vendor_directories))))
			found = inner;
		before = directory;
	}
	return found;
}
