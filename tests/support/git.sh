# For the tests of --against: repositories, under settings of their own. Builds copy what they see
# to $seen, so that no check needs to know where the trees are.
# shellcheck shell=sh disable=SC2016,SC2034,SC2154 # it shares variables with lib.sh and the test
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
seen=$work/seen
GIT_CONFIG_GLOBAL=$work/gitconfig GIT_CONFIG_NOSYSTEM=1
export seen GIT_CONFIG_GLOBAL GIT_CONFIG_NOSYSTEM
git config --global user.name a
git config --global user.email a@example.org
git config --global protocol.file.allow always

commit() { git -C "$1" add -A && git -C "$1" commit -qm "${2-a}"; }
create() { mkdir -p "$1" && git -C "$1" init -q && git -C "$1" symbolic-ref HEAD refs/heads/main; }

# Starting Valgrind takes most of the time, so the checks of the trees alone measure a program that
# is not there, and know from the error that all before it went well.
builds() { # DIRECTORY REVISION BUILD [OPTION]
	rm -rf "$seen" && mkdir "$seen"
	run_in "$1" --against "$2" --build "$3" --run ./absent ${4+"$4"}
	grep -q "command './absent'" err
}

compares() { # DIRECTORY ARGUMENT...
	rm -rf "$seen" kept && mkdir "$seen"
	(cd "$1" && shift && exec cgdelta --keep "$work/kept" --run true "$@") >out 2>err && is_report out
}

stops() { # TEXT DIRECTORY REVISION BUILD
	run_in "$2" --against="$3" --build "$4" --run true
	[ "$status" -eq 2 ] && [ ! -s out ] && grep -qF -e "$1" err
}

holds() { [ "$(cat "$seen/$1")" = "$2" ]; }
# All but the last comparison, which is kept in the git directory.
fingerprint() { find "$1" -path '*/.git/cgdelta' -prune -o -type f -exec cksum {} + | sort; }
copy='cp -RP . "$seen/${PWD##*/}"'
