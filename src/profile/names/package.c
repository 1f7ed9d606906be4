/*
 * Gives a function its package. The rules go from the surest evidence to the broadest: what every
 * program has (start-up code, the allocator, the C and standard libraries), then the name, then the
 * source file, and last the object. With none of those it is unknown.
 */
#include "profile/package.h"

#include "profile/profile.h"
#include "profile/symbol.h"

static bool is_known(struct str path)
{
	return path.len > 0 && !str_is(path, UNKNOWN_TEXT);
}

/* As in libz.so.1.2, serde_json-1.0.9, libc-2.31.so, bench-0123456789abcdef or six.py. */
static struct str without_version(struct str name)
{
	for (size_t i = 1; i < name.len; i++) {
		if (name.ptr[i] != '.' && name.ptr[i] != '-')
			continue;
		struct str rest = str_skip(name, i + 1);
		bool is_hash = rest.len == 16 && str_all(rest, is_hex);
		bool is_version = str_span(rest, is_digit) > 0 &&
		                  str_at(rest, str_span(rest, is_digit)) == '.';
		if (name.ptr[i] == '.' || is_hash || is_version)
			return str_head(name, i);
	}
	return name;
}

/* The directory in glibc's source, as Debian's "./malloc/./malloc/arena.c" and others write it. */
static struct str glibc_directory(struct str path)
{
	static const char *const directories[] = {
	        "string", "stdlib", "stdio-common", "libio",  "nptl",   "malloc", "elf",
	        "csu",    "misc",   "io",           "posix",  "time",   "wcsmbs", "math",
	        "locale", "iconv",  "ctype",        "signal", "setjmp", "dlfcn",  NULL};
	size_t at = str_find(path, "/glibc-2.");
	if (at != NOT_FOUND) {
		path = str_skip(path, at + 1);
		str_next_field(&path, '/');
		return str_next_field(&path, '/');
	}
	struct str first = str_eat(&path, "./") ? str_next_field(&path, '/') : STR("");
	return str_starts(path, ".") && str_is_any(first, directories) ? first : STR("");
}

/* Goes by the object's whole name, as binutils' linker is a program named ld-new. */
bool object_is_startup(struct str path)
{
	static const char *const objects[] = {"ld-linux", "ld-2.",      "ld.so",
	                                      "ld64.so",  "vgpreload_", NULL};
	struct str name = str_basename(path);
	return str_starts_any(name, objects) || str_is(name, "dyld");
}

static bool is_startup(struct str name, struct str object, struct str glibc)
{
	static const char *const names[] = {"(below main)",
	                                    "std::rt::lang_start",
	                                    "__libc_start",
	                                    "__libc_setup",
	                                    "_dl_",
	                                    "pthread_getattr_np",
	                                    NULL};
	return object_is_startup(object) || str_starts_any(name, names) || str_is(glibc, "elf") ||
	       str_is(glibc, "csu");
}

static bool is_allocator(const struct package_evidence *evidence, struct str library,
                         struct str glibc)
{
	static const char *const names[] = {"malloc",         "calloc",
	                                    "realloc",        "free",
	                                    "memalign",       "posix_memalign",
	                                    "aligned_alloc",  "sysmalloc",
	                                    "unlink_chunk",   "malloc_consolidate",
	                                    "__libc_malloc",  "__libc_calloc",
	                                    "__libc_realloc", "__libc_free",
	                                    "cfree",          "mi_malloc",
	                                    "mi_free",        "tc_malloc",
	                                    "tc_free",        NULL};
	static const char *const prefixes[] = {"_int_malloc",
	                                       "_int_free",
	                                       "_int_realloc",
	                                       "_int_memalign",
	                                       "operator new",
	                                       "operator delete",
	                                       "_rjem_",
	                                       "je_",
	                                       "_mi_",
	                                       "tcmalloc::",
	                                       "tikv_jemallocator::",
	                                       "jemallocator::",
	                                       "__rust_alloc",
	                                       "__rust_dealloc",
	                                       "__rust_realloc",
	                                       "__rust_no_alloc",
	                                       "__rdl_",
	                                       "__rg_",
	                                       NULL};
	static const char *const libraries[] = {
	        "libjemalloc",       "libmimalloc",     "libtcmalloc", "libtcmalloc_minimal",
	        "jemalloc",          "mimalloc",        "tcmalloc",    "jemalloc-sys",
	        "tikv-jemalloc-sys", "libmimalloc-sys", NULL};
	struct str name = evidence->name;
	str_eat(&name, "__rustc::");
	if (str_is_any(name, names) || str_starts_any(name, prefixes) || str_is(glibc, "malloc") ||
	    (str_starts(library, "lib") && str_is_any(library, libraries)))
		return true;
	bool names_one = str_has(evidence->file, "malloc");
	for (struct str rest = evidence->file; names_one && str_has(rest, "/");)
		if (str_is_any(without_version(str_next_field(&rest, '/')), libraries))
			return true;
	return false;
}

