#!/bin/sh
# --against: what each tree holds, and that the repository is only read.
# shellcheck disable=SC2016
. tests/support/lib.sh
needs 'comparing with a revision' git valgrind make || exit 0

# shellcheck source=tests/support/git.sh
. "$root/tests/support/git.sh"

# Every kind of change at once, under settings that would spoil a patch.
create lib && echo 1 >lib/value && commit lib
repo='my repo'
create "$repo" && mkdir "$repo/sub dir"
for name in staged unstaged deleted script assumed 'sub dir/file'; do echo "old $name" >"$repo/$name"; done
echo 'a file to move' >"$repo/before"
echo ignored >"$repo/.gitignore"
echo '* diff=shout' >"$repo/.gitattributes"
git -C "$repo" submodule -q add "$work/lib" 'the lib' && commit "$repo"
(
	cd "$repo" || exit
	echo 2 >'the lib/value' && commit 'the lib' && echo new >'the lib/extra' && git -C 'the lib' add -N extra && : >'the lib/untracked'
	echo new >staged && git add staged && git mv before after && git update-index --assume-unchanged assumed
	for name in unstaged assumed intended untracked ignored; do echo new >$name; done
	rm deleted && chmod +x script && ln -s staged link && git add -N intended link && git update-index --split-index
	printf '#!/bin/sh\n: >"%s/hooked"\n' "$work" >.git/hooks/post-index-change
	chmod +x .git/hooks/post-index-change
	for setting in diff.noprefix=true color.ui=always diff.external=false diff.renames=false \
		diff.shout.textconv=false core.splitIndex=true core.fsmonitor="$PWD/.git/hooks/post-index-change"; do
		git config "${setting%%=*}" "${setting#*=}"
	done
)
fingerprint "$repo" >before
compares "$repo" --against main --build "$copy" && fingerprint "$repo" >after && same before after && [ ! -e hooked ]
verdict 'no file of the repository changes, and no hook runs'
holds cand/staged new && holds cand/unstaged new && holds cand/intended new && holds cand/assumed new &&
	[ ! -e seen/cand/untracked ] && [ ! -e 'seen/cand/the lib/untracked' ] &&
	[ ! -e seen/cand/ignored ] && [ ! -e seen/cand/deleted ] && [ -x seen/cand/script ] && [ -h seen/cand/link ]
verdict 'the candidate is what git diff shows'
holds base/staged 'old staged' && holds base/deleted 'old deleted' && [ ! -e seen/base/intended ]
verdict 'the base is the revision'
holds 'base/the lib/value' 1 && holds 'cand/the lib/value' 2 && holds 'cand/the lib/extra' new
verdict 'each side has its own state of a submodule'
grep -q '^+++ b/the lib/value' kept/change.diff && grep -q '^rename to after' kept/change.diff &&
	grep -q '^-old unstaged' kept/change.diff
verdict 'the patch ignores the settings'

(
	GIT_DIR=$work/$repo/.git GIT_INDEX_FILE=.git/index CARGO_TARGET_DIR=$work/shared
	export GIT_DIR GIT_INDEX_FILE CARGO_TARGET_DIR
	builds "$repo/sub dir" main 'cp file "$seen"; [ "$(git rev-parse --git-dir)" = "${PWD%/*}/.git" ] && git tag mine && [ -z "$CARGO_TARGET_DIR" ]'
) && holds file 'old sub dir/file' && fingerprint "$repo" >after && same before after
verdict 'from a hook in a subdirectory, the build reaches nothing shared'

create moved && git -C moved submodule -q add "$work/lib" lib && commit moved && git -C moved rm -q lib
builds moved main "$copy" && holds base/lib/value 1 && [ ! -e seen/cand/lib ]
verdict 'the base has a submodule that was removed since'
git clone -q "$repo" bare-handed
stops "with the submodule the lib/ empty (run 'git submodule update" bare-handed HEAD 'cat the*/*'
verdict 'a build that fails for an empty submodule is told of it'

# Revisions and kinds of checkout.
create app && mkdir app/far && echo far >app/far/file && echo 1 >app/source
printf 'product: source\n\tcp source product; echo made >>"$(seen)/made"\n' >app/Makefile
commit app && git -C app worktree add -q -b topic "$work/linked" && echo 2 >app/source && commit app
echo 3 >linked/source
builds linked main... "$copy" && holds base/source 1 && holds cand/source 3
verdict 'a linked worktree can be compared, and main... is the merge base'
git clone -q --depth 1 "file://$work/app" shallow
stops 'git fetch origin topic:topic' shallow topic : && stops 'git fetch --unshallow' shallow HEAD~1 :
verdict 'a shallow clone says how to fetch'
git -C shallow fetch -q origin topic:topic && builds shallow topic "$copy" && holds base/source 1
verdict 'and that advice works'
git -C shallow config core.sparseCheckout true && printf '/*\n!/far/\n' >shallow/.git/info/sparse-checkout
git -C shallow read-tree -mu HEAD && [ ! -e shallow/far ] && builds shallow HEAD "$copy" && holds cand/far/file far
verdict 'what a sparse checkout leaves out is not deleted'
stops "unknown revision '--all'" app --all :
verdict 'a revision is no option'
stops "candidate's build" app topic 'echo oops; grep -q 1 source' && grep -q 'grep -q 1 source' err &&
	grep -qx '  | oops' err
verdict 'a failed build names the side, the command and its output'

