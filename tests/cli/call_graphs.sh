#!/bin/sh
# A cause is a claim: none comes from an average that does not hold, or from a graph that is broken.
. tests/support/lib.sh

names_no_cause() { # BASE CAND
	reports "$@" && ! grep -q '^cause' out
}

# The added call costs 40 beside one of 4,000,000.
names_no_cause "$root/testdata/causes/cheap-extra-call-base.out" "$root/testdata/causes/cheap-extra-call-cand.out"
verdict 'a cheap call beside a costly one is not priced at their average'

calls_from() { # FILE CALLER
	write "$1" 'events: Ir' fl=a.c fn=main '1 10' cfn=f 'calls=1 2' '1 5' cfn=g 'calls=1 3' '1 5' \
		fn=f '2 5' fn=g '3 5' "fn=$2" cfn=work 'calls=9 4' '2 900000' fn=work "4 900000"
}
calls_from in_f f
calls_from in_g g
printf 'fn=g\n3 200\n' >>in_g
reports in_f in_g && ! grep -q '^cause.*900,000' out
verdict 'work that only moved to another caller is no cause'

set -- "$root/testdata/causes/arm64-call-graph-base.out" "$root/testdata/causes/arm64-call-graph-cand.out"
warns broken-call-graph "$@"
names_no_cause "$@"
verdict 'a broken call graph names no cause'
exits 0 "$@" --fail-above 1%
inconclusive broken-call-graph "$@" --fail-function-above 100
sed 's/aarch64/other/' "$1" >base && sed 's/aarch64/other/' "$2" >cand
warns broken-call-graph base cand

recursive() { # FILE COST
	write "$1" 'events: Ir' ob=/app fl=a.c fn=main '1 10' "cfn=main'2" 'calls=1 1' "2 $2" "fn=main'2" "1 $2"
}
recursive small 1000
recursive large 2000
exits 1 small large --fail-function-above 100 --strict

# Go's standard library hands its cost back wherever it is installed; a program in ~/go/src does not.
go_program() { # FILE DIRECTORY COST
	write "$1" 'events: Ir' ob=/p/a fl=/p/main.go fn=main.count '6 500' "cfi=$2/strings.go" cfn=strings.Fields \
		'calls=50 384' "6 $3" "fl=$2/strings.go" fn=strings.Fields "384 $3"
}
for spec in /opt/tools/go/1.26.3/x64/src/strings=main.count /home/me/go/src/app/strings=strings.Fields; do
	go_program base "${spec%=*}" 9000 && go_program cand "${spec%=*}" 27000
	prints "cause: ${spec#*=}" base cand
done
printf '%s\n' fn=runtime.mstart.abi0 '1 5' | tee -a base >>cand
names_no_cause base cand
verdict "but no cause comes from the calls of a whole Go program"

write base 'main.main;encoding/json.Marshal 40000' 'main.main;java/util/HashMap.get 30000'
write cand 'main.main;encoding/json.Marshal 49000' 'main.main;java/util/HashMap.get 37000'
changes 'encoding/json=9000 unknown=7000' base cand --by package
