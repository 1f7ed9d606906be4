/* Which source files belong to libraries, going by where such files usually lie. */
#include "profile/package.h"

#include "profile/profile.h"

static const char *const vendor_directories[] = {"vendor",   "third_party", "third-party",
                                                 "3rdparty", "external",    "deps",
                                                 "_deps",    "subprojects", NULL};

/*
 * Go's standard library is at GOROOT/src, wherever that was installed: go/1.26.3/x64, go-1.19 or
 * golang.org/toolchain@v0.0.1. A program in ~/go/src has another first directory.
 */
static bool is_of_gos_library(struct str path)
{
	static const char directories[] =
	        "archive bufio bytes cmp compress container context crypto database debug embed "
	        "encoding errors expvar flag fmt go hash html image index internal io iter log "
	        "maps math mime net os path plugin reflect regexp runtime slices sort strconv "
	        "strings sync syscall testing text time unicode unique unsafe vendor weak";
	static const char *const roots[] = {"/go/", "/go-1", "/go1", "/go@1", "/golang", NULL};
	size_t at = str_find(path, "/src/");
	if (at == NOT_FOUND || !(str_ends(path, ".go") || str_ends(path, ".s")) ||
	    !str_has_any(str_head(path, at + 1), roots))
		return false;
	struct str below = str_skip(path, at + strlen("/src/")),
	           first = str_next_field(&below, '/');
	for (struct str rest = str_from(directories); rest.len > 0;)
		if (str_equal(str_next_word(&rest), first))
			return true;
	return false;
}

bool path_is_library(struct str path)
{
	/* Not all of /usr: containers often build the program in /usr/src or /usr/local/src. */
	static const char *const roots[] = {
	        "/usr/include/",    "/usr/local/include/", "/usr/lib/",
	        "/usr/lib64/",      "/usr/local/lib/",     "/usr/local/go/",
	        "/usr/src/debug/",  "/usr/src/rustc-",     "/rustc/",
	        "/rust/deps/",      "library/core/src/",   "library/alloc/src/",
	        "library/std/src/", "php:internal",        NULL};
	static const char *const parts[] = {"/library/core/src/",    "/library/alloc/src/",
	                                    "/library/std/src/",     "/lib/rustlib/",
	                                    "cargo/registry/",       "cargo/git/",
	                                    "/include/c++/",         "/lib/gcc/",
	                                    "/lib/clang/",           "/libstdc++-v3/",
	                                    "/sysroot/usr/include/", "/sysdeps/",
	                                    "/go/pkg/mod/",          "/site-packages/",
	                                    "/dist-packages/",       NULL};
	return path.len == 0 || str_is(path, UNKNOWN_TEXT) || str_starts_any(path, roots) ||
	       str_has_any(path, parts) || is_of_gos_library(path);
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
