/* Names that must be one row, and names that must stay two. */
#include "check.h"

/* `names` are separated by |. The first costs `cost`, and each later one a tenth of that. */
static struct str profile(const char *names, int cost)
{
	struct buf text = text_new();
	buf_add_text(&text, "events: Ir\nfn=main\n1 500\n");
	for (struct str rest = str_from(names); rest.len > 0; cost /= 10) {
		struct str name = str_next_field(&rest, '|');
		buf_printf(&text, "fn=%.*s\n1 %d\n", STR_ARG(name), cost);
	}
	return buf_str(&text);
}

static size_t rows(const char *base, const char *cand, const char *options)
{
	struct trial *trial = trial_run(profile(base, 1000), profile(cand, 2000), options);
	size_t count = trial->has_report && trial_adds_up(trial)
	                       ? trial->analysis.report.view.rows.len
	                       : 0;
	trial_free(trial);
	return count;
}

static const char *const one_function[][2] = {
        {"app::conn::Writer::new", "app::conn::io::Writer::new"},
        {"<a::W as std::io::Write>::write", "<a::b::W as std::io::Write>::write"},
        {"a::parse::{{closure}}", "b::parse::{{closure}}"},
        {"(anonymous namespace)::run(int)", "detail::run(int)"},
        {"ring_core_0_17_8_bn_mul", "ring_core_0_17_14__bn_mul"},
        {"secp_v0_9_2_verify", "secp_v1_0_0_verify"},
        {"util::parse(int)", "util::text::parse(int)"},
        {"a::Grid::area() const", "b::Grid::area() const"},
        {"f(int)", "f(long)"},
        {"A::get()", "A::get() const &"},
        {"A::operator()(int)", "A::operator()(int, void (*)(int)) const"},
        {"A::operator<(A)", "A::operator<(A const&) const"},
        {"int f<A>(int)", "long f<A>(long)"},
        {"(anonymous namespace)::f(int)", "(anonymous namespace)::f()"},
        {"f(int)::{lambda()#1}::operator()()", "f(long)::{lambda()#1}::operator()()"},
        {"include_once::/old/a.php", "include_once::/new/a.php"},
        {"require::C:\\old\\a.php", "require::C:\\new\\a.php"},
        {"A->{closure:/old/a.php:3-5}", "A->{closure:/new/a.php:4-9}"},
        {"{closure:{closure:/old/a.php:3}:4}", "{closure:{closure:/new/a.php:5}:6}"},
        {"{closure:A::f():3}", "{closure:A::f():4}"},
        {"{anonymous-class:/old/a.php:4-4}->go", "{anonymous-class:/new/a.php:5-5}->go"},
        {"class@anonymous/old/a.php:4$0->go", "class@anonymous/new/a.php:5$1a->go"},
        {"php::call_user_func:{/old/a.php:4}", "php::call_user_func:{/new/a.php:5}"},
        {"run /my old/a.py:13", "run /my new/a.py:14"},
        {"run (old/a.py:13)", "run (new/a.py:14)"},
        {"block (2 levels) in run - /old/a.rb:3", "block (2 levels) in run - /new/a.rb:4"},
        {"__init__:92", "__init__:93"},
        {"_RNvCs1a2B3c4D5e6_3app3run", "app::run"},
        {"inner.3", "inner.7"},
        {"fmt.format__anon_301", "fmt.format__anon_377"},
        {"main.main.func1", "main.main.func2"},
        {"a::<impl a::T>::f", "b::<impl b::T>::f"},
        {"a::(anonymous namespace)::T::~T()", "b::(anonymous namespace)::T::~T()"},
        {"core::ptr::drop_in_place<T>",
         "core::ptr::drop_in_place::<a::B>|core::ptr::drop_in_place::<fn() -> a::C>"},
        {"camlList__map_412", "camlList__map_418"},
        {"__memcpy_avx_unaligned_erms", "__memmove_sse2_unaligned"},
        {"f<g<int> >()", "f<g<int>>()"},
        {"app::Conn::sweep", "<app::Conn>::sweep"},
        {"<Vec<T> as a::Codec>::read", "<Vec<u16> as a::Codec>::read|<Vec<u32> as a::Codec>::read"},
        {"a::Conn::new::{{closure}}", "<a::Conn>::new::{closure#0}|<a::Conn>::new::{closure#1}"},
        {"a::hash::<a::Fnv64>|a::hash::<a::Fnv32>", "a::hash"},
        {"<&T as core::fmt::Debug>::fmt", "<&a::B as core::fmt::Debug>::fmt"},
        {"core::slice::<impl [T]>::sort", "<[u8]>::sort"},
        {"a::<impl a::Tr<A> for &mut F>::call", "<&mut a::f::{closure#0} as a::Tr<(u8,)>>::call"},
        {"a::F::call_once{{vtable.shim}}", "<a::B as a::F>::call_once::{shim:vtable#0}|<a::C as "
                                           "a::F>::call_once::<u8>::{shim:vtable#0}"},
        {"main::{lambda(int)#1}::operator()(int)|main::{lambda(int)#2}::operator()(int)",
         "main::{lambda(int)#2}::operator()(int)|main::{lambda(int)#3}::operator()(int)"},
        {"sort<A::f() const::$_0>()", "sort<A::f() const::$_1>()"},
        {"main._omp_fn.0", "main._omp_fn.1"},
        {"inner", "inner.7"},
        {"main.run.gowrap1", "main.run.gowrap2"},
        {"main.run.deferwrap1", "main.run.deferwrap2"},
        {"camlJob.fun_410|camlJob.fun_413", "camlJob.fun_418|camlJob.fun_421"},
        {"camlJob$run_410", "camlJob$run_1002"},
        {"camlJob__run_3_12_code", "camlJob__run_4_14_code"},
        {"camlJob__anon_fn$5bjob$2eml$3a9$2c0$2d$2d54$5d_14",
         "camlJob__anon_fn$5bjob$2eml$3a10$2c2$2d$2d56$5d_19"},
        {"Job.anon_fn[job.ml:9,0--54]_14", "Job.anon_fn[job.ml:10,0--54]_19"},
        {"Job.fun_410", "Job.fun_418"},
        {"job.mix__anon_512|job.mix__anon_519", "job.mix__anon_519|job.mix__anon_526"},
        {"job.sort__anon_5__struct_7.less", "job.sort__anon_6__struct_9.less"},
        {"job.T__union_5.get|job.T__union_6.get", "job.T__union_7.get"},
        {"job.T__enum_5.get", "job.T__enum_7.get"},
        {"app.f().__lambda_L8_C14(int)|app.f().__lambda_L9_C14(int)",
         "app.f().__lambda_L9_C14(int)|app.f().__lambda_L10_C14(int)"},
        {"app.f().__foreachbody_L8_C5_1(int)", "app.f().__foreachbody_L9_C9(int)"},
        {"_D3app1fFZ15__lambda_L9_C14MFiZi", "_D3app1fFZ16__lambda_L10_C14MFiZi"},
        {"_D3app1fFZ9__lambda9MFiZi", "_D3app1fFZ10__lambda10MFiZi"},
        {"app.f().__foreachbody2(int)", "app.f().__foreachbody3(int)"},
        {"app.f().__dgliteral2()", "app.f().__dgliteral3()"},
        {"app.f().__funcliteral2()", "app.f().__funcliteral3()"},
        {"tally__game_u3", "tally__game_u9"},
        {"tally_u0__game", "tally_u1__game"},
        {"geo__scale|geo__scale__2", "geo__scale|geo__scale__2|geo__scale__3"},
        {"geo__scale__step.4", "geo__scale__2__step.7"},
        {"geo__draw__scale__2_1", "geo__draw__scale__3_1"},
        {"__pyx_pf_3geo_area", "__pyx_pf_3geo_2area"},
        {"__pyx_pw_3geo_5Shape_3calc_area", "__pyx_pw_3geo_5Shape_11calc_area"},
        {"__pyx_pf_3geo_4calc_area", "__pyx_pf_3geo_6calc_area"},
        {"__pyx_fuse_0__pyx_pw_3geo_1area", "__pyx_fuse_0__pyx_pw_3geo_3area"},
        {"__pyx_gb_3geo_2generator", "__pyx_gb_3geo_5generator1"},
        {"__pyx_lambda_funcdef_lambda", "__pyx_lambda_funcdef_lambda1"},
        {"__pyx_tp_new_3geo___pyx_scope_struct__walk",
         "__pyx_tp_new_3geo___pyx_scope_struct_1_walk"},
        {"App.lambda$main$0|App.lambda$main$1", "App.lambda$main$1|App.lambda$main$2"},
        {"App$1.run", "App$2.run"},
        {"App$1Row.run", "App$2Row.run"},
        {"AppKt.run$lambda-0", "AppKt.run$lambda-1"},
        {"App$$ExternalSyntheticLambda0.run", "App$$ExternalSyntheticLambda1.run"},
        {"App$_run_closure1.doCall", "App$_run_closure2.doCall"},
        {"app$eval12$fn__1234.invoke", "app$eval18$fn__1240.invoke"},
        {"job.f__opaque_12.g", "job.f__opaque_19.g"},
        {"app.__mixin3.__anonclass3.f()", "app.__mixin4.__anonclass4.f()"},
        {"geo__L_2__B_5__step.174", "geo__L_3__B_6__step.176"},
        {"geo__B852b___finalizer.190", "geo__B861b___finalizer.192"},
        {"geo__v__T805s__R14b", "geo__v__T811s__R20b"},
        {"0x0000000000001040|0x0000000000001090", "0x00000000000010f0"},
};

