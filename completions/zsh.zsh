#compdef rest
# Completion for rest in zsh. After compinit, load it with: source <(rest completion zsh)

_rest() {
  local -a found
  found=(${(f)"$(${words[1]} completion --line "${(j: :)words[1,CURRENT-1]} $PREFIX" 2>/dev/null)"})
  if (( ! $#found )); then
    compset -P '-*='
    _files
    return
  fi
  compadd -M 'm:{a-zA-Z}={A-Za-z}' -S '' -- ${(M)found:#*[:=.]}
  compadd -M 'm:{a-zA-Z}={A-Za-z}' -- ${found:#*[:=.]}
}

if [[ $funcstack[1] == _rest ]]; then
  _rest "$@"
else
  compdef _rest rest
fi