static bool is_libc(const struct package_evidence *evidence, struct str library, struct str glibc)
{
	static const char *const libraries[] = {"libc",  "libm",    "libpthread", "libdl",
	                                        "librt", "libmvec", NULL};
	/* As they are named when linked statically. */
	static const char *const prefixes[] = {"__mem", "__str", "__libc_", "_IO_", "__vf", NULL};
	static const char *const names[] = {"memcpy", "memset", "memmove", NULL};
	return str_is_any(library, libraries) || str_starts(library, "libsystem_") ||
	       str_starts(library, "ld-musl") || glibc.len > 0 ||
	       str_starts_any(evidence->name, prefixes) || str_is_any(evidence->name, names);
}

/* The "a" of "a::b::c", after any "&mut " or "dyn "; or empty. */
static struct str first_segment(struct str path)
{
	while (str_eat(&path, "&") || str_eat(&path, "mut ") || str_eat(&path, "dyn ") ||
	       str_eat(&path, "*") || str_eat(&path, "const ") || str_eat(&path, "[") ||
	       str_eat(&path, "<"))
		continue;
	struct str segment = str_head(path, str_span(path, is_identifier));
	struct str rest = str_skip(path, segment.len);
	if (!str_eat(&rest, "::"))
		return STR("");
	/* Index::get is a class's member, but Eigen::Matrix::row is in a namespace. */
	bool is_class = is_upper(str_at(segment, 0)) &&
	                !str_starts(str_skip(rest, symbol_find_at_top(rest, "::")), "::");
	return is_class ? STR("") : segment;
}

static bool is_standard(struct str segment, struct str name)
{
	static const char *const roots[] = {"std",     "__gnu_cxx", "__cxxabiv1",
	                                    "__rustc", "php",       NULL};
	/* In a C++ name, which has parameters, these two are the program's own namespaces. */
	bool is_cxx = str_ends(name, ")") || str_ends(name, ") const");
	return str_is_any(segment, roots) ||
	       (!is_cxx && (str_is(segment, "core") || str_is(segment, "alloc")));
}

/* The crate or namespace; for <Type as Trait>, whichever of the two is not the standard one. */
static struct str namespace_of(struct str name)
{
	/* Only a C++ name, which has parameters, can begin with a return type and a space. */
	size_t parameters = str_find_byte(name, '(');
	bool is_cxx = parameters != NOT_FOUND &&
	              str_find_byte(str_head(name, parameters), ' ') != NOT_FOUND;
	if (!str_starts(name, "<"))
		return first_segment(str_skip(name, is_cxx ? symbol_path_start(name, &is_cxx) : 0));
	struct str inside = str_skip(name, 1);
	struct str type = first_segment(inside);
	if (type.len > 0 && !is_standard(type, STR("")))
		return type;
	struct str trait = str_skip(inside, symbol_find_at_top(inside, " as "));
	if (str_eat(&trait, " as "))
		return first_segment(trait);
	return str_has(name, ">::") ? STR("core") : STR(""); /* <str>::len */
}

/* As encoding/json.Marshal; not Java's java/util/HashMap.get, nor a file such as lib/a.py. */
static bool has_an_import_path(struct str name)
{
	struct str last = str_basename(name);
	struct str function = str_skip(last, str_span(last, is_identifier));
	return last.len < name.len && is_alpha(name.ptr[0]) && !is_upper(str_at(last, 0)) &&
	       !str_has(name, ":") && !str_has(name, " ") && str_eat(&function, ".") &&
	       (is_upper(str_at(function, 0)) || function.len > strlen("java"));
}

/* Go writes "net/http.(*Server).Serve", and main.run or runtime.mallocgc with no directory. */
static struct str go_package(const struct package_evidence *evidence)
{
	struct str name = str_head(evidence->name, str_find_byte(evidence->name, '['));
	if (!str_ends(evidence->file, ".go") && !str_has(name, ".(*") &&
	    !has_an_import_path(name) && !str_starts(name, "runtime.") &&
	    !str_starts(name, "main."))
		return STR("");
	struct str last = str_basename(name);
	size_t dot = str_find_byte(last, '.');
	return dot != NOT_FOUND ? str_head(name, name.len - last.len + dot) : STR("");
}