static const char *const two_functions[][2] = {
        {"encrypt", "decrypt"},
        {"lexer::run()", "checksum::run()"},
        {"u32::from", "u64::from"},
        {"free", "mylib::free"},
        {"drop<std::io::Error>", "drop<json::Error>"},
        {"main.func1a", "main.func2a"},
        {"sha256", "sha512"},
        {"tag#1a", "tag#2a"},
        {"m::$_1a", "m::$_2a"},
        {"f._omp_fn.1a", "f._omp_fn.2a"},
        {"v.1.run", "v.2.run"},
        {"main.run", "main.run.func1"},
        {"main.gowrap1a", "main.gowrap2a"},
        {"main.deferwrap1a", "main.deferwrap2a"},
        {"caml_ba_get_1", "caml_ba_get_2"},
        {"camlHash.sha_256_410", "camlHash.sha_512_410"},
        {"camlHash__sha_256_3_12_code", "camlHash__sha_512_3_12_code"},
        {"camlOps__$21$21_12", "camlOps__$24$21_12"},
        {"camlJob__anon_fn$5ba$2eml$3a9$2c0$2d$2d5$5d_1",
         "camlJob__anon_fn$5bb$2eml$3a9$2c0$2d$2d5$5d_1"},
        {"Job.anon_fn[a.ml:9,0--5]_1", "Job.anon_fn[b.ml:9,0--5]_1"},
        {"Job.step_1", "Job.step_2"},
        {"job.mix4__anon_512", "job.mix8__anon_512"},
        {"read_struct_1", "read_struct_2"},
        {"read_union_1", "read_union_2"},
        {"read_enum_1", "read_enum_2"},
        {"app.f().__lambda_L8_C14(int)", "app.g().__lambda_L8_C14(int)"},
        {"app.f().__lambda2(int)", "app.f().__foreachbody2(int)"},
        {"app.f().__dgliteral2()", "app.f().__funcliteral2()"},
        {"flush_L1_Cache", "flush_L2_Cache"},
        {"_D3app6sha256FZv", "_D3app6sha512FZv"},
        {"read_u3", "read_u9"},
        {"codec__read_u16", "codec__read_u32"},
        {"tally__game_u3", "tally__board_u3"},
        {"geo__step_1", "geo__step_2"},
        {"sha__1", "sha__2"},
        {"crypto__sha__256", "crypto__sha__512"},
        {"__pyx_pf_3geo_to_2d", "__pyx_pf_3geo_to_3d"},
        {"__pyx_pf_3geo_2sha256", "__pyx_pf_3geo_2sha512"},
        {"__pyx_pf_3geo_2area", "__pyx_pw_3geo_3area"},
        {"__pyx_fuse_0__pyx_pw_3geo_1area", "__pyx_fuse_1__pyx_pw_3geo_1area"},
        {"generator1", "generator2"},
        {"lambda1", "lambda2"},
        {"my_scope_struct_1", "my_scope_struct_2"},
        {"App$.run", "App$1.run"},
        {"App$1Row.run", "App$1Cell.run"},
        {"make_closure1", "make_closure2"},
        {"hash.sha__256.run", "hash.sha__512.run"},
        {"cpu__R32bit", "cpu__R64bit"},
        {"cpu__B_32bit", "cpu__B_64bit"},
        {"App.lambda$main$0", "App.lambda$stop$0"},
        {"a::1", "a::2"},
        {"block_1_2_3_4", "block_1_2_4_4"},
        {"sha256_block", "sha512_block"},
        {"A::f(int)", "B::f(long)"},
        {"A::operator<(A)", "A::operator<<(B)"},
        {"A::operator()(int)", "A::operator[](long)"},
        {"f(int)", "f(int)::{lambda()#1}::operator()()"},
        {"A::f(int)", "non-virtual thunk to A::f(long)"},
        {"void f<int>(int)", "void f<long>(long)"},
        {"f (a)", "f (b)"},
        {"require::/old/a.php", "require::/new/b.php"},
        {"require::/old/a.php", "include::/new/a.php"},
        {"{closure:/old/a.php:3-5}", "{closure:/old/b.php:3-5}"},
        {"run /app/a.py:3", "run /app/b.py:3"},
        {"run:3", "walk:3"},
        {"f<A>()", "f<int>()"},
        {"sum_4_16_32", "sum_8_16_32"},
        {"conv_3_3_1_fast", "conv_5_5_1_fast"},
        {"app::Reader::new", "app::Writer::new"},
        {"app::parse::{{closure}}", "app::encrypt::{{closure}}"},
        {"app::Reader::new::inner", "app::Reader::old::inner"},
        {"<u16 as app::Codec>::read", "<u32 as app::Codec>::read"},
        {"core::ptr::drop_in_place<app::A>", "core::ptr::drop_in_place::<app::B>"},
        {"__strlen_avx2", "__strchr_avx2"},
        {"f()::{lambda()#1}::operator()()", "g()::{lambda()#2}::operator()()"},
};

