#!/bin/sh
# Folded stacks as input: what is taken for them, how lines and names are read, and their graph.
# shellcheck source=tests/support/lib.sh
. tests/support/lib.sh

# Two frames that must be one function, of this name.
becomes() { # NAME BASE_FRAME CAND_FRAME
	write one "$2 1000" 'main;idle 7'
	write other "$3 5000" 'main;idle 7'
	changes "$1=4000" --exact-names one other
}

write base 'main;parse;lex 4000' 'main;old way 900' 'main;parse;lex 1000' 'main;idle 7'
write cand 'main;parse;lex 9000' 'main;idle 7'
changes 'lex=4000 old way=-900' base cand
printf '\357\273\277main;parse;lex 9000\r\n\r\nmain;idle 7\r\n' >windows
changes 'lex=4000 old way=-900' base windows
if needs 'packed stacks' gzip; then
	gzip <cand >cand.gz
	changes 'lex=4000 old way=-900' base cand.gz
fi

# One count or two.
write both 'main;parse;lex 5000 9000' 'main;old way 900 0' 'main;idle 7 7'
changes 'lex=4000 old way=-900' both
prints '"status": "gone"' --format json both
refuses 'holds both sides already' both cand
refuses 'only one side' base
write mixed 'main;a 1 2' 'main;b 3'
refuses 'mixed:2: the line has one count' mixed
becomes 'worker 2' 'main;worker 2' 'main;worker 2'

# What is no profile, and what is a broken one.
write prose 'Tests passed; exit code 0'
refuses 'nor folded stacks' prose prose
write bad 'main;a 1' '' 'main;b'
refuses 'bad:3: the line is not a stack' bad cand
printf 'main;a 1\nmain;b 12' >short
warns maybe-cut-short short cand
write huge 'main;a 9223372036854775807' 'main;b 1'
refuses 'huge:2: the sum of samples does not fit' huge cand
mkdir before after
cp base before/bench && cp cand after/bench && cp prose before/log && cp prose after/log
prints lex before after

# Comments, which Austin writes before and after its stacks.
austin() { # FILE PID LINE COUNT
	write "$1" '# austin: 3.7.0' '# mode: wall' '' "P$2;T0:$2;/a/j.py:<module>:9;/a/j.py:score:$3 $4" \
		"P$2;T0:$2 7" '' "# duration: $2"
}
austin one 410 4 1000 && austin other 977000 5 5000
changes 'score=4000' one other
reports one other && [ ! -s err ]
verdict 'a whole file of Austin needs no warning'
sed '$d' other >unfinished
reports one unfinished && grep -q 'unfinished may be cut short' err
verdict 'one that lacks its last comment gets one'
sed 's/mode: wall/mode: cpu/' other >on-cpu
refuses 'mode cpu' one on-cpu
printf 'MOJ\003\001austin\0003.7.0\000' >mojo
refuses mojo2austin mojo one
head -n 2 one >bare
refuses 'no stacks' bare other
becomes '#<Class:A>#b' '#<Class:A>#b;#<Class:A>#b' '#<Class:A>#b'

# Other ways to write a stack and a count.
write spaced 'main; idle 7.0' 'main; parse; lex 9000.000'
changes 'lex=4000 old way=-900' base spaced
write one 'main;Python 3.0 1000'
write other 'main;Python 3.0 5000'
changes 'Python 3.0=4000' --exact-names one other
write both 'main;lex 5000.0 9000.0'
changes 'lex=4000' both
write one 'all threads 7' 'all threads; some work 1000'
write other 'all threads 7' 'all threads; some work 5000'
changes 'some work=4000' one other
write prose 'Killed; status 137'
refuses 'nor folded stacks' base prose
write bad 'main; f 100' 'main; g 5' 'main; h'
refuses 'bad:3: the line is not a stack' bad cand
write both 'main; lex 5000 9000' 'main; idle 7 7'
changes 'lex=4000' both
# shellcheck disable=SC2016 # Markdown
{ echo '```text' && cat cand && echo '```'; } >fenced
changes 'lex=4000 old way=-900' base fenced
{ cat cand && echo 'Error: exit code 137'; } >logged
warns stray-line base logged
changes 'lex=4000 old way=-900' base logged
write ten 'main;f 10'
write noisy 'Warning: lost chunks 3' 'main;f 10' 'Error: exit code 137'
prints '10 -> 10' ten noisy
printf 'main;f 10\nmain;g 25' >unended
warns maybe-cut-short ten unended
changes 'g=25' ten unended
printf 'main;f 10\nmain;g' >unended
refuses 'unended:2: the stacks are cut short' ten unended
write threads 'thread: main 5' 'thread: main;f 9000'
exits 0 threads threads --strict
for case in '0.5=a fraction' '1e+06=an exponent' '-16=negative' '1,2,3=a comma'; do
	write odd "main;a ${case%=*}"
	refuses "odd:1: the count" odd cand
	grep -q "${case#*=}" err
	verdict "a count of ${case%=*} is refused as ${case#*=}"
