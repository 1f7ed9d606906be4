/* Each rule, on a name that it must change and on a near miss that it must leave alone. */
#include "profile/normalise.h"
#include "check.h"
#include "profile/context.h"

static const struct {
	const char *written, *normalised, *near_miss;
} names[] = {
        {"scan.constprop.0", "scan", "scan.constprop"},
        {"scan.isra.1.part.3", "scan", "scan.partial.3"},
        {"scan.cold", "scan", "scan_cold"},
        {"scan.cold.12", "scan", "scan.colder"},
        {"scan.warm", "scan", ".warm"},
        {"hash.lto_priv.1.lto_priv.0", "hash", "hash.lto_priv.x"},
        {"scan.llvm.8464468237222163338", "scan", "llvm.memcpy.p0"},
        {"scan.__uniq.1234567890123", "scan", "scan__uniq.12"},
        {"scan.specialized.2", "scan", "scan.specialized"},
        {"scan.localalias", "scan", "json.decode"},
        {"f(int) [clone .isra.0] [clone .cold]", "f(int)", "f(int (&) [4])"},
        {"f(int) [clone .part.0.cold]", "f(int)", "label[abi:cxx11](int)"},
        {"pthread_create@@GLIBC_2.34", "pthread_create", "puts@plt"},
        {"memcpy@GLIBC_2.2.5", "memcpy", "@SUM1"},
        {"app::run::h0123456789abcdef", "app::run", "app::run::h0123456789abcde"},
        {"app::run::h0123456789abcdef.llvm.77", "app::run", "app::run::hash_of_the_thing"},
        {"_ZN3app3run17h0123456789abcdefE", "app::run", "_ZN3app3runEv"},
        {"_ZN42_$LT$u16$u20$as$u20$wire..codec..Codec$GT$4read17h4075286b189d8866E.llvm.4'2",
         "<u16 as wire::codec::Codec>::read", "_ZN99app17h0123456789abcdefE"},
        {"_$LT$$RF$T$u20$as$u20$a..B$GT$::fmt::h0123456789abcdef", "<&T as a::B>::fmt",
         "main::$_2::operator()()"},
        {"core[8f3a1c9e0b7d2a64]::fmt::write", "core::fmt::write", "table[16]::get"},
        {"<a[1b2c3d4e5f6a7b8]::T as b[8f3a1c9e0b7d2a64]::U>::f", "<a::T as b::U>::f",
         "<[u8; 32] as T>::f"},
        {"_RNvCs1a2B3c4D5e6_3app3run", "_RNvC3app3run", "_ReadCs_3"},
        {"_RNvCs1a2B3c4D5e6_3app3r", "_RNvC3app3r", "_RNvB_1a"},
        {"__ZN1a28_$u7b$$u7b$closure$u7d$$u7d$17h0123456789abcdefE", "a::{{closure}}",
         "_ZN1a17h0123456789abcdefv"},
        {"a::_$u7b$$u7b$c$u7d$$u7d$.$x$u1$", "a::{{c}}.$x$u1$", "a[0123456789ab]"},
        {"A::get() &&'2", "A::get() &&", "'quoted'"},
        {"f [clone .cold]", "f", "f[x.cold]"},
        {"f<(char)'a'>()'2", "f<(char)'a'>()", "f()::'lambda0'()::operator()() const"},
        {"fib'2", "fib", "<for<'a> fn(&'a u8)>::call"},
        {"f'caller'main", "f", "<method 'disable' of '_lsprof.Profiler' objects>"},
        {"f.part.0'2'g.isra.0", "f", "tag::<'a'>"},
        {"A::get() const &'main", "A::get() const &", "<dyn T + 'static>::f"},
};

static const struct {
	const char *written, *normalised;
} paths[] = {
        {"/tmp/.tmp9UqmyJ/src/a.c", "src/a.c"},
        {"/tmp/tmp.k3Fa9x/a.c", "a.c"},
        {"/tmp/tmp.my-files/x-12/lib.so.x", "/tmp/tmp.my-files/x-12/lib.so.x"},
        {"/nix/store/short/a_directory_with_a_rather_long_name/f0123456789abcdef",
         "/nix/store/short/a_directory_with_a_rather_long_name/f0123456789abcdef"},
        {"/tmp/tmp.d/a.c", "/tmp/tmp.d/a.c"},
        {"/jobs/95c144a5-d1b1-4d95-9858-78a4bf7c903e/a.c", "a.c"},
        {"/jobs/95c144a5-d1b1/a.c", "/jobs/95c144a5-d1b1/a.c"},
        {"./string/../sysdeps/./x.S", "sysdeps/x.S"},
        {"../../a/b/../c.h", "a/c.h"},
        {"/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/mod.rs", "/rustc/library/mod.rs"},
        {"/src/deadbeef/a.c", "/src/deadbeef/a.c"},
        {"registry-6f17d22bba15001f/ring-0.17.8/a.c", "registry/ring/a.c"},
        {"sha-256/utf-8/a-1.2.c", "sha-256/utf-8/a-1.2.c"},
        {"mod/text@v0.14.0/a.go", "mod/text/a.go"},
        {"target/deps/bench-0123456789abcdef", "target/deps/bench"},
        {"/nix/store/0c0fm5g1d0xj7pkbbp1wzsnbh4gm0f1z-glibc-2.38-44/lib/libc.so.6",
         "/nix/store/glibc/lib/libc.so"},
        {"/lib/libc-2.27.so", "/lib/libc.so"},
        {"/lib/libfoo.so.1.2", "/lib/libfoo.so"},
        {"/lib/foo.socket.c", "/lib/foo.socket.c"},
};

static struct str normalised(struct str written)
{
	struct buf store = text_new();
	struct buf spare = text_new();
	struct str name = context_split(written).function;
	normalise_name(&name, &store, &spare);
	return name;
}

void test_normalised_names(void)
{
	for (size_t i = 0; i < LENGTH(names); i++) {
		check_text(normalised(str_from(names[i].written)), names[i].normalised,
		           names[i].written);
		check_text(normalised(str_from(names[i].near_miss)), names[i].near_miss,
		           names[i].near_miss);
	}
	for (size_t i = 0; i < LENGTH(paths); i++) {
		struct buf path = text_new();
		normalise_path(str_from(paths[i].written), false, &path);
		check_text(buf_str(&path), paths[i].normalised, paths[i].written);
	}
	check(symbol_is_unnamed(STR("0x000000000001a2b0")) && !symbol_is_unnamed(STR("0xide")),
	      "an address is unnamed code");

	/* Every name spliced onto every other makes many that no compiler would. */
	size_t unsettled = 0;
	for (size_t i = 0; i < LENGTH(names) * LENGTH(names); i++) {
		struct buf spliced = text_new();
		struct str tail = str_from(names[i % LENGTH(names)].written);
		buf_add_text(&spliced, names[i / LENGTH(names)].written);
		buf_add(&spliced, str_skip(tail, i % 5));
		struct str once = normalised(buf_str(&spliced));
		unsettled += !str_equal(once, normalised(once));
	}
	check(unsettled == 0, "normalising twice equals normalising once");
}