void test_renames(void)
{
	for (size_t i = 0; i < LENGTH(one_function); i++)
		check(rows(one_function[i][0], one_function[i][1], "") == 1 &&
		              rows(one_function[i][1], one_function[i][0], "") == 1,
		      "%s is %s", one_function[i][0], one_function[i][1]);
	for (size_t i = 0; i < LENGTH(two_functions); i++)
		check(rows(two_functions[i][0], two_functions[i][1], "") == 2, "%s is not %s",
		      two_functions[i][0], two_functions[i][1]);
	check(rows("a::parse::inner|a::parse", "a::seal::inner|a::parse", "") == 3,
	      "a function is no module");
	check(rows("a::T::new|b::T::new", "c::T::new", "") == 3, "an ambiguous move is no rename");
	check(rows("a::T::new|b::T::new", "a::T::new|b::T::new", "") == 2,
	      "names that both sides have stay apart");
	check(rows("m::$_0::f()|m::$_1::f()", "m::$_0::f()|m::$_1::f()", "") == 2,
	      "lambdas that kept their numbers stay apart");
	check(rows("f.1|f.5", "f.1|f.7", "") == 2, "one gone and one come is a rename");
	check(rows("f.1|f.2", "g", "") == 3, "a family of one side stays apart");
	check(rows("add__m_u8|NimMainModule", "add__m_u16|NimMainModule", "") == 2 &&
	              rows("add__m_3|NimMainModule", "add__m_9|NimMainModule", "") == 2 &&
	              rows("m::add_u3(int)|NimMainModule", "m::add_u9(int)|NimMainModule", "") == 2,
	      "Nim's start-up code shows whose numbers these are");
	check(rows("a__m_3|b__m_101|c__m_140|d__m_977", "a__m_9|b__m_107|c__m_146|d__m_983", "") ==
	              4,
	      "so do many large ids");
	check(rows("a__m_3|b__sha_256|b__sha_384|b__sha_512",
	           "a__m_9|b__sha_256|b__sha_384|b__sha_512", "") == 5,
	      "widths are no ids");
	check(rows("Job.run_410|caml_start_program", "Job.run_418|caml_start_program", "") == 2,
	      "so does OCaml's");
	check(rows("a::T::new", "b::T::new", "--no-renames") == 2, "--no-renames");
	check(rows("f.part.0", "f.part.1", "--no-renames") == 1,
	      "--no-renames still normalises names");
	check(rows("f.part.0", "f.part.1", "--exact-names") == 2, "--exact-names");
	check(rows("old|old'2", "new|new'2", "--mod-funcname s/^old$/new/") == 1,
	      "a rewrite reaches inner activations");
}
