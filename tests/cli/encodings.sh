#!/bin/sh
# Line ends, UTF-16, entities and margins, at their edges.
. tests/support/lib.sh

# Lines of an odd length, so that in many buffers some edge falls after each of their bytes.
repeated() { # END
	awk -v end="$1" 'BEGIN { printf "events: Ir" end "fn=f" end
		for (i = 0; i < 200000; i++) printf "1 2" end }'
}
repeated '\r\n' >windows
prints 'f,,,unchanged,400000,400000' windows windows -afcsv --strict
{ printf '# a\r# b\r# c\r' && repeated '\r' && repeated '\r\n' | sed 1,2d; } >mixed
prints 'f,,,unchanged,800000,800000' mixed mixed -afcsv --strict
printf 'events: Ir\r\r\nfn=f\r\r\n1 5\r' >doubled
prints 'f,,,unchanged,5,5' doubled doubled -afcsv --strict

if needs 'UTF-16' iconv; then
	awk 'BEGIN { print "events: Ir"; for (i = 0; i < 60000; i++) print "fn=\360\237\224\245\360\237\224\245a\n1 2" }' >emoji
	{ printf '\376\377' && iconv -f UTF-8 -t UTF-16BE emoji; } >big-endian
	changes '' emoji big-endian --strict
	iconv -f UTF-8 -t UTF-16LE testdata/base.txt >unmarked
	changes '' testdata/base.txt unmarked --strict
	# Half of a surrogate pair is no character, and takes none with it.
	{ printf 'events: Ir\nfn=' | iconv -f UTF-8 -t UTF-16LE && printf '\75\330' &&
		printf 'tail\n1 5\n' | iconv -f UTF-8 -t UTF-16LE; } >half
	{ printf '\377\376' && cat half; } >marked
	prints 'tail,,,unchanged,5,5' marked marked -afcsv
fi

named() { # SHOWN WRITTEN
	listing one 5 100 "a.c:$2=5"
	reports one one -a && [ "$(sed -n 's/.* 5  *5  //p' out | head -n 1)" = "$1" ]
	verdict "the name is $1"
}
named 'a b' 'a&#160;b'
named 'a<b>' 'a&#x3c;b&#X3E;'
for no_entity in 'a&#10;b' 'a&#60b' 'a&#x110000;b' 'a&#00000060;b' 'a&#xg;b'; do
	named "$no_entity" "$no_entity"
done
named ab "$(printf 'a\033[38:5:1mb\033[?1K')"
named 'a\x1b[2Jb' "$(printf 'a\033[2Jb')"
named 'f 01O [09:26:53 [09:26:53]x' 'f 01O [09:26:53 [09:26:53]x'
for tag in '<br>' '<br/>'; do
	sed "s|\$|$tag|" testdata/base.txt >tagged
	changes '' testdata/base.txt tagged --strict
done

# A raw profile may be clean as far as its first function.
raw clean first=1 'f(a &b)=5'
for written in 'f(a &amp;b)' "$(printf 'f(a\302\240&b)')"; do
	raw escaped first=1 "$written=5"
	changes '' clean escaped
done

# A quoted excerpt, and a quotation with a reply in its midst.
sed -n '/file:function/,$p' testdata/base.txt >excerpt
sed 's/^/> /' excerpt >quoted
changes '' excerpt quoted
{ sed 's/^/> /' testdata/pairs/lambdas-base.txt | fold -w 80 && echo '> Thanks for looking'; } >quoted
changes '' testdata/pairs/lambdas-base.txt quoted --strict