done

# Names.
becomes '[no stack]' '' ''
becomes '"<[[u8; 4]; 8] as T>::eq"' 'a;<[[u8; 4]; 8] as T>::eq' 'b;<[[u8; 4]; 8] as T>::eq'
becomes 'at[i]' 'main;cut<[u8;at[i]' 'main;operator(;at[i]'
becomes f 'main;f+0x1a' 'main;f<00000000000014c7>'
becomes 'f<12345678>' 'main;f<12345678>' 'main;f<12345678>_[k]'
becomes app 'app-123/456' 'app-7890'
becomes process 'process 1:"sh -c a;b"' 'process 22:"sh"'
becomes thread 'thread (0x7F12)' 'Thread 55b0ef6d4710'
becomes '[pool]' '[pool tid=1]' '[pool tid=22]'
# shellcheck disable=SC2016 # Java's names
becomes 'A$$Lambda.run' 'a;A$$Lambda$12/0x0008c0.run' 'a;A$$Lambda$7/183193.run_[j]' 'a;A$$Lambda_0x7f10a0.run'
becomes work 'a;work (app.py:12)' 'a;work (app.py);L30'
becomes f 'main;f+26' 'main;f+0x1a/0x40'
becomes A.f 'a;A.f:12_[j]' 'a;A.f:13_[i]'
becomes f 'a;f - a.rb line 9' 'a;a.rb:f:-1'
becomes f 'a;f (C:\Program Files (x86)\x.py:3)' 'a;f (C:\Program Files (x86)\x.py:4)'
becomes fib-0 'a;JS:fib-0-liftoff' 'a;JS:fib-0-turbofan'
becomes work 'a;JS:o+work' "a;JS:o*'work"
becomes work:1:9 'a;JS:*work /j.js:1:9+0x4a' 'a;JS:~work /j.js:1:9+0x11'
becomes open 'a;JS:*open' 'a;JS:o*open'
becomes spin 'a;spin+37@/src/a.c:14' 'a;spin+41@/src/a.c:15'
becomes 'ns::step' 'a;[inlined] ns::step@/m/x@v1/a.h:3' 'a;ns::step+8@/m/x@v1/a.h:4'
becomes work 'a;/job@2/b.py:work:12' 'a;/job@2/b.py:work:13'
becomes Job.work 'a;py::Job.work:/w/base/one.py' 'a;py::Job.work:/w/cand/one.py+0x6'
becomes load 'a;py::load:<frozen os>' 'a;py::load:<frozen os>+0x6'
becomes 'py::detail::cast' 'a;py::detail::cast' 'a;py::detail::cast+0x6'
becomes 'g++11' 'main;g++11' 'main;g++11'
becomes thread 'tid:301' 'ThreadId(7)'
becomes 'thread: main' 'ThreadId(1)-main' 'ThreadId(2)-main'
becomes work 'a;app.py:work:12' 'a;app.py:work:13'
becomes A.work 'a;C:\x\app.py:A.work:12' 'a;C:\x\app.py:A.work:13'
becomes _load 'a;<frozen importlib._bootstrap>:_load:1' 'a;<frozen importlib._bootstrap>:_load:2'
becomes app::work 'a; app::work:src/main.rs:12' 'a; app::work:src/main.rs:13'
becomes '[perf.map]' 'a;[perf-4410.map]' 'a;[perf-12.map]'
becomes '[jitted.so]' 'a;[jitted-4410-7.so]' 'a;[jitted-12-19.so]'
# shellcheck disable=SC2016 # Java's names, and DTrace's
{
	becomes 'LambdaForm$DMH.run' 'a;LambdaForm$DMH/603742814.run' 'a;LambdaForm$DMH.0x00007f10a0c0.run'
	becomes 'A$$Lambda$lambda$bind$1.run' 'a;A$$Lambda$lambda$bind$1$1840021177.run' \
		'a;A$$Lambda$lambda$bind$1$93122545/0x0008c0.run'
	becomes 'jdk.proxy.$Proxy.run' 'a;jdk.proxy1.$Proxy12.run' 'a;jdk.proxy2.$Proxy7.run'
	becomes 'GeneratedMethodAccessor.invoke' 'a;GeneratedMethodAccessor3.invoke' \
		'a;GeneratedMethodAccessor41.invoke'
	becomes 'A$$EnhancerByCGLIB$$.run' 'a;A$$EnhancerByCGLIB$$9f2c41d0.run' \
		'a;A$$EnhancerByCGLIB$$11aa.run'
	becomes 'Net$Proxy4.run' 'a;Net$Proxy4.run' 'a;Net$Proxy4.run'
	write one 'a;A$1.run 1000' 'a;A$2.run 5000' 'a;libm.so`0x7f12 1000'
	write other 'a;A$1.run 4000' 'a;A$2.run 3000' 'a;libm.so`0x55aa 1500'
	changes 'A$1.run=3000 A$2.run=-2000 unnamed code in libm.so=500' one other
}
becomes 'f (int)' 'a;f (int)' 'a;f (int)'
write one 'main;0x7f12 1000' 'main;[unknown <7f>] 1000'
write other 'main;0x55aa 6000'
changes 'unnamed code=4000' one other

