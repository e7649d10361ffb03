# shellcheck shell=bash
# Completion for rest in bash. Load it with: source <(rest completion bash)

_rest() {
  local line=${COMP_LINE:0:COMP_POINT} candidate
  # Bash starts a new word after ':' and '=', so what comes before those must be left out.
  local word=${line##* }
  local kept=${word%"$2"}
  [[ $word == *"$2" ]] || kept=
  kept=${kept//[\\\"\']/}
  COMPREPLY=()
  while IFS= read -r candidate; do
    candidate=${candidate:${#kept}}
    [[ $candidate != *[^[:alnum:]:=.,+_-]* ]] || printf -v candidate %q "$candidate"
    COMPREPLY+=("$candidate")
  done < <("$1" completion --line "$line" 2>/dev/null)
  [[ ${#COMPREPLY[@]} != 1 || ${COMPREPLY[0]} != *[:=.] ]] || compopt -o nospace
}

complete -o default -F _rest rest