git -C linked commit -qam b && echo 9 >linked/source
builds linked main..topic "$copy" && holds base/source 2 && holds cand/source 3 &&
	builds linked main...topic "$copy" && holds base/source 1 && holds cand/source 3
verdict 'two revisions leave the working tree out'
builds linked main.. "$copy" && holds base/source 2 && holds cand/source 9
verdict 'a range with no end has the working tree'
refuses 'given twice' --against a --against b --run true
refuses 'needs --against' --incremental --run true --run true

git -C app tag -a -m v1 v1 HEAD~1 && echo 5 >app/source && fingerprint app >before
builds app v1 'git describe --dirty >"$seen/${PWD##*/}"' && holds base v1 &&
	holds cand "$(git -C app describe --always --dirty)" && git -C app checkout -q source &&
	builds app v1 'git diff-index --quiet HEAD && git gc -q --prune=now && git fsck'
verdict 'git describes each tree as it would a checkout'

git -C app config uploadpack.allowFilter true && git -C app config uploadpack.allowAnySHA1InWant true
git clone -q --filter=blob:none "file://$work/app" partial
builds partial HEAD~1 "$copy" && holds base/source 1 && git -C partial remote set-url origin "$work/gone" &&
	builds partial HEAD~1 "$copy" && holds base/source 1
verdict 'a partial clone fetches what it lacks, once'

if needs 'large files' git-lfs; then
	git lfs install --skip-repo >/dev/null
	for name in weights model; do
		create $name && echo '*.bin filter=lfs' >$name/.gitattributes && echo "old $name" >$name/data.bin && commit $name
	done
	git -C model submodule -q add "$work/weights" weights && commit model
	echo new model >model/data.bin && echo new weights >model/weights/data.bin && mv weights weights.gone
	fingerprint model >before
	builds model main "$copy" && holds base/data.bin 'old model' && holds base/weights/data.bin 'old weights' &&
		holds cand/data.bin 'new model' && holds cand/weights/data.bin 'new weights' &&
		fingerprint model >after && same before after
	verdict "LFS gives each side its files, in a submodule too, and stores nothing in the user's"
fi

# Nothing in our own patch is an error, and a source keeps its lines whatever its attributes say.
create clutter && echo old >clutter/a.c && echo '*.c -diff' >clutter/.gitattributes && commit clutter
echo new >clutter/a.c && git init -q clutter/unborn && echo inner >clutter/unborn/file
awk 'BEGIN { for (i = 0; i < 500000; i++) printf "123456789," }' >clutter/long.json
{ awk 'BEGIN { for (i = 0; i < 2000; i++) print "text" }' && printf '\0\n'; } >clutter/0-late-nul
printf 'a\rb\rc\rd\r' >clutter/returns && git -C clutter add -N long.json 0-late-nul returns
run_in clutter --against main --run true --keep runs && run_in clutter --against main --run true --keep runs
is_report out && grep -qx +new clutter/runs/change.diff && ! grep -qx +inner clutter/runs/change.diff &&
	[ "$(grep -c '^Binary files' clutter/runs/change.diff)" -eq 3 ] && ! grep -q ' b/runs/' clutter/runs/change.diff
verdict 'the patch has no clutter that would stop it being read, and no recording'

touch -t 200102030405 clutter/a.c && touch -t 200102030406 later
builds clutter main 'cp -pR . "$seen/${PWD##*/}"' && [ -n "$(find later -newer seen/cand/a.c)" ]
verdict "the candidate's files keep their times"

# As a compiler cache would, the build links an object file from the other tree.
if needs 'paths in a profile' cc; then
	create cached
	cat >cached/spin.h <<'END'
static void spin(void)
{
	for (volatile int i = 0; i < 1000; i++)
		;
}
END
	printf '#include "spin.h"\nvoid a(void) { spin(); }\n' >cached/a.c
	printf '#include "spin.h"\nvoid a(void);\nint main(void)\n{\n\ta();\n\tspin();\n}\n' >cached/main.c
	commit cached
	sharing='{ [ -e "$seen.o" ] || cc -g -c a.c -o "$seen.o"; } && cc -g main.c "$seen.o" -o app'
	shares() { (cd cached && exec cgdelta --against main -j 1 --build "$sharing" --run ./app "$@") >out 2>err; }
	shares --format csv --keep "$work/paths" && [ "$(wc -l <out)" -eq 1 ] && ! grep -rq cgdelta-trees paths &&
		grep -qF " $(cd cached && pwd -P)/spin.h" paths/base/app.out
	verdict "both trees' paths are the user's, so a shared object file makes no row"
	sed 's/a();/a(), a();/' cached/main.c >edited && mv edited cached/main.c
	shares && grep -q 'main\.c:5' out
	verdict 'and the edit is still named'
fi

if cargo --version >/dev/null 2>&1; then
	create crate && mkdir crate/src && echo 'fn main() { println!("{}", option_env!("WORD").unwrap_or("old")) }' >crate/src/main.rs
	printf '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n' >crate/Cargo.toml
	echo 'fn main() {}' >crate/build.rs
	mkdir crate/.cargo && commit crate && printf '[env]\nWORD = "new"\n' >crate/.cargo/config.toml
	echo '[workspace]' >>crate/Cargo.toml && git -C crate add -N .cargo
	cargo='cargo run -q --offline >"$seen/${PWD##*/}"'
	builds crate main "$cargo" && holds base old && holds cand new && [ ! -e crate/target ]
	verdict "Cargo finds neither the user's manifest nor their settings above the base"
else
	echo 'skip a Cargo project: no cargo'
fi