# V8's tiers are one function, wherever it stands. Those of one name stay apart.
write one 'a;JS:~get size /my app/j.js:4:17 400' 'a;JS:*get size /my app/j.js:4:17 600'
write other 'a;LazyCompile:^get size file:///my app/j.js:5:21 5000'
changes 'get size=4000' one other
write one 'a;JS:* /j.js:4:9 1000' 'a;JS:* /j.js:5:9 5000' 'a;JS:* /j.js:9:9 70' 'a;JS:* /j.js:1:30 2000'
write other 'a;JS:* /j.js:5:9 4000' 'a;JS:* /j.js:6:9 3000' 'a;JS:* /j.js:2:30 2500'
changes '(anonymous)@j.js:5:9=3000 (anonymous)@j.js:6:9=-2000 (anonymous)@j.js:2:30=500 (anonymous)=-70' \
	one other
# Each side's samples missed another one, so their order would pair them wrongly.
write one 'a;JS:*draw /j.js:10:9 3' 'a;JS:*draw /j.js:20:9 5000'
write other 'a;JS:*draw /j.js:21:9 6000' 'a;JS:*draw /j.js:47:9 3'
changes 'draw=1000' one other
# A comment between them puts one where another stood.
printf 'a;JS:*r /j.js:%s:9 %s\n' 3 100 4 900 5 5000 >one
printf 'a;JS:*r /j.js:%s:9 %s\n' 3 100 5 1900 6 5000 >other
changes 'r@j.js:5:9=1000' one other
# Either one was missed and the rest moved, or another was and they did not.
printf 'a;JS:*r /j.js:%s:9 %s\n' 3 9000 4 3000 5 1 >one
printf 'a;JS:*r /j.js:%s:9 %s\n' 4 9000 5 4001 >other
changes 'r=1000' one other

# A frame whose end depends on the next one is not taken over from the line before.
write one 'main;a[;b 1000' 'main;a[;b] 1000'
write other 'main;a[;b 1000' 'main;a[;b] 5000'
changes '"a[;b]"=4000' one other

# A caller of many, whose stacks come round again.
awk 'BEGIN { for (i = 0; i < 40; i++) print "main;f" i % 20, 1000 }' >one
{ cat one && echo 'main;f19 4000'; } >other
changes 'f19=4000' one other

# Recursion counts once: direct, mutual, and through a clone that has its function's name.
write one 'main;idle 7'
write other 'main;idle 7' 'main;f;f;g;f;g 1000' 'main;g;f.part.0;h;f 2000' 'main;f 4000' 'main 8000'
changes 'main=15000 f=7000 g=3000 h=2000' --inclusive one other
prints main --explain f one other

for count in 1000 5000; do
	awk -v count=$count 'BEGIN {
		for (i = 0; i < 100000; i++) printf "a_name_long_enough_to_make_five_megabytes_in_all_%d;", i % 2
		print "leaf", count
	}' >deep-$count
done
changes 'leaf=4000' deep-1000 deep-5000
reports --inclusive --format csv deep-1000 deep-5000 && [ "$(grep -c ',1000,5000,4000,' out)" -eq 3 ]
verdict 'a deep stack counts once for each of its functions'

printf 'main;parse;lex 100\n' >few
printf 'main;parse;lex 900\n' >many
reports few many --explain lex && ! grep -q calls out
verdict 'samples have no numbers of calls to explain by'
