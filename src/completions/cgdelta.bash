# bash completion for cgdelta. tests/cli/docs.sh keeps it in step with the option table.
# shellcheck shell=bash

_cgdelta() {
	local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=
	# bash splits --format=json into three words.
	if [[ $current == = ]]; then
		current=
	elif [[ $previous == = ]]; then
		previous=${COMP_WORDS[COMP_CWORD - 2]}
	fi
	COMPREPLY=()
	case $previous in
	--by) words='function location file object line package' ;;
	--sort) words='magnitude increase decrease' ;;
	-f | --format) words='table markdown json csv github folded svg' ;;
	--color) words='auto always never' ;;
	-e | --event) words='Ir CEst Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw Bc Bcm Bi Bim' ;;
	-n | --top | --min-delta | --only | --ignore | --mod-funcname | --mod-filename | --explain | \
		--fail-above | --fail-function-above | --base-total | --width | --timeout | --measure | --max-builds)
		compopt +o default 2>/dev/null
		;;
	*)
		[[ $current == -* ]] && words='--event --by --patch --top --all --sort --min-delta --only --ignore
			--mod-funcname --mod-filename --exact-names --no-renames --inclusive --explain
			--fail-above --fail-function-above --base-total --strict --allow-incomplete
			--format --color --width --limits --accept --baseline --link
			--help --version
			--run --bench --against --build --runs --name --record --keep --with
			--measure --last --commits --verify --max-builds
			--incremental --timeout --env --valgrind-option --jobs --vs'
		;;
	esac
	# shellcheck disable=SC2207 # no word has a space, and bash 3 has no mapfile
	COMPREPLY=($(compgen -W "$words" -- "$current"))
	return 0
}

complete -o default -F _cgdelta cgdelta
