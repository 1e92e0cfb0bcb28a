# shellcheck shell=bash
# Bash completion for ice and the programs that come with it. It reads each program's own --help,
# so that the two cannot disagree. Where it offers nothing, Bash completes a file name.

_ice_complete() {
  local program=$1 typed=$2 previous=$3 commands command='' help word words=''
  help=$("$program" --help 2>/dev/null) || return
  commands=$(sed -n '/^Commands:/,/^$/s/^  \([a-z]\{1,\}\).*/\1/p' <<<"$help")
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ -z $command && -n $word ]] && grep -qxF -- "$word" <<<"$commands"; then command=$word; fi
  done
  [[ -z $command ]] || help=$("$program" help "$command")

  if [[ $typed == -* ]]; then
    words=$(grep -oE '^ +(-[a-z], *)?--[a-z-]+' <<<"$help" | sed 's/.*--/--/')
  elif [[ $previous == --* ]] && word=$(grep -m1 -E -- "^ +(-[a-z], *)?$previous [A-Z]" <<<"$help"); then
    # An option whose help begins "a, b or c" offers those.
    words=$(sed -E 's/ \([^)]*\)//g; s/^ +[^ ]+ [^ ]+ +//' <<<"$word" |
      grep -oE '^[a-z-]+(, [a-z-]+)+ or [a-z-]+' | sed 's/,//g; s/ or / /')
  elif [[ -z $command || $command == help ]]; then
    words=$commands
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")

  # The first word of `ice` may be a board too.
  if [[ -z $command && $previous != --* && $help == *START* && ${#COMPREPLY[@]} -gt 0 ]]; then
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$typed")
  fi
}

complete -o default -o filenames -F _ice_complete ice ice-check ice-coordinator ice-gui ice-worker ipa3