/* The top package of an installed or standard module; the module itself for any other. */
static struct str python_package(struct str file)
{
	if (str_eat(&file, "<frozen "))
		return str_head(file, str_span(file, is_identifier));
	if (!str_ends(file, ".py"))
		return STR("");
	struct str rest = str_skip(file, str_find(file, "/lib/python"));
	if (str_eat(&rest, "/lib/")) {
		str_next_field(&rest, '/');
		file = rest;
	}
	return without_version(is_one_of(file.ptr[0], "/.") ? str_basename(file)
	                                                    : str_next_field(&file, '/'));
}

/* The "aws_lc" of aws_lc_0_21_1_SHA256: three numbers, so that sha_1_2 is none. */
static struct str versioned_prefix(struct str name)
{
	for (size_t i = 1; i < name.len && is_identifier(name.ptr[i]); i++) {
		struct str rest = str_skip(name, i);
		size_t numbers = 0;
		for (; str_eat(&rest, "_") && str_span(rest, is_digit) > 0; numbers++)
			rest = str_skip(rest, str_span(rest, is_digit));
		if (numbers >= 3 && rest.len > 0)
			return str_head(name, i);
	}
	return STR("");
}

static enum role role_of(const struct package_evidence *evidence, struct str segment)
{
	static const char *const system[] = {"/usr/lib/", "/usr/lib64/", "/usr/local/lib/",
	                                     "/lib/",     "/lib64/",     NULL};
	if (str_starts_any(evidence->object, system) &&
	    str_has(str_basename(evidence->object), ".so"))
		return ROLE_SHARED;
	/* Rust's HashMap is this crate. */
	if (str_is(segment, "hashbrown"))
		return ROLE_COMPILED_IN;
	/* A library's file is no proof: a program's small function may be all inlined code. */
	bool is_others = !evidence->has_own_lines && is_known(evidence->file) &&
	                 (path_dependency(evidence->file).len > 0 ||
	                  str_ends(evidence->file, ".go") || str_ends(evidence->file, ".py"));
	return is_others ? ROLE_COMPILED_IN : ROLE_PROGRAM;
}

struct package package_of(const struct package_evidence *evidence)
{
	static const char *const standard[] = {"libstdc++", "libc++", "libc++abi", "libgcc_s",
	                                       NULL};
	struct str name = evidence->name, object = str_basename(evidence->object);
	struct str library = without_version(object), glibc = glibc_directory(evidence->file);
	if (is_startup(name, object, glibc))
		return (struct package){STR(PACKAGE_STARTUP), ROLE_STARTUP};
	if (is_allocator(evidence, library, glibc))
		return (struct package){STR("allocator"), ROLE_RUNTIME};
	if (is_libc(evidence, library, glibc))
		return (struct package){STR("libc"), ROLE_RUNTIME};
	if (str_is_any(library, standard))
		return (struct package){STR("std"), ROLE_RUNTIME};
	struct str segment = namespace_of(name);
	if (is_standard(segment, name) || str_starts(name, "__rust_") ||
	    str_starts(name, "<built-in "))
		return (struct package){STR("std"), ROLE_COMPILED_IN};
	struct str found = segment;
	found = found.len > 0 ? found : go_package(evidence);
	found = found.len > 0 ? found : versioned_prefix(name);
	found = found.len > 0 ? found : without_version(path_dependency(evidence->file));
	found = found.len > 0 ? found : python_package(evidence->file);
	found = found.len > 0 ? found : is_known(object) ? library : STR(PACKAGE_UNKNOWN);
	return (struct package){found, role_of(evidence, segment)};
}

bool function_reads_maps(struct str name)
{
	static const char *const names[] = {"vfscanf_internal",
	                                    "vfscanf",
	                                    "isoc99_sscanf",
	                                    "isoc23_sscanf",
	                                    "sscanf",
	                                    "getdelim",
	                                    "getline",
	                                    "strtoul_l_internal",
	                                    "strtoul_internal",
	                                    "IO_sputbackc",
	                                    "IO_setb",
	                                    "IO_no_init",
	                                    "IO_old_init",
	                                    "IO_str_init_static_internal",
	                                    "libc_cleanup_push_defer",
	                                    "libc_cleanup_pop_restore",
	                                    NULL};
	while (str_eat(&name, "_"))
		continue;
	return str_is_any(name, names);
}
