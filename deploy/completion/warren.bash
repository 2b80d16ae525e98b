# shellcheck shell=bash
_warren() {
	mapfile -t COMPREPLY < <(warren complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" | grep .)
}
complete -o default -F _warren warren
