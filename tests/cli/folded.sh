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
refuses 'short:2: the stacks are cut short' short cand
write huge 'main;a 9223372036854775807' 'main;b 1'
refuses 'huge:2: the sum of samples does not fit' huge cand
mkdir before after
cp base before/bench && cp cand after/bench && cp prose before/log && cp prose after/log
prints lex before after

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
becomes 'A$$Lambda.run' 'a;A$$Lambda$12/0x0008c0.run' 'a;A$$Lambda$7/183193.run_[j]'
becomes work 'a;work (app.py:12)' 'a;work (app.py);L30'
becomes 'f (int)' 'a;f (int)' 'a;f (int)'
write one 'main;0x7f12 1000' 'main;[unknown <7f>] 1000'
write other 'main;0x55aa 6000'
changes 'unnamed code=4000' one other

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
